"""Stillfire's data: components, events, resources and the schemas of its definitions."""
