"""The big moments of a fight, on real time: the arrival, each phase, and the death."""

import math

from components.boss_look import BossLook, BossShow
from components.bosses import (
    Boss,
    BossDefeated,
    BossEnraged,
    BossIntro,
    BossPartDestroyed,
    BossPhase,
    MinionsRouted,
)
from components.look import Blast, Effects, Palette
from components.sectors import SectorStarted
from ecs import Clock, Collider, Position, Restored, Sprite, Tick, World, system
from systems.look.particles import emit


@system(clock=Clock.RAW)
def stage_boss(tick: Tick) -> None:
    world, look = tick.world, tick.world.resource(BossLook)
    show = world.resource(BossShow)
    if tick.read(SectorStarted):
        show.fight = None
    if tick.read(Restored):
        _catch_up(tick.world, show)
    for intro in tick.read(BossIntro):
        show.fight, show.phase, show.since_intro = intro.fight, 1, 0.0
        show.since_phase, show.since_defeat = math.inf, None
    for change in tick.read(BossPhase):
        show.phase, show.since_phase = change.phase, 0.0
        color = change.fight.phase(change.phase).color
        tick.send(Blast(change.x, change.y, look.phase_blast, color))
    for lost in tick.read(BossPartDestroyed):
        tick.send(Blast(lost.x, lost.y, look.part_blast, world.resource(Palette).text))
    for rage in tick.read(BossEnraged):
        tick.send(Blast(rage.x, rage.y, look.phase_blast, world.resource(Palette).danger))
    for defeat in tick.read(BossDefeated):
        show.x, show.y, show.since_defeat = defeat.x, defeat.y, 0.0
    if show.fight is None:
        return
    for _, (_, at, sprite, collider) in world.each(Boss, Position, Sprite, Collider):
        show.x, show.y, show.body, show.radius = at.x, at.y, sprite.image, collider.radius
    show.since_intro += tick.dt
    show.since_phase += tick.dt
    if (before := show.since_defeat) is not None:
        show.since_defeat = before + tick.dt
        _break_up(tick, show, show.fight.phase(show.phase).color, before)
        if show.since_defeat >= look.death_time + look.wave_time:
            show.fight = None


@system(clock=Clock.RAW)
def explode_minions(tick: Tick) -> None:
    for routed in tick.read(MinionsRouted):
        emit(tick, tick.world.resource(Effects).explosion, routed.x, routed.y, color=routed.color)


def _catch_up(world: World, show: BossShow) -> None:
    """After a restore, show the fight's current state without replaying its effects."""
    show.fight, show.since_phase, show.since_defeat = None, math.inf, None
    for _, (boss,) in world.each(Boss):
        show.fight, show.phase, show.since_intro = boss.fight, boss.phase, boss.age


def _break_up(tick: Tick, show: BossShow, color: int, before: float) -> None:
    """Set off the blasts that fall within this frame."""
    look, random = tick.world.resource(BossLook), tick.random("boss death")
    for blast in range(look.death_blasts):
        if before <= blast * look.death_time / look.death_blasts < before + tick.dt:
            across, down = random.uniform(-1, 1, 2) * show.radius
            tick.send(Blast(show.x + across, show.y + down, look.death_blast, color))
    if before < look.death_time <= before + tick.dt:
        tick.send(Blast(show.x, show.y, look.last_blast, color))
