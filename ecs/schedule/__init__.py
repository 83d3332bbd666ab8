"""Systems, the order they run in, and what each is handed."""

from ecs.schedule.listing import SystemInfo
from ecs.schedule.system import Phase, System, system
from ecs.schedule.tick import Tick

__all__ = ["Phase", "System", "SystemInfo", "Tick", "system"]
