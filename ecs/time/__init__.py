"""Time as data: effects are components, and every scale is derived from them."""

from ecs._util.clock import Clock
from ecs.time.effect import TimeEffect, TimeScale
from ecs.time.explain import Factor
from ecs.time.handle import Handle
from ecs.time.scene_time import SceneTime
from ecs.time.timers import Timer, Tween, countdown
from ecs.time.timestep import TimeSystem
from ecs.time.zones import TimeZone

__all__ = [
    "Clock",
    "Factor",
    "Handle",
    "SceneTime",
    "TimeEffect",
    "TimeScale",
    "TimeSystem",
    "TimeZone",
    "Timer",
    "Tween",
    "countdown",
]
