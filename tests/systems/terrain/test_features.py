import math

import pytest

from components.combat import Bullet
from components.enemies import Enemy, Killed
from components.experience import XpOrb
from components.heat import Heat
from components.light import Light
from components.pickups import Collected, Pickup
from components.ship import Engine, Ship
from components.spawning import Pacing
from components.terrain import (
    Hub,
    HubLit,
    Incoming,
    InPuddle,
    Prop,
    PropsBroken,
    Puddle,
    Spoke,
    Tailwind,
    Trap,
    Tripped,
)
from components.weapons import Fired
from ecs import Position, Prefab, TimeEffect, Velocity
from ecs.draw.items import Sprites
from tests.systems.terrain.rig import STREAMING, Voyage


def test_a_hub_is_dark_until_the_ship_enters_and_is_lit_once(stillfire):
    systems = *STREAMING, "light_hubs", "spread_hub_light"
    voyage = Voyage(stillfire, *systems, terrain=1, picture=True, hears=[HubLit])
    voyage.frames()
    entity = voyage.world.gather(Hub).entities[0]
    hub, light = voyage.world.get(entity, Hub), voyage.world.get(entity, Light)
    middle = voyage.place(entity)
    voyage.visit(middle + hub.radius + 1)
    assert (hub.lit, light.radius) == (False, 0)
    voyage.visit(middle + hub.radius - 1)
    voyage.frames(60)
    assert hub.lit
    assert light.radius > hub.radius
    assert voyage.heard[HubLit] == [HubLit(middle.real, middle.imag)]


@pytest.mark.parametrize(("lit", "x", "share"), [(True, 200, 0.5), (True, 400, 1), (False, 200, 1)])
def test_fewer_enemies_arrive_near_a_lit_hub(stillfire, lit, x, share):
    arrivals = []
    for calm in (1, 0.5):
        voyage = Voyage(stillfire, "light_hubs", "spawn_enemies")
        voyage.spawn("feature.hub", x + 0j, Hub(100, shelter=300, calm=calm, lit=lit))
        voyage.frames()
        voyage.world.resource(Pacing).arrivals = 0
        voyage.frames(10)
        arrivals.append(voyage.world.resource(Pacing).arrivals)
    assert arrivals[1] / arrivals[0] == pytest.approx(share)


@pytest.mark.parametrize("way", [1, -1])
def test_a_spoke_speeds_the_ship_up_either_way_and_only_while_it_is_on_it(stillfire, way):
    voyage = Voyage(stillfire, "ride_spokes", "fly_ship", "move")
    voyage.spawn("feature.spoke", -500 + 20j, Spoke(width=60, speed=1.5, x=1000))
    voyage.get(Ship).heading = math.acos(way)
    voyage.steer(way + 0j)
    voyage.frames(100)
    assert voyage.speed() == pytest.approx(1.5 * voyage.get(Engine).top_speed, rel=0.01)
    voyage.visit(-11j)
    voyage.frames(80)
    assert voyage.speed() == pytest.approx(voyage.get(Engine).top_speed, rel=0.01)


@pytest.mark.parametrize(("x", "depth"), [(0, 1), (70, 0.5), (200, 0)])
def test_a_puddle_adds_thrust_and_drains_heat_by_its_depth(stillfire, x, depth):
    voyage = Voyage(stillfire, "wade_puddles", "fly_ship", "build_heat")
    voyage.spawn("feature.puddle", x + 0j, Puddle(radius=80, rim=20, thrust=1, cooling=60))
    voyage.get(Heat).level = 50
    voyage.steer(1 + 0j)
    voyage.frames()
    assert voyage.world.resource(InPuddle).depth == pytest.approx(depth)
    assert voyage.speed() == pytest.approx(voyage.get(Engine).thrust / 60 * (1 + depth))
    assert voyage.get(Heat).level == pytest.approx(50 - depth, abs=0.2)


