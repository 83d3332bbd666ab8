"""Every cosmetic pool has a cap, and a full one drops its oldest."""

import math

import numpy as np
import pytest

from components.area_look import Afterglow, AreaLook
from components.areas import Struck
from components.look import Burst, Flashes, HitLook, Particles, PoolLook
from components.scenery import LatticeLook, Ripples
from components.shots import Launched
from components.weapon_look import Gunfire, Trail, WeaponLook
from ecs import Clock, Position, Sprite, system
from systems.look import hits, particles
from systems.look.areas import flash_strikes
from systems.look.lattice import spread_ripples
from systems.look.particles import draw_particles, emit
from systems.weapons.look import draw_gunfire, leave_trails, show_strikes
from tests.systems.look.rig import Rig, hurt, killed, stillfire, weapon

OLD, NEW = 0x000001, 0x000002


def tints(rig):
    return np.concatenate([item.tint for item in rig.canvas.items()]).tolist()


@pytest.mark.parametrize("pool", list(stillfire().world.catalog(PoolLook)), ids=lambda it: it.name)
def test_particles(pool):
    @system(clock=Clock.RAW)
    def set_off(tick):
        for color, count in (OLD, 5000), (NEW, 3):
            emit(tick, (Burst(pool=pool, life=1),), np.zeros(count), 0, color=color)

    rig = Rig(set_off, draw_particles)
    rig.run()
    assert tints(rig) == [OLD] * (pool.capacity - 3) + [NEW] * 3


def test_a_massacre_fills_the_pools_and_no_more():
    rig = Rig(particles.explode, hits.spark_hits)
    rig.scene.send(killed(5000))
    rig.scene.send(hurt(*range(1, 5000), hull=3.0))
    rig.run()
    assert {len(pool) / pool.capacity for pool in rig[Particles].pools.values()} == {1}


def test_flashes():
    rig = Rig(hits.flash_hits)
    look = rig[HitLook]
    for targets in [1], range(2, 1000), [1000]:
        rig.scene.send(hurt(*targets, hull=3.0))
        rig.run()
    held = rig[Flashes].entities
    assert (len(held), 1 in held, 1000 in held) == (look.most_flashes, False, True)


def test_ripples():
    rig = Rig(spread_ripples)
    for count, color in (1000, OLD), (1, NEW):
        kills = killed(count)
        kills.color[:] = color
        rig.scene.send(kills)
        rig.run()
    assert rig[Ripples].rows["color"].tolist() == [OLD] * (rig[LatticeLook].most_ripples - 1) + [
        NEW
    ]


def test_the_afterglow_of_strikes():
    rig = Rig(flash_strikes)
    for count, color in (1000, OLD), (1, NEW):
        shape = {"x": 0.0, "y": 0.0, "radius": 9.0, "aim": 0.0, "arc": math.tau, "width": 0.0}
        columns = {name: np.full(count, value) for name, value in shape.items()}
        rig.scene.send(Struck(**columns, color=np.full(count, color)))
        rig.run()
    assert [area.color for area in rig[Afterglow].areas] == [OLD] * (rig[AreaLook].most - 1) + [NEW]


def test_embers():
    rig = Rig(leave_trails, draw_gunfire)
    cap = rig[WeaponLook].most_embers
    for count, color in (2 * cap, OLD), (1, NEW):
        shots = rig.world.spawn_batch(count, Position(), Sprite(last_x=0, last_y=0), Trail(color))
        rig.run()
        rig.world.despawn_batch(shots)
    assert tints(rig) == [OLD] * (cap - 1) + [NEW]


def test_beams():
    rig, held = Rig(show_strikes), []
    for x, count in (1, 1000), (1, 1000), (2, 1):
        rig.scene.send(
            Launched(
                shots=np.empty(0, int),
                carrier=0,
                distance=0.0,
                bullet=weapon("lance").bullet,
                x=x,
                y=0,
                angle=np.zeros(count),
                size=1,
            )
        )
        rig.run()
        held.append([beam.start for beam in rig[Gunfire].beams])
    assert len(held[0]) == len(held[1]) < 100
    assert held[2] == [*held[1][1:], 2]
