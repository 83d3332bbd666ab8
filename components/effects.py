"""Artifacts, modules and statuses."""

from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import ArrayLike

from components.effect_rules import Effect, card_lines
from components.event_columns import event_columns
from components.ranges import Amount, Color, Multiplier
from ecs import Component, Floats, Ids, Image, NonNegative, Ref, stored_as
from ecs.i18n import Translatable


@stored_as("components.effects.ArtifactDef")
class ArtifactDef(Struct, frozen=True, kw_only=True):
    """An artifact. Each of `tiers` multiplies the `Potency` of every action."""

    name: str
    title: Translatable
    text: Translatable
    icon: Image
    tiers: Annotated[tuple[Multiplier, ...], Meta(min_length=1)]
    effects: tuple[Effect, ...] = ()
    weight: Amount = 1.0
    color: Color = 0xFFFFFF

    def power(self, tier: int) -> float:
        """The multiplier of this tier, counted from 1. Past the top, it is the top's."""
        return self.tiers[min(max(tier, 1), len(self.tiers)) - 1]

    def describe(self, tier: int) -> list[str]:
        """At most four lines, with the numbers of this tier."""
        unlocked = (effect for effect in self.effects if effect.from_tier <= tier)
        return card_lines(unlocked, self.power(tier))


@stored_as("components.effects.Artifact")
class Artifact(Component):
    """On a child of the ship that owns it."""

    kind: Ref[ArtifactDef]
    tier: int = 1


@stored_as("components.effects.GainArtifact")
@dataclass(frozen=True, slots=True)
class GainArtifact:
    """An event: give the ship this artifact, or raise it a tier."""

    artifact: ArtifactDef


@stored_as("components.effects.ModuleDef")
class ModuleDef(Struct, frozen=True, kw_only=True):
    """A fitting that a ship starts a run with."""

    name: str
    title: Translatable
    text: Translatable
    effects: tuple[Effect, ...] = ()

    def describe(self) -> list[str]:
        """At most four lines, with its numbers."""
        return card_lines(self.effects)


@stored_as("components.effects.Module")
class Module(Component):
    """On a child of the ship that it is fitted to."""

    kind: Ref[ModuleDef]


@stored_as("components.effects.FitModule")
@dataclass(frozen=True, slots=True)
class FitModule:
    """An event: fit this module to the ship, unless it has one already."""

    module: ModuleDef


@stored_as("components.effects.StatusDef")
class StatusDef(Struct, frozen=True, kw_only=True):
    """A status, whose effects aim at those who have it.

    Over each, its `mark` turns at `spin` radians a second.
    """

    name: str
    title: Translatable
    effects: tuple[Effect, ...] = ()
    mark: Image | None = None
    spin: Multiplier = 0.0
    color: Color = 0xFFFFFF


@stored_as("components.effects.Status")
class Status(Component):
    """One entity stands for a status, with all who have it as its `Afflicted`."""

    kind: Ref[StatusDef]


@stored_as("components.effects.Afflicted")
@dataclass(slots=True)
class Afflicted:
    """A row for each who has a status, in order of id, `until` a time on the scene's clock."""

    target: Ids = field(default_factory=lambda: np.empty(0, np.int64))
    power: Floats = field(default_factory=lambda: np.empty(0))
    until: Floats = field(default_factory=lambda: np.empty(0))


@stored_as("components.effects.Resistant")
class Resistant(Component):
    """Statuses lose this `share` of their force on it. At 1 it is immune."""

    share: NonNegative


@stored_as("components.effects.Afflict")
@dataclass(slots=True)
class Afflict:
    """An event: each target has the status for `duration` seconds, at `power` times its force.

    One that has it already keeps the later end and the greater power.
    """

    target: Ids
    status: StatusDef
    duration: float
    power: float = 1.0

    def __init__(
        self, target: ArrayLike, status: StatusDef, duration: float, power: float = 1.0
    ) -> None:
        (self.target,) = event_columns(self, target=target)
        self.status, self.duration, self.power = status, duration, power
