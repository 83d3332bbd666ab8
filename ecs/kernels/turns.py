"""Runs a thread only in the time that the frame loop can spare.

Left to the GIL, a busy thread takes 5 ms each time that numpy or pygame lets go of it, which is
hundreds of times a frame. So a profile hook parks the thread when its turn is over.
"""

import _imp
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event
from time import perf_counter

# The loop may be waiting for a module that the thread is half way through importing. So a thread
# that gets no turn for this many seconds takes a short one.
_PATIENCE, _SHORT_TURN = 0.04, 0.004


class Turns:
    """The loop calls `give`, and the thread works within `taken`."""

    def __init__(self) -> None:
        self.unlimited = False
        """While true, the thread is never parked."""
        self._ends = 0.0
        self._given, self._parked, self._at_rest = Event(), Event(), Event()
        self._at_rest.set()
        self._halted = False

    def give(self, seconds: float) -> None:
        """Let the thread run for this long, and wait meanwhile. With no work, return at once."""
        if not self._at_rest.is_set():
            self._ends = perf_counter() + seconds
            self._parked.clear()
            self._given.set()
            self._parked.wait(seconds)

    def halt(self) -> None:
        """Park the thread for good. Python crashes if it exits while a thread is inside LLVM."""
        self._halted, self._ends = True, 0.0
        self._given.set()
        self._at_rest.wait()

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Within `with`, the calling thread runs only in its turns."""
        self._at_rest.clear()
        sys.setprofile(self._check)
        try:
            yield
        finally:
            sys.setprofile(None)
            self._at_rest.set()
            self._parked.set()

    def _check(self, frame: object, event: str, argument: object) -> None:
        # Every import waits for the import lock, so the thread never parks with it.
        if perf_counter() > self._ends and not _imp.lock_held():
            self._park()

    def _park(self) -> None:
        self._given.clear()
        self._parked.set()
        if self.unlimited or not self._given.wait(_PATIENCE):
            self._ends = perf_counter() + _SHORT_TURN
        if self._halted:
            self._at_rest.set()
            Event().wait()
