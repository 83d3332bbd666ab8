import pytest

from components.combat import Damage, Health, Invulnerable, Shield
from components.heat import Cooled, Heat, Heating, Overheating, Stall, Stalled
from components.ship import Engine
from components.weapons import Fired
from ecs.draw.items import Text
from tests.rig import ids
from tests.systems.terrain.rig import Voyage

HEATING = {"build": 50, "shed": 30, "vent": 60, "speed_bonus": 0.5, "cool": 40, "warning": 80}


def heated(content, *systems, **options):
    voyage = Voyage(content, "fly_ship", "build_heat", *systems, **options)
    voyage.tune(Heating, **HEATING)
    return voyage


def test_thrust_builds_heat_which_adds_speed_and_coasting_sheds_it(stillfire):
    voyage = heated(stillfire)
    voyage.steer(1 + 0j)
    voyage.frames(60)
    assert voyage.get(Heat).level == pytest.approx(50)
    assert voyage.speed() == pytest.approx(1.25 * voyage.get(Engine).top_speed, rel=0.01)
    voyage.steer(0j)
    voyage.frames(60)
    assert voyage.get(Heat).level == pytest.approx(20)
    voyage.frames(60)
    assert voyage.get(Heat) == Heat(0, boost=1)


def test_at_100_the_engine_stalls_until_it_is_cool(stillfire):
    voyage = heated(stillfire, hears=[Overheating, Stalled, Cooled])
    voyage.steer(1 + 0j)
    for frames, counts in (95, [0, 0, 0]), (24, [1, 0, 0]), (2, [1, 1, 0]), (58, [1, 1, 0]):
        voyage.frames(frames)
        assert [len(events) for events in voyage.heard.values()] == counts
    assert voyage.speed() < 30
    voyage.frames(30)
    assert len(voyage.heard[Cooled]) == 1
    assert voyage.speed() > voyage.get(Engine).top_speed


def test_a_stall_takes_the_shield_and_the_weapons_and_gives_them_back(stillfire):
    arms = "equip_weapons", "fire_weapons", "apply_damage"
    voyage = heated(stillfire, *arms, weapons=None, hears=[Fired])
    world, shield = voyage.world, voyage.get(Shield).charge
    world.remove(voyage.ship, Invulnerable)
    voyage.spawn("enemy.orb", 100 + 0j)
    voyage.get(Heat).level = 100
    world.add(voyage.ship, Stall())
    voyage.scene.send(Damage(ids(voyage.ship), 10))
    voyage.frames(58)
    assert not voyage.heard[Fired]
    voyage.frames(30)
    voyage.scene.send(Damage(ids(voyage.ship), 7))
    voyage.frames()
    assert voyage.heard[Fired]
    assert voyage.get(Health).hull == voyage.get(Health).maximum - 10
    assert voyage.get(Shield).charge == shield - 7


def test_the_autopilot_runs_warm_at_full_speed_but_never_stalls(stillfire):
    voyage = heated(stillfire, "fly_autopilot", "ease_off", autopilot=True, hears=[Stalled])
    voyage.spawn("pickup.weapon_chest", 300 + 0j)
    voyage.frames(300)
    assert not voyage.heard[Stalled]
    assert voyage.get(Heat).level > 60
    assert voyage.speed() > voyage.get(Engine).top_speed


@pytest.mark.parametrize(
    ("level", "parts", "words"),
    [(40, [], {"+20%"}), (90, [], {"HOT"}), (90, [Stall], {"STALL", "SHIELD DOWN"})],
)
def test_the_gauge_says_how_things_stand(stillfire, level, parts, words):
    voyage = heated(stillfire, "track_vitals", "draw_hull_warning", "draw_heat", picture=True)
    voyage.get(Heat).level = level
    for part in parts:
        voyage.world.add(voyage.ship, part())
    voyage.frames()
    shown = {item.text for item in voyage.app.canvas.items() if isinstance(item, Text)}
    assert shown == {"HEAT", *words}
