"""Stillfire as mod zero. The mod loader reads this folder as it reads any other."""
