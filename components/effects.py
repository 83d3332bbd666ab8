"""Artifacts, modules and statuses."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from components.ranges import Amount, Color, Positive
from ecs import Component, Ids, Image, Ref


class ArtifactDef(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    text: str
    icon: Image
    tiers: Annotated[tuple[Positive, ...], Meta(min_length=1)]
    weight: Amount = 1.0
    color: Color = 0xFFFFFF

    def describe(self, tier: int) -> list[str]:
        """Lines with the numbers of this tier, counted from 1."""
        return [f"Power {self.tiers[tier - 1]:g}"]


class Artifact(Component):
    """On a child of the ship that owns it."""

    kind: Ref[ArtifactDef]
    tier: int = 1


@dataclass(frozen=True, slots=True)
class GainArtifact:
    """An event: give the ship this artifact, or raise it a tier."""

    artifact: ArtifactDef


class ModuleDef(Struct, frozen=True, kw_only=True):
    """A fitting that a ship starts a run with."""

    name: str
    title: str
    text: str


@dataclass(frozen=True, slots=True)
class FitModule:
    """An event."""

    module: ModuleDef


class StatusDef(Struct, frozen=True, kw_only=True):
    name: str
    title: str


@dataclass(frozen=True, slots=True)
class Afflict:
    """An event: each target has the status for `duration` seconds, at `power` times its force."""

    target: Ids
    status: StatusDef
    duration: float
    power: float = 1.0
