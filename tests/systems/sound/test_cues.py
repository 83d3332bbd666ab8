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


def hurt_ship(ears, amount):
    ears.world.remove(ears.ship, Invulnerable)
    ears.scene.send(Damage(ids(ears.ship), amount))


def test_a_thousand_kills_on_one_step_neither_clip_nor_make_more_work(ears, monkeypatch):
    mixed, add_to = [], Voice.add_to
    monkeypatch.setattr(Voice, "add_to", lambda *args, **kw: mixed.append(add_to(*args, **kw)))
    x, y = np.random.default_rng(0).uniform(150, 300, (2, 1000))
    orb = ears.world.catalog(Prefab)["enemy.orb"]
    ears.scene.send(Damage(orb.spawn_batch(ears.world, 1000, Position.columns(x=x, y=y)), 1e6))
    mixer = Mixer()
    first = record(ears.mission.app, 1 / 60, mixer)
    names = [sound.name for sound in mixer.playing]
    assert ears.world.resource(Run).kills == 1000
    assert {"kill", "massacre"} <= set(names)
    assert len(mixed) == len(names) == len(set(names)) <= 8
    heard = np.concatenate([first, record(ears.mission.app, 0.5, mixer)])
    assert 0.2 < np.abs(heard).max() <= CEILING + 1e-6


def test_every_weapon_is_heard_with_a_sound_of_its_own(ears):
    weapons = list(ears.world.catalog(WeaponDef))
    target = ears.world.catalog(Prefab)["enemy.orb"].spawn(ears.world, Position(40, 0))
    ears.world.add(target, Health(1e9))
    for kind in weapons:
        ears.world.spawn(Weapon(kind), parent=ears.ship)
    own = {kind.sound.name for kind in weapons}
    assert len(own) == len(weapons)
    assert own | {"hit"} <= set(ears.names(20))


def test_a_shot_of_an_enemy_is_heard_once(ears):
    ears.world.despawn_batch(ears.world.gather(Weapon).entities)
    ears.world.catalog(Prefab)["enemy.shooter"].spawn(ears.world, Position(180, 0))
    assert any("enemy_shot" in ears.names() for _ in range(300))
    ears.world.despawn_batch(ears.world.gather(Enemy).entities)
    assert "enemy_shot" not in ears.names(20)


def test_the_shield_the_hull_death_and_a_revive(ears):
    for amount, name in (1, "shield_hit"), (1e3, "shield_break"), (1, "hull_hit"):
        hurt_ship(ears, amount)
        assert name in ears.names(10)
    ears.world.get(ears.ship, Shield).quiet = 99
    ears.world.get(ears.ship, Health).hull = 1
    assert sorted(ears.names(10)) == ["low_hull", "shield_up"]
    ears.world.write(ids(ears.ship), Shield, charge=0, quiet=0)
    hurt_ship(ears, 1e3)
    assert {"death", "blast", "revive_offer"} <= set(ears.names(200))
    assert ears.music()[1] == pytest.approx(2 ** (-7 / 12))
    ears.mission.revive()
    assert "revive" in ears.names()


def test_terrain_and_heat(ears):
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
        ears.scene.send(event)
        assert ears.names() == [name]


def test_every_event_is_heard_as_it_completes(ears):
    for kind in {each.cue.name: each for each in ears.world.catalog(HappeningDef)}.values():
        ears.scene.send(EventCompleted(kind, 0, 0))
        assert ears.names() == [kind.cue.sound.name]


def test_an_unknown_cue_is_named_once(ears, caplog):
    for _ in range(2):
        ears.scene.send(Cue("cue.gnog", 0, 0))
        assert ears.names() == []
    assert caplog.messages == ["there is no 'cue.gnog', so it is silent"]


def test_a_sound_comes_from_its_side_and_fades_with_distance(ears):
    def heard_from(x):
        ears.scene.send(HubLit(x, 0))
        return [(play.volume, play.pan) for play in ears.plays(5)]

    full = ears.world.catalog(CueDef)["cue.hub_lit"].volume
    assert heard_from(0) == [(full, 0)]
    assert heard_from(-520) == [(full / 2, -0.7)]
    assert heard_from(800) == []


def test_orbs_in_quick_succession_climb_the_scale_and_a_rest_starts_it_again(ears):
    def semitones(frames):
        ears.scene.send(GainXp(1))
        return [round(12 * np.log2(play.pitch)) for play in ears.plays(frames)]

    assert [semitones(wait) for wait in (1, 5, 5, 40, 1)] == [[0], [], [3], [5], [0]]


def test_a_reward_from_its_opening_to_the_pick(ears):
    ears.scene.send(QueueReward(Family.LEVEL_UP))
    opening = ears.names(70)
    assert (opening[0], opening.count("card_lock"), "reel" in opening) == ("level_up", 3, True)
    assert ears.muffled() == {"music", "world"}
    ears.mission.reroll()
    again = ears.names(60)
    assert (again[0], again.count("card_lock")) == ("reroll", 3)
    ears.mission.banish(0)
    assert ears.names() == ["banish"]
    ears.mission.select(0)
    assert "card_take" in ears.names(60)
    assert ears.muffled() == set()


def test_the_wheel_tells_its_result_only_when_it_stops(ears):
    ears.scene.send(QueueWheel())
    assert ears.names(3) == ["wheel_open"]
    ears.mission.spin_wheel()
    *pegs, result = ears.names(300)
    ((_, (wheel,)),) = ears.world.each(Wheel)
    assert set(pegs) == {"wheel_peg"}
    assert result == ("wheel_prize" if wheel.landed[0].is_prize else "wheel_penalty")
