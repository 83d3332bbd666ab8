"""Collect the gems and dodge the rocks."""