def test_a_trap_queues_its_ring_of_enemies_once(stillfire):
    voyage = Voyage(stillfire, "spring_traps", "land_incoming", "summon_enemies", hears=[Tripped])
    trap = voyage.world.get(voyage.spawn("feature.orb_trap", 100 + 0j), Trap)
    trap.count, trap.delay, trap.distance = 5, 0.5, 150
    voyage.frames(8)
    assert not voyage.heard[Tripped]
    voyage.visit(90 + 0j)
    voyage.frames(20)
    assert (len(voyage.places(Incoming)), len(voyage.places(Enemy))) == (5, 0)
    voyage.frames(50)
    assert abs(voyage.places(Enemy) - 100) == pytest.approx([150] * 5)
    assert not len(voyage.places(Incoming))
    assert voyage.heard[Tripped] == [Tripped(100, 0)]


def test_a_prop_is_never_aimed_at_but_breaks_when_shot_and_is_no_kill(stillfire):
    voyage = Voyage(stillfire, weapons=None, hears=[Fired, Killed, PropsBroken])
    crate = voyage.spawn("feature.crate", 150 + 0j, Prop(xp=7))
    voyage.frames(10)
    assert voyage.world.exists(crate)
    voyage.spawn("bullet.bolt", 130 + 0j, Velocity(900, 0), Bullet(1000))
    voyage.frames(2)
    assert not voyage.world.exists(crate)
    assert voyage.world.gather(XpOrb)[XpOrb].value.tolist() == [7]
    assert [len(events) for events in voyage.heard.values()] == [0, 0, 1]


def test_ramming_breaks_a_crate_which_leaves_its_drop(stillfire):
    voyage = Voyage(stillfire, "ram_props", "apply_damage", "break_props")
    far, near = (voyage.spawn("feature.supply_crate", x + 0j) for x in (40, 20))
    voyage.frames()
    assert (voyage.world.exists(far), voyage.world.exists(near)) == (True, False)
    assert voyage.places(Pickup).tolist() == [20]
    assert not len(voyage.places(XpOrb))


@pytest.mark.parametrize(
    ("kind", "picture"),
    [(Hub, "hub_pylon"), (Spoke, "spoke_track"), (Puddle, "puddle_mote"), (Trap, "incoming_mark")],
)
def test_each_feature_is_drawn_when_the_ship_is_there(stillfire, kind, picture):
    voyage = Voyage(stillfire, terrain=2, picture=True)
    voyage.frames()
    voyage.visit(voyage.places(kind)[0])
    voyage.frames()
    drawn = [item for item in voyage.app.canvas.items() if isinstance(item, Sprites)]
    assert picture in {item.images[index].name for item in drawn for index in item.image}


def test_what_a_trap_queued_arrives_on_the_very_step(stillfire):
    voyage = Voyage(stillfire, "land_incoming", "summon_enemies")
    orb = voyage.world.catalog(Prefab)["enemy.orb"]
    voyage.world.spawn(Incoming(orb, delay=1.6), Position(200, 0))
    voyage.frames(95)
    assert not len(voyage.places(Enemy))
    voyage.frames()
    assert len(voyage.places(Enemy)) == 1


def test_a_ship_that_has_stopped_time_still_meets_all_that_lies_about(stillfire):
    voyage = Voyage(stillfire, god=True, hears=[HubLit, Tripped, PropsBroken, Collected])
    voyage.scene.remove_system("open_reward")
    voyage.world.spawn(TimeEffect(0, exclude=[voyage.ship]))
    for name in "hub", "orb_trap", "crate", "puddle":
        voyage.spawn(f"feature.{name}", 0j)
    voyage.spawn("feature.spoke", -50 + 0j, Spoke(x=100, y=0, width=40, speed=2))
    voyage.spawn("pickup.weapon_chest", 0j)
    voyage.frames(60)
    assert all(voyage.heard.values())
    assert voyage.world.resource(InPuddle).depth > 0
    assert voyage.get(Tailwind).speed > 1
