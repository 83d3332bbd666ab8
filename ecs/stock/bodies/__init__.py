"""Boxes that move and slide against the level and one another."""
