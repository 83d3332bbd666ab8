"""What a run is started from."""

from typing import Annotated

from msgspec import Meta, Struct

from components.ranges import Count, Multiplier, Places
from ecs import stored_as


@stored_as("components.run_definition.Knobs")
class Knobs(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Multipliers on the world. Those of the run, its planet and its sector all apply."""

    enemy_hull: Annotated[float, Meta(gt=0, le=100)] = 1.0
    enemy_damage: Multiplier = 1.0
    enemy_speed: Multiplier = 1.0
    enemy_count: Multiplier = 1.0
    attack_rate: Multiplier = 1.0
    xp: Multiplier = 1.0
    duration: Multiplier = 1.0
    terrain: Annotated[float, Meta(ge=0, le=10)] = 1.0


@stored_as("components.run_definition.RunDefinition")
class RunDefinition(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A resource. Things are named in full, as `"ship.kestrel"`, and `None` is the usual choice.

    `weapons` take the place of the ship's own, and `modules` join its own. A run is gentler while
    `runs_played` is low. A weapon chest lies at each `x, y` of `chests`, from the ship's start.
    `options` are those of mods, by their full names.
    """

    seed: int = 0
    ship: str | None = None
    planet: str | None = None
    weapons: tuple[str, ...] | None = None
    artifacts: tuple[str, ...] = ()
    modules: tuple[str, ...] = ()
    knobs: Knobs = Knobs()
    challenge: bool = False
    runs_played: Count | None = None
    options: dict[str, bool | int | float | str] = {}
    chests: Places | None = None
