"""Measures how long each frame and each system takes."""

import weakref
from collections import defaultdict, deque
from typing import NamedTuple

from ecs.app import Frame, Plugin, Scene

KEPT_FRAMES = 120
_AVERAGED_SECONDS = 1 / 3  # so that the numbers change slowly enough to read


class FrameTime(NamedTuple):
    """In seconds. `interval` is the raw dt, waiting included."""

    systems: float
    drawing: float
    inspector: float
    interval: float


class Profiler(Plugin):
    """Times the systems of one scene. It shares its totals with `scene.profile()`."""

    def __init__(self) -> None:
        self.frames = deque[FrameTime](maxlen=KEPT_FRAMES)
        self.mean = FrameTime(0, 0, 0, 0)
        self.by_system: dict[str, float] = {}  # mean seconds a frame, of those that ran
        self.has_timed = False  # False for a scene chosen during a halt, until it runs
        self._scene: weakref.ref[Scene] | None = None
        self._own_totals = defaultdict[str, float](float)
        self._totals_before: dict[str, float] = {}
        self._spent = defaultdict[str, float](float)
        self._counted = 0

    def watch(self, scene: Scene) -> None:
        if self._watched() is not scene:
            self.close()
            scene.add_plugin(self)

    def build(self, scene: Scene) -> None:
        self._scene, self.by_system, self._counted = weakref.ref(scene), {}, 0
        self.has_timed = False
        self._spent.clear()

    def before_frame(self, scene: Scene, frame: Frame) -> None:
        schedule = scene.core.schedule
        if schedule.seconds is None:
            schedule.seconds = self._own_totals
        self._totals_before = dict(schedule.seconds)

    def count_frame(self, time: FrameTime, *, alone: bool) -> None:
        """A frame that is `alone`, as a single step is, is not averaged with others."""
        if alone:
            self._counted = 0
            self._spent.clear()
        self.frames.append(time)
        self._counted += 1
        self.has_timed = True
        scene = self._watched()
        totals = scene.core.schedule.seconds if scene else None
        for name, total in (totals or {}).items():
            if (spent := total - self._totals_before.get(name, 0.0)) > 0:
                self._spent[name] += spent
        recent = list(self.frames)[-self._counted :]
        is_due = sum(each.interval for each in recent) >= _AVERAGED_SECONDS
        if alone or is_due or self._counted == KEPT_FRAMES or not self.by_system:
            self.mean = FrameTime(*(sum(part) / len(recent) for part in zip(*recent, strict=True)))
            self.by_system = {name: spent / self._counted for name, spent in self._spent.items()}
            self._counted = 0
            self._spent.clear()

    def close(self) -> None:
        if scene := self._watched():
            scene.remove_plugin(self)
            if scene.core.schedule.seconds is self._own_totals:
                scene.core.schedule.seconds = None
        self._scene = None
        self._own_totals.clear()

    def _watched(self) -> Scene | None:
        return self._scene() if self._scene else None
