"""Showing a reward, and taking the player's pick."""
