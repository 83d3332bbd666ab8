"""The volume of each group, and having sounds ready before they are needed."""

from components.screens import RunPhase
from components.settings import Settings
from components.sound import Music, SoundState
from ecs import Clock, Sound, Tick, system
from systems.screens import phase_of
from systems.sound.cues import GROUPS

_MUFFLING = (RunPhase.LEVELUP, RunPhase.DEAD, RunPhase.LEVEL_ADVANCE)
# Asked again and again, for the sounds that a reloaded mod brings.
_PREPARE_EVERY = 1.0


@system(clock=Clock.RAW, run_while_paused=True)
def set_levels(tick: Tick) -> None:
    world, audio = tick.world, tick.audio
    settings, music = world.resource(Settings), world.resource(Music)
    muffle = music.muffle if tick.time.paused or phase_of(world) in _MUFFLING else 0.0
    # Squared, so that each step of a slider sounds about as large as the last.
    effects = settings.effects_volume**2
    audio.group("music", volume=settings.music_volume**2, muffle=muffle)
    audio.group(GROUPS[Clock.SIM], volume=effects, muffle=muffle)
    audio.group(GROUPS[Clock.RAW], volume=effects)
    audio.group("effects", volume=effects)


@system(clock=Clock.RAW, run_while_paused=True)
def keep_listening(tick: Tick) -> None:
    state = tick.world.resource(SoundState)
    state.age += tick.dt
    if state.age >= state.prepare_at:
        state.prepare_at = state.age + _PREPARE_EVERY
        tick.audio.prepare(*tick.world.catalog(Sound))
