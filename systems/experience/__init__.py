"""Orbs, streaks and levels."""
