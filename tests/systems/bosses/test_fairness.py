"""A pilot who sees only what is on show, and decides ten times a second, is never touched."""

import math

import numpy as np
import pytest

from components.areas import Strike
from components.boss_attacks import Attack, Hazard
from components.bosses import Boss
from components.combat import Bullet, Health, Invulnerable, Shield
from components.ship import Controls, Engine
from ecs import Collider, Position, Velocity
from tests.systems.bosses.rig import Fight

AHEAD = np.linspace(0.05, 0.9, 18)[:, None, None]
MOVES = np.append(np.exp(1j * np.arange(16) * math.tau / 16), 0)
# Roughly how long the ship takes to come round to a new course.
LAG = 0.2


def points(columns):
    return columns.x + 1j * columns.y


def safest_move(fight):
    world, top_speed = fight.world, fight.world.get(fight.ship, Engine).top_speed
    start, speed = (points(world.get(fight.ship, kind)) for kind in (Position, Velocity))
    wanted = MOVES[:, None] * top_speed
    path = start + wanted * AHEAD + (speed - wanted) * LAG * (1 - np.exp(-AHEAD / LAG))

    shots, zones = world.gather(Bullet, Position, Velocity), world.gather(Hazard, Position)
    gaps = [
        abs(path - points(shots[Position]) - points(shots[Velocity]) * AHEAD) - 4,
        abs(path - points(zones[Position])) - zones[Hazard].radius,
        abs(path - points(fight[Position])) - fight[Collider].radius - 25,
        fight[Boss].fight.radius - abs(path),
    ]
    for _, (strike, at) in world.each(Strike, Position):
        seen = (path - points(at)) * np.exp(-1j * strike.aim)
        beyond = abs(np.angle(seen)) - (0 if strike.width else strike.arc / 2)
        gap = abs(seen) * np.sin(np.minimum(beyond, math.pi / 2)) - strike.width / 2
        gaps.append(np.where(strike.delay - strike.age - 0.3 < AHEAD, gap, 99))
    danger = np.clip(30 - np.concatenate(gaps, axis=2), 0, None) ** 3 / (AHEAD + 0.2)
    straying = abs(abs(path[-1, :, 0] - points(fight[Position])) - 190) + abs(path[-1, :, 0]) / 2
    return MOVES[np.argmin(danger.sum(axis=(0, 2)) + straying)]


def touches(name, share, dodging=True, seconds=14):
    fight = Fight(name, attack_rate=1.3, enemy_speed=1.2)
    fight.world.remove(fight.ship, Invulnerable)
    fight.cut_to(share)
    shield, controls = (fight.world.get(fight.ship, kind) for kind in (Shield, Controls))
    count = 0
    for _ in range(seconds * 10):
        move = safest_move(fight) if dodging else 0j
        controls.x, controls.y = move.real, move.imag
        fight.app.frame(0.1)
        count += shield.charge < shield.maximum
        shield.charge = shield.maximum
    assert fight.world.gather(Attack)[Attack].fired.all()
    assert fight[Health].hull
    return count


@pytest.mark.parametrize(
    ("name", "share"),
    [("boss.warden", 1), ("boss.warden", 0.4)] + [("boss.sovereign", at) for at in (1, 0.5, 0.2)],
)
def test_every_phase_can_be_flown_without_a_scratch(name, share):
    assert touches(name, share, seconds=10) == 0


def test_a_ship_that_sits_still_is_hit():
    assert touches("boss.sovereign", 1, dodging=False, seconds=7) > 0
