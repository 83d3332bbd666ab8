"""Stillfire as mod zero. The mod loader reads this folder as it reads any other.

Mods may rely on its definitions and its stages, and on none of its Python.
"""

__all__: list[str] = []
