"""The sounds of weapons, enemies and bosses."""

import math

from components.areas import Struck
from components.boss_attacks import AttackDue
from components.bosses import BossDefeated, BossEnraged, BossIntro, BossPhase
from components.combat import Hurt
from components.enemies import Killed
from components.enemy_shots import EnemyShot
from components.look import Blast
from components.ship import Ship
from components.sound import Acoustics, SoundState
from components.weapons import Fired
from ecs import Clock, Position, Tick, system
from systems.sound.cues import cue, cue_at

_BOSS_CUES = {
    BossIntro: "boss_intro",
    BossPhase: "boss_phase",
    BossEnraged: "boss_phase",
    BossDefeated: "boss_defeat",
}


@system(clock=Clock.RAW)
def hear_weapons(tick: Tick) -> None:
    for fired in {each.weapon.name: each for each in tick.read(Fired)}.values():
        cue_at(tick, "weapon", fired.x, fired.y, fired.weapon.sound)
    for struck in tick.read(Struck):
        # Beams and cones are heard as they are fired.
        round_ones = (struck.width == 0) & (struck.arc >= math.pi)
        cue_at(tick, "strike", struck.x[round_ones], struck.y[round_ones])
    for blast in tick.read(Blast):
        cue_at(tick, "blast", blast.x, blast.y)


@system(clock=Clock.RAW)
def hear_harm(tick: Tick) -> None:
    acoustics = tick.world.resource(Acoustics)
    for hurt in tick.read(Hurt):
        if hurt.is_hit:
            others = ~tick.world.has_batch(hurt.target, Ship)
            cue_at(tick, "hit", hurt.x[others], hurt.y[others])
    for killed in tick.read(Killed):
        heavy = killed.radius >= acoustics.heavy_radius
        cue_at(tick, "kill", killed.x[~heavy], killed.y[~heavy])
        cue_at(tick, "heavy_kill", killed.x[heavy], killed.y[heavy])
        if len(heavy) >= acoustics.massacre:
            cue_at(tick, "massacre", killed.x, killed.y)


@system(clock=Clock.RAW)
def hear_enemy_fire(tick: Tick) -> None:
    """A shot is new if it is younger than the steps of this frame."""
    state = tick.world.resource(SoundState)
    stepped, state.sim_time = tick.time.fixed_elapsed - state.sim_time, tick.time.fixed_elapsed
    if stepped > 0:
        for batch in tick.batches(EnemyShot, Position):
            if (new := batch[EnemyShot].age < stepped + tick.app.step / 2).any():
                cue_at(tick, "enemy_shot", batch[Position].x[new], batch[Position].y[new])


@system(clock=Clock.RAW)
def hear_bosses(tick: Tick) -> None:
    for event, name in _BOSS_CUES.items():
        if tick.read(event):
            cue(tick, name)
    for attack in tick.read(AttackDue):
        cue_at(tick, "boss_attack", attack.x, attack.y)
