import pytest

from components.screens import Refused, RunPhase
from components.ship import Controls, Ship
from components.stats import Stats
from components.weapons import Equip, Fired, SetWeaponMode, Weapon, WeaponDef
from ecs import Position
from hitstop.game import load_content
from systems.screens import open_screen
from systems.weapons.offers import describe_equip, icon_of, mounted, obtainable
from tests.systems.weapons.range import Range, kind, kinds

LEGENDARIES = [each for each in kinds() if each.merged_from]


@pytest.fixture
def rig():
    rig = Range()
    for each in kinds():
        rig.world.catalog(WeaponDef).add(each)
    return rig


def equip(rig, *names, potency=1.0):
    for name in names:
        rig.scene.send(Equip(kind(name), potency))
    rig.frames()


def carried(rig):
    return [
        (weapon.kind.name.removeprefix("weapon."), weapon.level) for weapon in mounted(rig.world)
    ]


def offers(rig):
    return {each.name.removeprefix("weapon."): level for each, level in obtainable(rig.world)}


def tap(rig, control):
    rig.app.input.set_control(control, 1.0)
    rig.app.input.set_control(control, 0.0)
    rig.frames(2)
    return [weapon.manual for weapon in mounted(rig.world)]


def test_every_plain_weapon_has_five_levels_an_icon_and_one_merge():
    plain = [each for each in kinds() if not each.merged_from]
    parts = [part.name for each in LEGENDARIES for part in each.merged_from]
    assert sorted(parts) == sorted(each.name for each in plain)
    assert {len(each.levels) for each in plain} == {5}
    assert len({icon_of(each) for each in kinds()}) == len(kinds()) >= 12


def test_the_slots_are_never_overfilled_nor_the_top_level_passed(rig):
    equip(rig, "pulse", "lance", "torch", "blades", "mortar", *["lance"] * 9)
    assert carried(rig) == [("pulse", 1), ("lance", 5), ("torch", 1), ("blades", 1)]
    assert offers(rig) == {"pulse": 2, "torch": 2, "blades": 2}


def test_a_merge_needs_both_parts_at_the_top_and_frees_a_slot(rig):
    equip(rig, "lance", *["needler"] * 5, "torch", *["pulse"] * 4, "tempest")
    assert "tempest" not in offers(rig)
    assert len(carried(rig)) == 4
    equip(rig, "pulse")
    assert offers(rig)["tempest"] == 1
    equip(rig, "tempest", "tempest", "pulse")
    assert carried(rig) == [("lance", 1), ("tempest", 1), ("torch", 1)]
    assert not offers(rig).keys() & {"pulse", "needler", "tempest"}
    assert offers(rig)["mortar"] == 1


def test_a_card_tells_the_damage_that_is_then_done(rig):
    rig.world.add(rig.ship, Stats(damage=2, fire_rate=1.25))
    assert describe_equip(rig.world, Equip(kind("pulse"), 1.5)) == ["Damage 36", "Reload 0.24s"]
    equip(rig, "pulse", potency=1.5)
    # The level brings 3, doubled, on top of the 18 that was there.
    lines = describe_equip(rig.world, Equip(kind("pulse"), 2))
    assert lines == ["Damage 36 » 48", "Reload 0.24s » 0.21s", "Pierce 0 » 1"]
    equip(rig, "pulse", potency=2)
    target = rig.dummy(60)
    rig.frames(10)
    assert rig.hits(target) == [48]


def test_potency_counts_on_a_level_that_brings_only_more_shots(rig):
    equip(rig, "pulse", "pulse")
    assert describe_equip(rig.world, Equip(kind("pulse"), 2)) == ["Damage 15 » 23", "Shots 1 » 2"]


def test_a_legendary_keeps_the_potency_of_its_parts(rig):
    rig.mount("pulse", 5, bonus=kind("pulse").at(5).damage)
    rig.mount("needler", 5)
    equip(rig, "tempest")
    assert mounted(rig.world)[0].bonus == kind("tempest").at(1).damage / 2


@pytest.mark.parametrize("legendary", LEGENDARIES, ids=lambda each: each.name)
def test_every_step_to_a_legendary_has_a_short_card(rig, legendary):
    for each in [*legendary.merged_from * 5, legendary]:
        lines = describe_equip(rig.world, Equip(each))
        assert 1 <= len(lines) <= 4
        assert max(map(len, lines)) <= 24
        rig.scene.send(Equip(each))
        rig.frames()
    assert [weapon.kind for weapon in mounted(rig.world)] == [legendary]


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ('["weapon.pulse", "weapon.plse"]', "weapon.plse"),
        ('["weapon.pulse", "weapon.pulse"]', "two different weapons"),
        ('["weapon.pulse", "weapon.odd"]', "cycle"),
    ],
)
def test_check_refuses_a_bad_merge(tmp_path, parts, cause):
    (tmp_path / "mod.toml").write_text('id = "odd"\nversion = "1"')
    (tmp_path / "odd.toml").write_text(
        f'[weapon.odd]\nextend = "weapon.tempest"\nmerged_from = {parts}'
    )
    [error] = load_content([tmp_path]).errors
    assert cause in str(error)


def test_a_droid_fires_from_where_it_is_with_the_ships_stats_and_takes_no_slot():
    rig = Range(damage=2)
    droid = rig.world.spawn(Position(1000, 0), parent=rig.ship)
    rig.mount("pulse", parent=droid)
    target = rig.dummy(1000, 60)
    rig.frames(10)
    assert rig.hits(target) == [24]
    assert mounted(rig.world) == []


def test_a_weapon_with_nowhere_to_fire_from_is_idle(rig):
    rig.world.spawn(Weapon(kind("pulse")))
    rig.dummy(60)
    rig.frames(3)
    assert rig.heard[Fired] == []


def test_a_manual_weapon_fires_along_the_nose_only_while_the_trigger_is_held(rig):
    rig.mount("pulse")
    rig.dummy(60)
    rig.world.get(rig.ship, Ship).heading = 2.0
    rig.scene.command(SetWeaponMode(0, manual=True))
    rig.frames(30)
    assert rig.heard[Fired] == []
    rig.world.get(rig.ship, Controls).fire = True
    rig.frames(30)
    assert [fired.angle for fired in rig.heard[Fired]] == [2.0, 2.0]


def test_keys_flip_one_slot_or_all_and_only_in_play(rig):
    equip(rig, "pulse", "lance")
    assert tap(rig, "key:2") == [False, True]
    assert tap(rig, "key:4") == [False, True]
    assert tap(rig, "key:tab") == [False, False]
    assert tap(rig, "key:tab") == [True, True]
    open_screen(rig.world, RunPhase.LEVELUP, "cards")
    assert tap(rig, "key:1") == [True, True]
    assert rig.heard[Refused] == []


@pytest.mark.parametrize(
    ("slot", "phase", "reason"),
    [(1, None, "slot 1"), (-1, None, "slot -1"), (0, RunPhase.DEAD, "not in dead")],
)
def test_a_mode_that_cannot_be_set_is_refused(rig, slot, phase, reason):
    weapon = rig.mount("pulse")
    if phase:
        open_screen(rig.world, phase, "screen")
    rig.scene.command(SetWeaponMode(slot, manual=True))
    rig.frames()
    [refused] = rig.heard[Refused]
    assert reason in refused.reason
    assert not weapon.manual
