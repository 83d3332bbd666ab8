"""Stillfire's behaviour, by subject. Systems keep no state and no tuning numbers."""
