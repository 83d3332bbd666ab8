"""How a boss fight looks: settings first, then state. None of it is simulation."""

import math
from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from components.bosses import FightDef
from components.hud import Gauge
from components.look import Look
from components.ranges import Amount, Color, Positive, Share
from ecs import Image, presentation, stored_as


@stored_as("components.boss_look.BossLook")
class BossLook(Look, frozen=True, kw_only=True):
    """Parts swing out over `unfold_time`. A husk bursts `death_blasts` times in `death_time`.

    The shield that parts give is `shield_gap` out from the body.
    """

    eye: Image
    gaze: Amount
    unfold_time: Positive
    intro_time: Positive
    phase_time: Positive
    fade_time: Positive
    phase_blast: Amount
    death_time: Positive
    death_blasts: Annotated[int, Meta(ge=0, le=100)]
    death_blast: Amount
    last_blast: Amount
    tremble: Amount
    scatter: Amount
    wave_time: Positive
    wave_reach: Amount
    flash: Share
    shield_gap: Amount = 0.0
    part_blast: Amount = 0.0


@stored_as("components.boss_look.ArenaLook")
class ArenaLook(Look, frozen=True, kw_only=True):
    """The wall is a row of `post`s, `spacing` apart, that light up within `glow` of the ship."""

    post: Image
    spacing: Annotated[float, Meta(ge=4)]
    crawl: Amount
    glow: Positive
    unlit: Share
    color: Color
    warning: Image


@stored_as("components.boss_look.BossBarLook")
class BossBarLook(Look, frozen=True, kw_only=True):
    """The chunk that was lost drains at `catch_up` times its own size a second.

    Hits in a popup's first `popup_merge` seconds add to it.
    """

    catch_up: Positive
    popup_time: Positive
    popup_merge: Amount
    popup_fall: Amount


@stored_as("components.boss_look.BarPopup")
@dataclass(slots=True)
class BarPopup:
    """`amount` of harm, that left the bar at `share`."""

    amount: float
    share: float
    age: float = 0.0


@stored_as("components.boss_look.BossBar")
@presentation
@dataclass(slots=True)
class BossBar:
    """A resource."""

    hull: Gauge = field(default_factory=Gauge)
    popups: list[BarPopup] = field(default_factory=list)


@stored_as("components.boss_look.BossShow")
@presentation
@dataclass(slots=True)
class BossShow:
    """A resource: the latest boss as it was last seen, and real seconds since each moment."""

    fight: FightDef | None = None
    phase: int = 1
    body: Image | None = None
    x: float = 0.0
    y: float = 0.0
    radius: float = 0.0
    since_intro: float = 0.0
    since_phase: float = math.inf
    since_defeat: float | None = None
