"""Hits, areas, damage and hit-stop."""
