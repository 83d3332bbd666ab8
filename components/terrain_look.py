"""How the terrain looks."""

from components.look import Bursts, Look
from components.ranges import Amount, Color, Positive
from ecs import Image, stored_as


@stored_as("components.terrain_look.TerrainLook")
class TerrainLook(Look, frozen=True, kw_only=True):
    """A lit hub's light spreads to `light` times its radius, in `light_time` seconds.

    A spoke is a `track` every `track_gap`. Hubs, spokes and puddles pulse every `pulse_time`.
    A racer lane is a `road` of `arrow`s, which turn from `lane` to `traffic` from its warning
    until `traffic_time` after a convoy sets off.
    """

    halo: Image
    pylon: Image
    lamp: Image
    track: Image
    road: Image
    arrow: Image
    mote: Image
    mark: Image
    dark: Color
    lit: Color
    spoke: Color
    lane: Color
    traffic: Color
    puddle: Color
    rock: Color
    light: Amount
    light_time: Positive
    track_gap: Positive
    pulse_time: Positive
    traffic_time: Amount
    lighting: Bursts
    tripping: Bursts
    breaking: Bursts
    chipping: Bursts
