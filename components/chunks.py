"""How the terrain is laid out, square by square, and what is remembered of it."""

from dataclasses import dataclass, field
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from components.ranges import Amount, Distance, Share
from ecs import Component, Ids, Prefab, stored_as

MOST_CHUNKS_IN_REACH = 4

Wander: TypeAlias = Annotated[float, Meta(ge=0, le=0.25)]
PerChunk: TypeAlias = Annotated[float, Meta(ge=0, le=100)]


@stored_as("components.chunks.TerrainRules")
class TerrainRules(Struct, frozen=True, kw_only=True):
    """Chunks of side `chunk` load within `reach` of the ship, and unload `slack` farther off.

    Each has a `hub` with a `hub_site`, up to `wander` of its side from its middle, and a `spoke` to
    each neighbour by `spoke_chance`. Nothing is scattered within `clearing` of the start or of an
    arena. The last `remembered` chunks in which something was used up or lit stay that way.
    The ship's surroundings are looked at on one step in `every`.
    """

    chunk: Annotated[float, Meta(ge=100, le=100_000)]
    reach: Distance
    slack: Distance
    hub: Prefab
    hub_site: Prefab
    wander: Wander
    spoke: Prefab
    spoke_chance: Share
    clearing: Distance
    remembered: Annotated[int, Meta(ge=0, le=100_000)]
    every: Annotated[int, Meta(ge=1, le=60)]
    tailwind_ease: Amount

    def __post_init__(self) -> None:
        if self.reach + self.slack > MOST_CHUNKS_IN_REACH * self.chunk:
            raise ValueError(
                f"reach and slack must not add up to over {MOST_CHUNKS_IN_REACH} chunks"
            )


@stored_as("components.chunks.ScatterDef")
class ScatterDef(Struct, frozen=True, kw_only=True):
    """About `per_chunk` groups of `count` things, each any of `prefabs`, where there is room.

    A group lies within `spread` of its middle, and has `margin` to itself all round. With a `grid`,
    it stands square in the middle of a cell of that side.
    """

    name: str
    prefabs: Annotated[tuple[Prefab, ...], Meta(min_length=1)]
    per_chunk: PerChunk
    margin: Distance
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    spread: Distance = 0.0
    with_boss: bool = False
    grid: Distance = 0.0


@stored_as("components.chunks.Abundance")
class Abundance(Struct, frozen=True, kw_only=True):
    """A planet's own `per_chunk` for a `scatter`."""

    scatter: ScatterDef
    per_chunk: PerChunk


@stored_as("components.chunks.LanePlan")
class LanePlan(Struct, frozen=True, kw_only=True):
    """A `prefab` with a `Spoke`, laid across every chunk and down it, `at` a share of its side."""

    prefab: Prefab
    at: Annotated[float, Meta(ge=0.05, le=0.95)]


@stored_as("components.chunks.Landscape")
class Landscape(Struct, frozen=True, kw_only=True):
    """How a planet's terrain differs from what `TerrainRules` and each `ScatterDef` say."""

    scatters: tuple[Abundance, ...] = ()
    lanes: tuple[LanePlan, ...] = ()
    wander: Wander | None = None
    spoke_chance: Share | None = None


@stored_as("components.chunks.Chunk")
@dataclass(slots=True)
class Chunk:
    """On the parent of all that a loaded chunk holds. `members` are in the order of its layout."""

    column: int
    row: int
    members: Ids


@stored_as("components.chunks.Pinned")
class Pinned(Component):
    """Beside a `Chunk` that stays loaded, however far off the ship is."""


@stored_as("components.chunks.Visit")
@dataclass(slots=True)
class Visit:
    """The places in a chunk's layout of what was used up, or lit, when it last unloaded."""

    column: int
    row: int
    spent: list[int]


@stored_as("components.chunks.Terrain")
@dataclass(slots=True)
class Terrain:
    """A resource: all that this sector's layout follows from, and its `visits`, oldest first.

    `planet` names the one whose `Landscape` applies, if any does.
    """

    seed: int = 0
    density: float = 0.0
    clearing: float = 0.0
    has_boss: bool = False
    visits: list[Visit] = field(default_factory=list)
    planet: str | None = None
