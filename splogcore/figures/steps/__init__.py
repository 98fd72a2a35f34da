"""The Steps page's heat maps, charts and workings."""
