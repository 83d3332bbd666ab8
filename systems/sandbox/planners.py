"""Each sandbox command, and what makes its plan."""

from collections.abc import Callable
from typing import Any

from components.sandbox import (
    Clear,
    Grant,
    Heal,
    Move,
    Place,
    Regenerate,
    Remove,
    Reset,
    Respawn,
    Set,
    Spawn,
    UndoTrigger,
)
from ecs import World
from systems.sandbox import course, enemies, gear, settings, ship, terrain, traps
from systems.sandbox.plans import Plan

PLANNERS: dict[type, Callable[[World, Any], Plan]] = {
    Spawn: enemies.spawn,
    Clear: enemies.clear,
    Place: terrain.place,
    Move: terrain.move,
    Remove: terrain.remove,
    Regenerate: terrain.regenerate,
    UndoTrigger: traps.undo_trigger,
    Grant: gear.grant,
    Set: settings.change_setting,
    Heal: ship.heal,
    Respawn: ship.respawn,
    Reset: course.reset,
}
