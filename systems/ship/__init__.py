"""Flying the ship."""
