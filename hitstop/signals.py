"""Ctrl-C, `kill` and a closed terminal, which close the window as the player would."""

import ctypes
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

# Windows has no SIGHUP, and only Windows has SIGBREAK, which is Ctrl-Break.
_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
# Seconds. A shell or a launcher may pass a signal on, so that it arrives twice at once.
PATIENCE = 2.0
_CTRL_CLOSE_EVENT = 2
_CLOSING_LIMIT = 5.0  # seconds that Windows gives a process whose console has closed


@contextmanager
def signals_close_window() -> Iterator[None]:
    """The window closes between frames. If it hangs, a later signal interrupts it."""
    first: float | None = None

    def close_window(number: int, frame: object) -> None:
        nonlocal first
        first = first or time.monotonic()
        if time.monotonic() - first > PATIENCE:
            raise KeyboardInterrupt
        pygame.event.post(pygame.Event(pygame.QUIT))

    handled = [each for each in signal.Signals if each.name in _NAMES and not _is_nohup(each)]
    before = {each: signal.signal(each, close_window) for each in handled}
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_on_console_event, True)
    try:
        yield
    finally:
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetConsoleCtrlHandler(_on_console_event, False)
        for each, handler in before.items():
            signal.signal(each, handler or signal.SIG_DFL)  # SDL's own cannot be put back


def _is_nohup(number: signal.Signals) -> bool:
    return number.name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN


if sys.platform == "win32":

    @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
    def _on_console_event(event: int) -> bool:
        """Windows ends the process as soon as its closed console is answered, so this stalls."""
        if event == _CTRL_CLOSE_EVENT:
            pygame.event.post(pygame.Event(pygame.QUIT))
            time.sleep(_CLOSING_LIMIT)
        return False  # Ctrl-C and Ctrl-Break go on to Python's handler
