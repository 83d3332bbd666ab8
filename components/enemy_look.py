"""How enemies give away what they are, and what they are about to do."""

from typing import Annotated

from msgspec import Meta

from components.look import Look
from components.ranges import Amount, Color, Count, Positive, Share
from ecs import stored_as


@stored_as("components.enemy_look.TelegraphLook")
class TelegraphLook(Look, frozen=True, kw_only=True):
    """A lane is a row of `marks`, which light up in turn as its enemy winds up.

    A shooter glows for `glow_time` before it fires, and a shell rises by `arc` of its range. Only
    the nearest `most` of each kind of warning are drawn.
    """

    color: Color
    danger: Color
    marks: Annotated[int, Meta(ge=0, le=100)]
    unlit: Share
    fill: Share
    glow_time: Positive
    glow_scale: Amount
    arc: Amount
    most: Count


@stored_as("components.enemy_look.EliteLook")
class EliteLook(Look, frozen=True, kw_only=True):
    """A halo is drawn for a body of `halo_radius`, and scaled to others. Rates are per second."""

    halo_radius: Positive
    spin: Amount
    spent: Share
    bar_width: Amount
    bar_height: Amount
    name_size: Positive
    zone: Share
    ripple_rate: Amount
