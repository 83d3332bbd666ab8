"""Dealing rewards, and taking a card."""
