"""How the game sounds: definitions and settings first, then state. None of it is simulation."""

from dataclasses import dataclass, field
from typing import Annotated, TypeAlias

from msgspec import Meta

from components.look import Look
from components.ranges import Amount, Positive, Share
from components.sectors import SectorDef
from ecs import NO_ENTITY, Clock, Entity, Sound, presentation, stored_as

Volume: TypeAlias = Annotated[float, Meta(ge=0, le=4)]
Semitones: TypeAlias = Annotated[float, Meta(ge=-24, le=24)]


@stored_as("components.sound.CueDef")
class CueDef(Look, frozen=True, kw_only=True):
    """Plays `sound` at most once in `gap` seconds, up to `vary` semitones off its pitch.

    A repeat within `climb` seconds goes one rung up the ladder. A cue on the `clock` "sim" is part
    of the world, so it slows with the world and is muffled under a screen.
    """

    name: str
    sound: Sound
    volume: Volume = 0.5
    clock: Clock = Clock.SIM
    gap: Amount = 0.05
    voices: Annotated[int, Meta(ge=1, le=32)] = 3
    vary: Semitones = 0.0
    climb: Amount = 0.0


@stored_as("components.sound.Acoustics")
class Acoustics(Look, frozen=True, kw_only=True):
    """A sound is in full within `near` of the camera, and gone `falloff` beyond that.

    At the screen's edge it is panned by `width`. Each doubling of a crowd adds `crowd` to its
    volume, up to `loudest` times. A kill is heavy from `heavy_radius`, and `massacre` kills at once
    have a cue of their own. The alarm sounds below a `low_hull`.
    """

    near: Amount
    falloff: Positive
    width: Share
    crowd: Share
    loudest: Volume
    ladder: Annotated[tuple[Semitones, ...], Meta(min_length=1)]
    heavy_radius: Amount
    massacre: Amount
    low_hull: Share


@stored_as("components.sound.Hum")
class Hum(Look, frozen=True, kw_only=True):
    """A loop that follows a gauge, and is `rise` semitones up at the top of it."""

    sound: Sound
    volume: Volume
    rise: Semitones
    fade: Amount


@stored_as("components.sound.Hums")
class Hums(Look, frozen=True, kw_only=True):
    """The `engine` is as loud as the throttle, and rises with the heat.

    `charge` rises with the charge of the event that the ship is in.
    """

    engine: Hum
    charge: Hum


@stored_as("components.sound.Layer")
class Layer(Look, frozen=True, kw_only=True):
    """It comes in once the share `at` of the sector's time, or of the boss's hull, is gone."""

    sound: Sound
    volume: Volume = 1.0
    at: Share = 0.0


@stored_as("components.sound.TrackDef")
class TrackDef(Look, frozen=True, kw_only=True):
    """Loops in step, which play in these `sectors`. Of two that list a sector, the later wins."""

    name: str
    layers: Annotated[tuple[Layer, ...], Meta(min_length=1, max_length=16)]
    sectors: tuple[SectorDef, ...] = ()


@stored_as("components.sound.Music")
class Music(Look, frozen=True, kw_only=True):
    """A sector that no track lists has `open` or `boss`. Tracks and layers come in over `fade`.

    A screen or a pause muffles it by `muffle`. A warp puddle bends it by `bend` semitones, and by
    `wobble` more, `wobble_rate` times a second. Death winds it down by `dirge` in `dirge_time`.
    """

    title: TrackDef
    open: TrackDef
    boss: TrackDef
    volume: Volume
    fade: Amount
    muffle: Share
    bend: Semitones
    wobble: Semitones
    wobble_rate: Annotated[float, Meta(ge=0, le=100)]
    dirge: Semitones
    dirge_time: Positive


@stored_as("components.sound.Cue")
@dataclass(frozen=True, slots=True)
class Cue:
    """An event that asks for the cue of this `name`, such as "cue.gong", from `x, y`."""

    name: str
    x: float
    y: float


@stored_as("components.sound.Hearing")
@presentation
@dataclass(slots=True)
class SoundState:
    """A resource: its `age` in raw seconds, and the time and pitch step of each cue `played`.

    The other fields hold the last frame's values, to detect changes.
    """

    age: float = 0.0
    played: dict[str, tuple[float, int]] = field(default_factory=dict)
    unknown: set[str] = field(default_factory=set)
    prepare_at: float = 0.0
    dirge: float = 0.0
    sim_time: float = 0.0
    shield_down: bool = False
    reward: Entity = NO_ENTITY
    cards_locked: int = 0
    wheel: Entity = NO_ENTITY
    spins: int = 0
