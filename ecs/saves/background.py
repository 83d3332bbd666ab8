"""Writing files on a thread, in the order that they were asked for."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread


class WriteQueue:
    """Each write waits for the one before. None is a daemon, so Python waits for them to exit."""

    def __init__(self) -> None:
        self._last: Future[None] | None = None

    def submit(self, write: Callable[[], None]) -> Future[None]:
        future, previous = Future[None](), self._last
        future.set_running_or_notify_cancel()

        def run() -> None:
            if previous is not None:
                wait([previous])
            try:
                write()
            except Exception as error:
                future.set_exception(error)
            else:
                future.set_result(None)

        Thread(target=run, name="save", daemon=False).start()
        self._last = future
        return future

    def wait(self) -> None:
        """For every write so far."""
        if self._last is not None:
            wait([self._last])
