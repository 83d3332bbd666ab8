"""Starts the game. `pyinstaller play.py` makes an executable of it."""

import game.__main__  # noqa: F401
