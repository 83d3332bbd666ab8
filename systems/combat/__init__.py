"""Weapons, hits, damage and hit-stop."""
