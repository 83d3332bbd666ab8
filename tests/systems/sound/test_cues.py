import numpy as np
import pytest

from components.combat import Damage, Health, Invulnerable, Shield
from components.enemies import Enemy
from components.experience import GainXp
from components.happenings import EventCompleted, EventStarted, HappeningDef
from components.heat import Cooled, Overheating, Stalled
from components.rewards import Family, QueueReward
from components.run import Run
from components.sound import Cue, CueDef
from components.terrain import HubLit, PropsBroken, RockHit, Tripped
from components.weapons import Weapon, WeaponDef
from components.wheel import QueueWheel, Wheel
from ecs import Position, Prefab
from ecs.sound import Mixer, record
from ecs.sound.filters import CEILING
from ecs.sound.voices import Voice
from tests.rig import ids

HERE = np.zeros(3)


def hurt_ship(listener, amount):
    listener.world.remove(listener.ship, Invulnerable)
    listener.scene.send(Damage(ids(listener.ship), amount))


def test_a_thousand_kills_on_one_step_neither_clip_nor_make_more_work(listener, monkeypatch):
    mixed, add_to = [], Voice.add_to
    monkeypatch.setattr(Voice, "add_to", lambda *args, **kw: mixed.append(add_to(*args, **kw)))
    x, y = np.random.default_rng(0).uniform(150, 300, (2, 1000))
    orb = listener.world.catalog(Prefab)["enemy.orb"]
    listener.scene.send(
        Damage(orb.spawn_batch(listener.world, 1000, Position.columns(x=x, y=y)), 1e6)
    )
    mixer = Mixer()
    first = record(listener.mission.app, 1 / 60, mixer)
    names = [sound.name for sound in mixer.playing]
    assert listener.world.resource(Run).kills == 1000
    assert {"kill", "massacre"} <= set(names)
    assert len(mixed) == len(names) == len(set(names)) <= 8
    heard = np.concatenate([first, record(listener.mission.app, 0.5, mixer)])
    assert 0.2 < np.abs(heard).max() <= CEILING + 1e-6


def test_every_weapon_is_heard_with_a_sound_of_its_own(listener):
    weapons = list(listener.world.catalog(WeaponDef))
    target = listener.world.catalog(Prefab)["enemy.orb"].spawn(listener.world, Position(40, 0))
    listener.world.add(target, Health(1e9))
    for kind in weapons:
        listener.world.spawn(Weapon(kind), parent=listener.ship)
    own = {kind.sound.name for kind in weapons}
    assert len(own) == len(weapons)
    assert own | {"hit"} <= set(listener.names(20))


def test_a_shot_of_an_enemy_is_heard_once(listener):
    listener.world.despawn_batch(listener.world.gather(Weapon).entities)
    listener.world.catalog(Prefab)["enemy.shooter"].spawn(listener.world, Position(180, 0))
    assert any("enemy_shot" in listener.names() for _ in range(300))
    listener.world.despawn_batch(listener.world.gather(Enemy).entities)
    assert "enemy_shot" not in listener.names(20)


def test_the_shield_the_hull_death_and_a_revive(listener):
    for amount, name in (1, "shield_hit"), (1e3, "shield_break"), (1, "hull_hit"):
        hurt_ship(listener, amount)
        assert name in listener.names(10)
    listener.world.get(listener.ship, Shield).quiet = 99
    listener.world.get(listener.ship, Health).hull = 1
    assert sorted(listener.names(10)) == ["low_hull", "shield_up"]
    listener.world.write(ids(listener.ship), Shield, charge=0, quiet=0)
    hurt_ship(listener, 1e3)
    assert {"death", "blast", "revive_offer"} <= set(listener.names(200))
    assert listener.music()[1] == pytest.approx(2 ** (-7 / 12))
    listener.mission.revive()
    assert "revive" in listener.names()


def test_terrain_and_heat(listener):
    for event, name in (
        (EventStarted(0, 0), "event_start"),
        (HubLit(0, 0), "hub_lit"),
        (Tripped(0, 0), "tripped"),
        (PropsBroken(HERE, HERE, HERE.astype(int)), "prop_break"),
        (RockHit(HERE, HERE), "rock_hit"),
        (Overheating(), "overheating"),
        (Stalled(), "stall"),
        (Cooled(), "cooled"),
    ):
        listener.scene.send(event)
        assert listener.names() == [name]


def test_every_event_is_heard_as_it_completes(listener):
    for kind in {each.cue.name: each for each in listener.world.catalog(HappeningDef)}.values():
        listener.scene.send(EventCompleted(kind, 0, 0))
        assert listener.names() == [kind.cue.sound.name]


def test_an_unknown_cue_is_named_once(listener, caplog):
    for _ in range(2):
        listener.scene.send(Cue("cue.gnog", 0, 0))
        assert listener.names() == []
    assert caplog.messages == ["there is no 'cue.gnog', so it is silent"]


def test_a_sound_comes_from_its_side_and_fades_with_distance(listener):
    def heard_from(x):
        listener.scene.send(HubLit(x, 0))
        return [(play.volume, play.pan) for play in listener.plays(5)]

    full = listener.world.catalog(CueDef)["cue.hub_lit"].volume
    assert heard_from(0) == [(full, 0)]
    assert heard_from(-520) == [(full / 2, -0.7)]
    assert heard_from(800) == []


def test_orbs_in_quick_succession_climb_the_scale_and_a_rest_starts_it_again(listener):
    def semitones(frames):
        listener.scene.send(GainXp(1))
        return [round(12 * np.log2(play.pitch)) for play in listener.plays(frames)]

    assert [semitones(wait) for wait in (1, 5, 5, 40, 1)] == [[0], [], [3], [5], [0]]


def test_a_reward_from_its_opening_to_the_pick(listener):
    listener.scene.send(QueueReward(Family.LEVEL_UP))
    opening = listener.names(70)
    assert (opening[0], opening.count("card_lock"), "reel" in opening) == ("level_up", 3, True)
    assert listener.muffled() == {"music", "world"}
    listener.mission.reroll()
    again = listener.names(60)
    assert (again[0], again.count("card_lock")) == ("reroll", 3)
    listener.mission.banish(0)
    assert listener.names() == ["banish"]
    listener.mission.select(0)
    assert "card_take" in listener.names(60)
    assert listener.muffled() == set()


def test_the_wheel_tells_its_result_only_when_it_stops(listener):
    listener.scene.send(QueueWheel())
    assert listener.names(3) == ["wheel_open"]
    listener.mission.spin_wheel()
    *pegs, result = listener.names(300)
    ((_, (wheel,)),) = listener.world.each(Wheel)
    assert set(pegs) == {"wheel_peg"}
    assert result == ("wheel_prize" if wheel.landed[0].is_prize else "wheel_penalty")
