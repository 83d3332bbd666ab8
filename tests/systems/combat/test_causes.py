import numpy as np
import pytest

from components.combat import Bullet, Damage, Health, Immortal, Invulnerable, Shield
from components.effect_rules import Triggered
from components.enemies import Summon
from components.results import GameOver
from components.run import DeclineRevive
from components.terrain_hazards import Vent
from components.weapons import WeaponDef
from ecs import Position, Prefab
from hitstop.saved_run import SavedRun
from systems.combat.causes import causes_of, title_of
from systems.run.results import results_so_far
from tests.hitstop.shortcuts import write_run
from tests.rig import ids
from tests.systems.bosses.rig import Fight
from tests.systems.run.rig import Flight, content


def combat(flight):
    return results_so_far(flight.world).combat


def exposed(**definition):
    flight = Flight(**definition)
    flight.world.remove(flight.ship, Invulnerable)
    return flight


def summon(flight, name, x):
    flight.scene.send(Summon(flight.world.catalog(Prefab)[name], x, 0))


def test_damage_by_weapon_leaves_out_overkill_which_the_last_hits_share():
    flight = Flight(weapons=())
    weak, strong = (flight.world.spawn(Position(500, 0), Health(hull)) for hull in (20, 500))
    causes = ["weapon.pulse", "weapon.lance", "weapon.lance"]
    flight.scene.send(Damage(ids(weak, weak, strong), [10, 30, 7], cause=causes))
    flight.scene.send(Damage(weak, 1000, cause="weapon.flak"))
    flight.scene.send(Damage(strong, 6))
    flight.run()
    ranked = [("weapon.lance", 22), ("", 6), ("weapon.pulse", 5)]
    assert list(combat(flight).damage_by_weapon.items()) == ranked
    assert combat(flight).damage_dealt == 33


def test_every_kind_of_shot_is_counted_for_its_weapon():
    names = [each.name for each in Flight().world.catalog(WeaponDef)]
    for start in range(0, len(names), 4):
        flight = Flight(weapons=tuple(names[start : start + 4]))
        flight.world.add(flight.ship, Immortal())
        orb = flight.world.catalog(Prefab)["enemy.orb"]
        for x in (55, 75):
            orb.spawn(flight.world, Position(x, 0), Health(1e9))
        flight.run(1.5, fps=10)
        assert combat(flight).damage_by_weapon.keys() == {*names[start : start + 4]}


@pytest.mark.parametrize(
    ("name", "distance"),
    [
        ("enemy.orb", 15),
        ("enemy.shooter", 60),
        ("enemy.brute", 60),
        ("enemy.sniper", 200),
        ("enemy.mortar", 200),
        ("enemy.field", 50),
    ],
)
def test_every_kind_of_attack_is_counted_for_its_enemy(name, distance):
    flight = exposed(weapons=())
    summon(flight, name, distance)
    flight.run(2.5, fps=10)
    assert [*combat(flight).damage_by_enemy] == [name]


def test_a_bosss_attacks_are_counted_for_the_boss():
    fight = Fight("boss.warden", keep=["keep_tally"])
    fight.run(6, frame=0.1)
    assert [*combat(fight).damage_by_enemy] == ["boss.warden"]


def test_a_vent_is_named_for_what_it_does_to_the_ship():
    flight = exposed(weapons=())
    vent = flight.world.catalog(Prefab)["feature.vent"].spawn(flight.world, Position())
    flight.world.write([vent], Vent, phase=0.9999, warning=0)
    flight.run(0.1)
    assert combat(flight).damage_by_enemy == {"feature.vent": 10}


def test_an_artifact_is_counted_under_its_own_name():
    flight = Flight(weapons=(), artifacts=("artifact.halo",))
    summon(flight, "enemy.mortar", 100)
    flight.run()
    flight.scene.send(Triggered("trigger.level_up", flight.ship, 0, 0))
    flight.run(0.1)
    assert combat(flight).damage_by_weapon == {"artifact.halo": 40}


def test_the_cause_of_death_is_what_took_the_last_of_the_hull():
    flight = exposed(weapons=())
    flight[Shield].charge = 0
    for cause, amount in ("enemy.brute", 99), ("enemy.orb", 5), ("enemy.sniper", 50):
        flight.scene.send(Damage(flight.ship, amount, cause=cause))
    flight.run()
    assert results_so_far(flight.world).cause_of_death == ""  # it may yet be revived
    flight.get_offer()
    flight.do(DeclineRevive())
    (over,) = flight.heard[GameOver]
    assert over.results.cause_of_death == "enemy.orb"
    assert over.results.combat.damage_by_enemy == {"enemy.brute": 99, "enemy.orb": 1}


def test_a_shot_keeps_its_cause_through_a_save(tmp_path):
    flight = Flight()
    summon(flight, "enemy.mortar", 200)
    flight.run(0.1)
    write_run(flight.scene, tmp_path / "run.save", "token")
    scene, _ = SavedRun.read(tmp_path / "run.save").resume(content())
    assert causes_of(scene.world, scene.world.gather(Bullet).entities).tolist() == ["weapon.pulse"]
    assert scene.world.digest() == flight.world.digest()


def test_each_cause_has_a_title():
    names = "weapon.pulse", "status.burn", "enemy.field", "boss.warden", "enemy.gone_mod"
    world = Flight().world
    titles = ["Pulse Cannon", "Burn", "Force Field", "The Warden", "Gone Mod"]
    assert [title_of(world, name) for name in names] == titles


@pytest.mark.parametrize("cause", [None, 3, ["one"], np.zeros(2)])
def test_a_cause_that_is_no_name_is_refused(cause):
    with pytest.raises(TypeError, match=r"Damage\.cause"):
        Damage([1, 2], 5, cause=cause)
