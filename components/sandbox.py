"""The sandbox's commands, and what it keeps. No ordinary run has any of this."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from ecs import Component, Floats, Snapshot, presentation, stored_as

BossHappening: TypeAlias = Literal["arrived", "attack", "phase", "enraged", "defeated", "removed"]


@stored_as("components.sandbox.Spawn")
@dataclass(frozen=True, slots=True)
class Spawn:
    """A command: `count` of an enemy around `x, y`, or one boss there."""

    name: str
    x: float
    y: float
    count: int = 1
    affix: str | None = None
    rarity: str | None = None


@stored_as("components.sandbox.Place")
@dataclass(frozen=True, slots=True)
class Place:
    """A command: a piece of terrain, an event or a pickup at `x, y`."""

    name: str
    x: float
    y: float


@stored_as("components.sandbox.Move")
@dataclass(frozen=True, slots=True)
class Move:
    """A command: put a piece of terrain, an enemy or the ship at `x, y`."""

    entity: int
    x: float
    y: float


@stored_as("components.sandbox.Remove")
@dataclass(frozen=True, slots=True)
class Remove:
    """A command: take away a piece of terrain or an enemy."""

    entity: int


@stored_as("components.sandbox.Grant")
@dataclass(frozen=True, slots=True)
class Grant:
    """A command: the ship has this weapon, artifact or module at `level`, or at 0 has it not."""

    name: str
    level: int = 1


@stored_as("components.sandbox.Set")
@dataclass(frozen=True, slots=True)
class Set:
    """A command: change a setting."""

    name: str
    value: bool | float


@stored_as("components.sandbox.Heal")
@dataclass(frozen=True, slots=True)
class Heal:
    """A command: fill the hull and the shield, and cool the engine."""


@stored_as("components.sandbox.Respawn")
@dataclass(frozen=True, slots=True)
class Respawn:
    """A command: put the ship back at the start, whole, even from the results."""


@stored_as("components.sandbox.Clear")
@dataclass(frozen=True, slots=True)
class Clear:
    """A command: take away every enemy and what it has fired."""


@stored_as("components.sandbox.Regenerate")
@dataclass(frozen=True, slots=True)
class Regenerate:
    """A command: lay the terrain out afresh, from this `seed` or from a new one."""

    seed: int | None = None


@stored_as("components.sandbox.UndoTrigger")
@dataclass(frozen=True, slots=True)
class UndoTrigger:
    """A command: put back the trap that sprang last, and take away what it brought."""


@stored_as("components.sandbox.Reset")
@dataclass(frozen=True, slots=True)
class Reset:
    """A command: go back to the `InitialState`."""


@stored_as("components.sandbox.Reply")
@presentation
@dataclass(frozen=True, slots=True)
class Reply:
    """An event: what came of a sandbox command, and the `entities` that it made.

    One that was `mistaken` or `untimely` changed nothing, and `text` says why.
    """

    command: object
    status: Literal["done", "mistaken", "untimely"]
    text: str
    entities: tuple[int, ...] = ()


@stored_as("components.sandbox.SandboxRules")
@dataclass(slots=True)
class SandboxRules:
    """A resource. The defaults leave the field to whoever is trying something out."""

    spawn_rate: float = 0.0
    clock: bool = False
    level_ups: bool = False


@stored_as("components.sandbox.Opening")
@presentation
@dataclass(frozen=True, slots=True)
class InitialState:
    """A resource: a snapshot of the sandbox as it began."""

    snapshot: Snapshot


@stored_as("components.sandbox.Placed")
class Placed(Component):
    """On terrain that belongs to no chunk."""


@stored_as("components.sandbox.Sprung")
@dataclass(slots=True, eq=False)
class Sprung:
    """On a trap that sprang at `x, y`, in place of its `Position`.

    It has `brought` marks to its spots, and then enemies.
    """

    step: int
    x: float
    y: float
    spots_x: Floats
    spots_y: Floats
    brought: list[int]


@stored_as("components.sandbox.Disarmed")
class Disarmed(Component):
    """On a trap that was put back, until the ship is outside it."""


@stored_as("components.sandbox.Freezer")
class Freezer(Component):
    """Beside the `TimeEffect` that freezes the enemies."""


@stored_as("components.sandbox.Stopper")
class Stopper(Component):
    """Beside the `TimeEffect` that stops the whole scene."""


@stored_as("components.sandbox.BossEvent")
class BossEvent(NamedTuple):
    """At `seconds` of the scene's time, in the fight called `boss`."""

    seconds: float
    boss: str
    event: BossHappening
    detail: str = ""


@stored_as("components.sandbox.BossLog")
@dataclass(slots=True)
class BossLog:
    """A resource: the latest `events`, oldest first, and the title of the latest `boss`."""

    events: list[BossEvent] = field(default_factory=list)
    boss: str = ""
    enraged: bool = False
