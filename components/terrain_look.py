"""How the terrain looks."""

from components.look import Bursts, Look
from components.ranges import Amount, Color, Positive
from ecs import Image, stored_as


@stored_as("components.terrain_look.TerrainLook")
class TerrainLook(Look, frozen=True, kw_only=True):
    """A lit hub's light spreads to `light` times its radius, in `light_time` seconds.

    A spoke is a `track` every `track_gap`. Hubs, spokes and puddles pulse every `pulse_time`.
    """

    halo: Image
    pylon: Image
    lamp: Image
    track: Image
    mote: Image
    mark: Image
    dark: Color
    lit: Color
    spoke: Color
    puddle: Color
    rock: Color
    light: Amount
    light_time: Positive
    track_gap: Positive
    pulse_time: Positive
    lighting: Bursts
    tripping: Bursts
    breaking: Bursts
    chipping: Bursts


@stored_as("components.terrain_look.LaneLook")
class LaneLook(Look, frozen=True, kw_only=True):
    """A racer lane is a `road` of `arrow`s.

    They turn from `quiet` to `busy` for its warning, and for `busy_time` after a convoy sets off.
    """

    road: Image
    arrow: Image
    quiet: Color
    busy: Color
    busy_time: Amount
