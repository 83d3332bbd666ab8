"""The loading screen, which shows while a thread compiles the kernels."""

import math
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

from ecs import kernels
from ecs.draw import Canvas

_TICK = 1 / 30  # a faster picture would only take time from the compiler
_TICKS_A_SWEEP = 48
_TICKS_BEFORE_NOTE = 75  # longer than loading from the cache takes
_NOTE = "Compiling for this computer. The next start will be quicker."
_BACKGROUND, _TRACK, _DIM, _BRIGHT = 0x05060D, 0x1C2238, 0x8791B4, 0xDDE4FF


class LoadingScreen:
    """Starts at once. Call `wait` and show `picture` until it is done, and then `close`."""

    def __init__(self) -> None:
        self._stop = Event()
        self._thread = ThreadPoolExecutor(1, "kernels")
        self._job = self._thread.submit(kernels.warm_up, self._stop)
        self._ticks = 0

    def wait(self) -> bool:
        """Wait for up to a frame. Returns whether compiling is done, or raises its error."""
        self._ticks += 1
        if done := bool(wait([self._job], _TICK).done):
            self._job.result()
        return done

    def close(self) -> None:
        """Abandon what is left. Kernels that are finished stay in the cache."""
        self._stop.set()
        self._thread.shutdown()

    def picture(self, title: str, size: tuple[int, int]) -> Canvas:
        """Only text and rectangles, which no renderer needs a kernel for."""
        canvas = Canvas(size, _BACKGROUND)
        canvas.camera.zoom = min(size[0] / 1280, size[1] / 720)
        sweep = (1 - math.cos(math.tau * self._ticks / _TICKS_A_SWEEP)) / 2
        canvas.text(title, 0, -24, size=44, bold=True, color=_BRIGHT, anchor="midbottom")
        canvas.rect(-160, 0, 320, 4, color=_TRACK)
        canvas.rect(-160 + 240 * sweep, 0, 80, 4, color=_BRIGHT)
        caption = _NOTE if self._ticks > _TICKS_BEFORE_NOTE else "Loading"
        canvas.text(caption, 0, 28, size=18, color=_DIM, anchor="midtop")
        return canvas
