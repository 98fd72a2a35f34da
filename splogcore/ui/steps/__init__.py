"""The Steps page's panels."""
