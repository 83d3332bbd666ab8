"""What the world does to an entity still reaches one that is stopped."""

import pytest

from components.areas import Aura, Strike
from components.combat import Bullet, Contact, Health, Hurt, Shield, Side
from components.enemies import Enemy, Killed
from components.run import Run
from ecs import Collider, Position, TimeScale, Velocity, detect_collisions, move
from systems.combat.areas import land_strikes, pulse_auras
from systems.combat.damage import apply_damage
from systems.combat.hits import land_bullets, ram
from systems.enemies.death import destroy_enemies
from tests.rig import Rig

HOSTILE = {"layer": 0, "hits": Side.ENEMY}
HARMS = {
    "bullet": lambda: (Position(-10, 0), Velocity(600, 0), Collider(1, **HOSTILE), Bullet(30)),
    "ram": lambda: (Position(), Collider(1, **HOSTILE), Contact(30, period=1)),
    "strike": lambda: (Position(), Strike(20, 30, Side.ENEMY)),
    "burn": lambda: (Position(), Aura(20, rate=30, harms=Side.ENEMY, period=1)),
}


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("stopped_by", ["effect", "component"])
def test_a_frozen_target_is_hurt_and_killed(harm, stopped_by):
    systems = detect_collisions, move, land_bullets, ram, land_strikes, pulse_auras
    rig = Rig(*systems, apply_damage, destroy_enemies, resources=[Run()], hears=[Hurt, Killed])
    world, shield = rig.world, Shield(30, regen_delay=0, regen_rate=0, dent_share=0, fill_time=9)
    parts = Position(), Velocity(60, 0), Collider(5, layer=Side.ENEMY), Health(50), shield
    target = world.spawn(Enemy(xp=1), *parts)
    if stopped_by == "effect":
        rig.time.freeze_entity_for(target, 9)
    else:
        world.add(target, TimeScale(0))

    for charge, hull in [(0, 50), (0, 20)]:
        world.spawn(*HARMS[harm]())
        rig.frames(2)
        assert (shield.charge, world.get(target, Health).hull) == (charge, hull)
    world.spawn(*HARMS[harm]())
    rig.frames(2)
    [killed] = rig.heard[Killed]
    assert (killed.enemies.tolist(), killed.x.tolist(), len(rig.heard[Hurt])) == ([target], [0], 3)
