"""Frame pacing: when a frame starts, and its raw dt. No other wall clock reaches gameplay."""

import time
from collections import deque
from collections.abc import Callable
from statistics import median

PERIOD = 1 / 60

# A driver may queue about three frames before it blocks. One that takes more is not waiting.
_MAX_LEAD_FRAMES = 5
# The share of the gap to the wall clock that one smoothed dt closes.
_CORRECTION = 0.1
_SMOOTHING_FRAMES = 15
# Background work gets this share of a frame's spare time, since it may overrun. In a game with none
# to spare it still gets the second share of a frame's work, since such a game needs the kernels.
_SPARE_SHARE, _LEAST_SPARE = 0.7, 0.15


class Pacer:
    """Holds a loop to the display's refresh while presenting blocks, and otherwise to 60 Hz.

    `refresh_rate` is that of a display asked for vsync, or 0. The dts that `wait` returns are
    steady, and their sum stays within half a frame of the wall clock.
    """

    def __init__(
        self,
        refresh_rate: float = 0,
        *,
        clock: Callable[[], float] = time.perf_counter,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._refresh_rate = refresh_rate
        self._clock = clock
        self._sleep = sleep
        self._reported = clock()  # The moment up to which dts have been handed out.
        self._began = self._reported
        self._worked = 0.0
        self._was_late = False
        self._intervals: deque[float] = deque(maxlen=_SMOOTHING_FRAMES)
        self.try_vsync()

    def try_vsync(self) -> None:
        """Trust the display until it fails to block, as many do while a window is hidden."""
        self.on_vsync = self._refresh_rate > 0
        self._presented = self._clock()
        self._lead_frames = 0.0

    def end_work(self) -> None:
        """Call before presenting, which may block."""
        self._worked = self._clock() - self._began

    def wait(self, background: Callable[[float], None] = lambda seconds: None) -> float:
        """Call after presenting. Returns the next frame's raw dt, once that frame is due.

        `background` is called with the seconds that it may take.
        """
        if self.on_vsync:
            dt = self._follow_vsync()
            background(self._share_of(1 / self._refresh_rate - self._worked))
        else:
            background(self._share_of(self._reported + PERIOD - self._clock()))
            dt = self._sleep_to_deadline()
        self._reported += dt
        self._began = self._clock()
        return dt

    def rest(self, background: Callable[[float], None]) -> float:
        """`wait`, for a loop that presents too few frames to be held by the display."""
        self.on_vsync = False
        dt = self.wait(background)
        self.try_vsync()
        return dt

    def _share_of(self, spare: float) -> float:
        return max(_SPARE_SHARE * spare, _LEAST_SPARE * min(self._worked, 2 * PERIOD))

    def _sleep_to_deadline(self) -> float:
        deadline = self._reported + PERIOD
        remaining = deadline - self._clock()
        if remaining > 0:
            self._sleep(remaining)
        lateness = max(0.0, self._clock() - deadline)
        still_late = self._was_late and remaining <= 0
        self._was_late = remaining <= 0
        # One slightly late frame is made up in the next. A stall or a slow run moves the deadlines.
        return PERIOD + lateness if still_late or lateness > PERIOD / 2 else PERIOD

    def _follow_vsync(self) -> float:
        now = self._clock()
        interval, self._presented = now - self._presented, now
        refreshes = interval * (self._refresh_rate + 1)  # A display at 59.94 Hz may report 59.
        self._lead_frames = max(0.0, self._lead_frames + 1 - refreshes)
        self.on_vsync = self._lead_frames <= _MAX_LEAD_FRAMES

        # Frames are shown evenly, however unevenly the driver wakes us.
        self._intervals.append(interval)
        usual = median(self._intervals)
        owed = max(0.0, now - self._reported)
        return owed if abs(owed - usual) > usual / 2 else usual + (owed - usual) * _CORRECTION
