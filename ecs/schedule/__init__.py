"""The order that systems run in, and the events, commands and random streams that they share."""

from ecs.schedule.distributions import RandomStream
from ecs.schedule.entry import SystemInfo
from ecs.schedule.phase import Phase

__all__ = ["Phase", "RandomStream", "SystemInfo"]
