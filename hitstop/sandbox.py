"""The handle on a mission's sandbox."""

import math
import operator
from collections.abc import Callable
from numbers import Real

import numpy as np

from components.sandbox import (
    BossEvent,
    BossLog,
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
from systems.sandbox.settings import read_setting
from systems.sandbox.status import BossState, SectorState, all_names, boss_state, sector_state
from systems.sandbox.terrain import Piece, pieces

__all__ = ["Sandbox"]


class Sandbox:
    """`Mission(sandbox=True).sandbox`. Each call acts at once, even in a freeze or a pause.

    A name may leave out its kind, as `"orb"` for `"enemy.orb"`. A bad argument raises `ValueError`
    or `TypeError`, and a call that does not fit the run `MissionError`. Neither changes anything.
    """

    def __init__(self, world: Callable[[], World], give: Callable[[object], tuple[int, ...]]):
        self._world = world
        self._give = give

    def spawn(
        self,
        name: str,
        x: float,
        y: float,
        *,
        count: int = 1,
        affix: str | None = None,
        rarity: str | None = None,
    ) -> list[int]:
        """Spawn enemies around a point of the world, or a boss there. Returns their entities."""
        traits = (None if each is None else _name(each) for each in (affix, rarity))
        order = Spawn(_name(name), *_point(x, y), operator.index(count), *traits)
        return list(self._give(order))

    def place(self, name: str, x: float, y: float) -> int:
        """Place a piece of terrain, a trap, an event or a pickup. Returns its entity."""
        return self._give(Place(_name(name), *_point(x, y)))[0]

    def move(self, entity: int, x: float, y: float) -> None:
        """Move a piece of `terrain`, an enemy or the ship."""
        self._give(Move(operator.index(entity), *_point(x, y)))

    def remove(self, entity: int) -> None:
        """Take away a piece of `terrain` or an enemy."""
        self._give(Remove(operator.index(entity)))

    def grant(self, name: str, level: int = 1) -> None:
        """Give the ship a weapon, an artifact or a module at this level. 0 takes it away."""
        self._give(Grant(_name(name), operator.index(level)))

    def set(self, name: str, value: bool | float) -> None:
        """Change a setting: a switch such as `"god"`, a ship's stat, a world's knob or a view."""
        is_switch = isinstance(value, bool | np.bool_)
        self._give(Set(_name(name), bool(value) if is_switch else _number(name, value)))

    def get(self, name: str) -> bool | float:
        """The value of a setting."""
        return read_setting(self._world(), _name(name))

    def heal(self) -> None:
        """Fill the hull and the shield, and cool the engine."""
        self._give(Heal())

    def respawn(self) -> None:
        """Put the ship back at the start, whole, even from death or the results."""
        self._give(Respawn())

    def clear(self) -> None:
        """Take away every enemy and boss, and their shots. None counts as a kill."""
        self._give(Clear())

    def regenerate(self, seed: int | None = None) -> None:
        """Lay the terrain out afresh, from this seed or a new one. What was placed goes too."""
        self._give(Regenerate(None if seed is None else operator.index(seed)))

    def undo_trigger(self) -> int:
        """Put back the trap that sprang last, and take away its enemies. Returns its entity.

        It does not spring again until the ship has been outside it.
        """
        return self._give(UndoTrigger())[0]

    def reset(self) -> None:
        """Go back to how the sandbox began. Only the views stay as they are."""
        self._give(Reset())

    @property
    def names(self) -> list[str]:
        """Every name that the calls take, in full, those of mods too."""
        return all_names(self._world())

    @property
    def terrain(self) -> list[Piece]:
        """Each loaded piece's `entity`, `kind`, `x`, `y` and `radius`."""
        return pieces(self._world())

    @property
    def sector(self) -> SectorState:
        """How the sector stands: its clock, its enemies and the difficulty in force."""
        return sector_state(self._world())

    @property
    def boss(self) -> BossState | None:
        """How the boss stands, if there is one: its hull, its phase and its place."""
        return boss_state(self._world())

    @property
    def boss_log(self) -> list[BossEvent]:
        """The last 200 things that bosses did, oldest first."""
        return list(self._world().resource(BossLog).events)


def _name(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a name is a string, such as 'orb', not {name!r}")
    return str(name)


def _number(name: str, value: object) -> float:
    """A replay could not hold one that is not finite."""
    if not isinstance(value, Real):
        raise TypeError(f"{name} takes a number, not {value!r}")
    if not math.isfinite(value):
        raise ValueError(f"{name} takes a finite number, not {value}")
    return float(value)


def _point(x: float, y: float) -> tuple[float, float]:
    return _number("x", x), _number("y", y)
