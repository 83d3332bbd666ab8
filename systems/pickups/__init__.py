"""Chests, boxes and stars."""
