"""The Map page's panels, and the map that other pages borrow."""
