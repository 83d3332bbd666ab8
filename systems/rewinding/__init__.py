"""Turning time back on a fatal hit."""
