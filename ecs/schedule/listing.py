"""What a scene tells of its schedule."""

from dataclasses import dataclass

from ecs.schedule.system import Phase
from ecs.time.clock import Clock


@dataclass(frozen=True, slots=True)
class SystemInfo:
    """One line of `scene.schedule`. `stage` and `mod` are None unless `add_system` was told."""

    name: str
    clock: Clock
    phase: Phase
    stage: str | None
    mod: str | None
