"""The sounds of the ship, and of what it flies through and picks up."""

from components.combat import Health, HullHit, Shield, ShieldBroke, ShieldHit
from components.experience import GainXp, Milestone
from components.happenings import EventCompleted, EventStarted, Happening
from components.heat import STALL_HEAT, Cooled, Heat, Overheating, Stall, Stalled
from components.pickups import Collected
from components.screens import RunPhase
from components.ship import Ship
from components.sound import Acoustics, Cue, Hum, Hums, SoundState
from components.terrain import HubLit, PropsBroken, RockHit, Tripped
from ecs import Clock, Tick, system
from systems.screens import phase_of
from systems.sound.cues import GROUPS, cue, cue_at, pitch_of

_SHIP_CUES = {
    ShieldHit: "shield_hit",
    ShieldBroke: "shield_break",
    HullHit: "hull_hit",
    Overheating: "overheating",
    Stalled: "stall",
    Cooled: "cooled",
    GainXp: "xp",
    Milestone: "streak",
    Collected: "pickup",
}
_PLACED_CUES: dict[type[EventStarted | HubLit | Tripped | PropsBroken | RockHit], str] = {
    EventStarted: "event_start",
    HubLit: "hub_lit",
    Tripped: "tripped",
    PropsBroken: "prop_break",
    RockHit: "rock_hit",
}


@system(clock=Clock.RAW)
def hear_ship(tick: Tick) -> None:
    world, state = tick.world, tick.world.resource(SoundState)
    for event, name in _SHIP_CUES.items():
        if tick.read(event):
            cue(tick, name)
    for ship, (_, shield) in world.each(Ship, Shield):
        if state.shield_down and shield.charge > 0 and not world.has(ship, Stall):
            cue(tick, "shield_up")
        state.shield_down = shield.charge <= 0
    for _, (_, health) in world.each(Ship, Health):
        is_low = 0 < health.hull < health.maximum * world.resource(Acoustics).low_hull
        if is_low and phase_of(world) is RunPhase.PLAYING:
            cue(tick, "low_hull")


@system(clock=Clock.RAW)
def hear_surroundings(tick: Tick) -> None:
    for event, name in _PLACED_CUES.items():
        for each in tick.read(event):
            cue_at(tick, name, each.x, each.y)
    for done in tick.read(EventCompleted):
        if kind := done.happening.cue:
            cue_at(tick, kind.name.removeprefix("cue."), done.x, done.y)
    for asked in tick.read(Cue):
        cue_at(tick, asked.name.removeprefix("cue."), asked.x, asked.y)


@system(clock=Clock.RAW)
def hum(tick: Tick) -> None:
    world, hums = tick.world, tick.world.resource(Hums)
    for entity, (ship,) in world.each(Ship):
        heat = world.try_get(entity, Heat)
        _hum(tick, hums.engine, ship.throttle, heat.level / STALL_HEAT if heat else 0.0)
    for _, (happening,) in world.each(Happening):
        if happening.inside:
            _hum(tick, hums.charge, 1.0, happening.charge)


def _hum(tick: Tick, kind: Hum, volume: float, gauge: float) -> None:
    tick.audio.loop(
        kind.sound,
        clock=Clock.SIM,
        volume=kind.volume * volume,
        pitch=pitch_of(kind.rise * gauge),
        group=GROUPS[Clock.SIM],
        fade=kind.fade,
    )
