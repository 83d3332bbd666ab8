"""Playing a cue, from nowhere in particular or from places in the world."""

import logging
import math

import numpy as np

from components.sound import Acoustics, CueDef, SoundState
from ecs import Clock, Floats, Sound, Tick

GROUPS = {Clock.SIM: "world", Clock.RAW: "screens"}

_log = logging.getLogger(__name__)


def pitch_of(semitones: float) -> float:
    return math.exp2(semitones / 12)


def cue(
    tick: Tick, name: str, volume: float = 1.0, pan: float = 0.0, sound: Sound | None = None
) -> None:
    """Play `cue.<name>`, unless it played within its `gap`. Another `sound` has its own gap."""
    world = tick.world
    state, cues = world.resource(SoundState), world.catalog(CueDef)
    if (full_name := f"cue.{name}") not in cues:
        if name not in state.unknown:
            state.unknown.add(name)
            _log.warning("there is no %r, so it is silent", full_name)
        return
    kind, key = cues[full_name], sound.name if sound else full_name
    last, rung = state.played.get(key, (-math.inf, 0))
    if state.age - last < kind.gap:
        return
    ladder = world.resource(Acoustics).ladder
    rung = (rung + 1) % len(ladder) if state.age - last < kind.climb else 0
    state.played[key] = state.age, rung
    tick.audio.play(
        sound or kind.sound,
        clock=kind.clock,
        volume=kind.volume * volume,
        pan=pan,
        pitch=pitch_of(ladder[rung] + kind.vary * tick.random("sound").uniform(-1, 1)),
        group=GROUPS[kind.clock],
        voices=kind.voices,
    )


def cue_at(
    tick: Tick, name: str, x: Floats | float, y: Floats | float, sound: Sound | None = None
) -> None:
    """However many places there are, it plays once: from the nearest, and louder for a crowd."""
    acoustics, camera = tick.world.resource(Acoustics), tick.camera
    across = np.atleast_1d(x - camera.x)
    if not len(across):
        return
    distance = np.hypot(across, y - camera.y)
    nearest = distance.argmin()
    presence = 1 - max(float(distance[nearest]) - acoustics.near, 0) / acoustics.falloff
    if presence > 0:
        crowd = min(1 + acoustics.crowd * math.log2(len(across)), acoustics.loudest)
        side = float(across[nearest]) * camera.zoom / (tick.canvas.size[0] / 2)
        cue(tick, name, presence * crowd, acoustics.width * min(max(side, -1), 1), sound)
