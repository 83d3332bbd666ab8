"""Gets kernels ready while a window's game plays on the plain path.

A thread imports numba and loads each module from the cache, in the `turns` that the frame loop
gives it. A module that is not there goes to the `child` process to be compiled, and comes back.
"""

import atexit
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from queue import Empty, SimpleQueue
from threading import RLock, Thread, current_thread
from typing import Self

from ecs import kernels
from ecs.kernels import switch
from ecs.kernels.bytecode import stored_bytecode
from ecs.kernels.child import Child
from ecs.kernels.jobs import Job
from ecs.kernels.preparing import prepare_numba, was_prepared
from ecs.kernels.turns import Turns

# A child with no work for this many seconds ends, which frees its memory.
_CHILD_IDLE = 30


class BackgroundLoader:
    """Within `with`, no kernel loads in a frame. The loop calls `work` after each."""

    def __init__(self) -> None:
        self._wanted: set[str] = set()
        self._listed: list[str] = []  # `KERNEL_MODULES`, as last seen
        self._missing: set[str] = set()  # those of them that are not yet loaded
        self._errors: list[BaseException] = []
        self._to_compile: SimpleQueue[Job | None] = SimpleQueue()
        self._to_load: SimpleQueue[tuple[Job, bool] | None] = SimpleQueue()
        self._turns, self._loading = Turns(), RLock()
        self._loader = Thread(target=self._load_all, name="kernel loader", daemon=True)
        self._compiler = Thread(target=self._compile_all, name="kernel compiler", daemon=True)
        self._child: Child | None = None
        self._has_numba = self._is_numba_warm = self._closed = False

    def __enter__(self) -> Self:
        with switch.in_foreground():  # an earlier window's thread may have a module to finish
            self._has_numba = not switch.switched_off() and find_spec("numba") is not None
            switch.background = self
        # If numba has never been loaded here, the child goes first, and leaves its bytecode.
        self._is_numba_warm = self._has_numba and was_prepared()
        self._note_listed()
        return self

    def __exit__(self, *exception: object) -> None:
        """Nothing waits for the thread. An import cannot be undone, so it finishes the one."""
        self._closed = True
        if child := self._child:
            child.kill()
        self._to_compile.put(None)
        self._to_load.put(None)
        if self._compiler.is_alive():
            self._compiler.join()
        if not self._loader.is_alive():
            switch.background = None

    @property
    def is_starting(self) -> bool:
        """Whether some of `KERNEL_MODULES` are still to come."""
        return self._has_numba and bool(self._missing)

    def work(self, seconds: float) -> None:
        """Load for up to this long. Raises what one of `KERNEL_MODULES` raised."""
        if self._listed != kernels.KERNEL_MODULES:
            self._note_listed()
        if self._wanted and self._loader.ident is None:  # only now, after the first frame
            atexit.register(self._turns.halt)
            self._loader.start()
            self._compiler.start()
        self._turns.give(seconds)
        if self._errors:
            raise self._errors.pop(0)

    def has_kernels(self) -> bool:
        """Whether `KERNEL_MODULES` may be imported."""
        if not (self._missing or self._closed):
            return self._has_numba
        if current_thread() is self._loader:
            return True
        if self._closed:
            self._retire()
            return switch.numba_imports()
        return False

    def defers(self, name: str, source: str) -> bool:
        """Take on a generated module, unless the window has closed."""
        if name not in self._wanted:
            self._want(Job(name, source))
        return not self._closed

    @contextmanager
    def interrupted(self) -> Iterator[None]:
        """Hurry the thread through its module, and keep it from the next."""
        self._turns.unlimited = True
        with self._loading:
            self._turns.unlimited = False
            yield
            self._missing -= sys.modules.keys()

    def _retire(self) -> None:
        with self.interrupted():
            switch.background = None

    def _note_listed(self) -> None:
        self._listed = list(kernels.KERNEL_MODULES)
        for name in self._listed:
            if name not in self._wanted and name not in sys.modules:
                self._missing.add(name)
                self._want(Job(name))

    def _want(self, job: Job) -> None:
        if self._has_numba:
            self._wanted.add(job.name)
            if self._is_numba_warm:
                self._to_load.put((job, False))
            else:
                self._to_compile.put(job)

    def _compile_all(self) -> None:
        is_working = True
        while job := self._next_to_compile():
            try:
                if is_working and not self._closed:
                    self._child = self._child or Child()
                    is_working = not self._closed and self._child.compile(job)
            except OSError:
                is_working = False
            self._to_load.put((job, True))
        self._close_child()

    def _next_to_compile(self) -> Job | None:
        with suppress(Empty):
            return self._to_compile.get(timeout=_CHILD_IDLE)
        self._close_child()
        return self._to_compile.get()

    def _close_child(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()

    def _load_all(self) -> None:
        while entry := self._to_load.get():
            with self._loading:
                if self._has_numba and not self._closed:
                    self._load(*entry)

    def _load(self, job: Job, child_has_tried: bool) -> None:
        """What the child could not put in the cache is compiled here, turn by turn."""
        switch.cache_only.set(not child_has_tried)
        try:
            with stored_bytecode(), self._turns.taken():
                self._has_numba = self._is_numba_warm = prepare_numba()
                if self._has_numba:
                    job.run()
        except switch.CacheMiss:
            self._to_compile.put(job)
        except BaseException as error:
            self._has_numba = False
            self._errors.append(error)
        else:
            self._missing.discard(job.name)
