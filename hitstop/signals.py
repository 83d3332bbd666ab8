"""Ctrl-C, `kill` and a closed terminal, which close the window as the player would."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

# Windows has no SIGHUP, and only Windows has SIGBREAK, which is Ctrl-Break.
_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
# Seconds. A shell or a launcher may pass a signal on, so that it arrives twice at once.
PATIENCE = 2.0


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
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler or signal.SIG_DFL)  # SDL's own cannot be put back


def _is_nohup(number: signal.Signals) -> bool:
    return number.name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN
