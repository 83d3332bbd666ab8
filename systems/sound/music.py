"""Which track plays, how many of its layers, and at what pitch."""

import math

from components.bosses import Boss
from components.combat import Health
from components.screens import RunPhase
from components.sectors import Sector
from components.sound import Music, SoundState, TrackDef
from components.terrain import InPuddle
from ecs import Clock, Tick, World, system
from ecs.math import saturate
from systems.run.difficulty import sector_of
from systems.screens import phase_of
from systems.sound.cues import pitch_of


@system(clock=Clock.RAW, run_while_paused=True)
def play_title_music(tick: Tick) -> None:
    _play(tick, tick.world.resource(Music).title, 1.0)


@system(clock=Clock.RAW, run_while_paused=True)
def play_music(tick: Tick) -> None:
    """It makes way for the fanfare of a victory."""
    world, phase = tick.world, phase_of(tick.world)
    music, state = world.resource(Music), world.resource(SoundState)
    winding = tick.dt if phase is RunPhase.DEAD else -tick.dt
    state.dirge = saturate(state.dirge + winding / music.dirge_time)
    if phase is RunPhase.RESULTS:
        _play(tick, music.title, 0.0)
    elif phase is not RunPhase.COMPLETE:
        puddle = world.try_resource(InPuddle)
        warp = music.bend + music.wobble * math.sin(math.tau * music.wobble_rate * state.age)
        bend = music.dirge * state.dirge + (warp * puddle.depth if puddle else 0.0)
        _play(tick, _track(world), _progress(world), bend)


def _track(world: World) -> TrackDef:
    music, name = world.resource(Music), sector_of(world).name
    listed = [each for each in world.catalog(TrackDef) for at in each.sectors if at.name == name]
    return listed[-1] if listed else music.boss if world.resource(Sector).has_boss else music.open


def _progress(world: World) -> float:
    sector = world.resource(Sector)
    if not sector.has_boss:
        return sector.elapsed / sector.duration if sector.duration else 1.0
    bosses = world.each(Boss, Health)
    return next((1 - saturate(it.hull / it.maximum) for _, (_, it) in bosses if it.maximum), 0.0)


def _play(tick: Tick, track: TrackDef, progress: float, bend: float = 0.0) -> None:
    music = tick.world.resource(Music)
    layers = {layer.sound: layer.volume * (progress >= layer.at) for layer in track.layers}
    tick.audio.loop(
        layers, clock=Clock.RAW, volume=music.volume, pitch=pitch_of(bend), fade=music.fade
    )
