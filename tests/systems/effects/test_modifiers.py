import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.actions import Boost, Harm, Protect, Recharge, Reinforce, Repair
from components.combat import Armour, Health, Invulnerable, Shield
from components.stats import Modifier, Stats
from tests.systems.effects.rig import Rig


def test_boosts_add_up_and_those_for_good_share_one_entity():
    rig = Rig().send(Boost("damage", 0.25), Boost("damage", 0.5), Boost("xp", -0.5))
    assert rig[Stats] == Stats(damage=1.75, xp=0.5)
    assert len(list(rig.world.each(Modifier))) == 2


def test_a_timed_boost_holds_for_exactly_its_steps():
    rig = Rig().send(Boost("speed", 0.5, duration=1), frames=60)
    assert rig[Stats].speed == 1.5
    assert rig.send()[Stats].speed == 1


@settings(max_examples=25)
@given(st.lists(st.tuples(st.floats(-3, 3), st.integers(1, 8)), max_size=8), st.floats(0.3, 3))
def test_boosts_come_off_bit_for_bit_in_any_order(boosts, base):
    rig = Rig()
    rig[Stats].damage = base
    before = rig.send(Boost("damage", 0.1))[Stats].damage
    rig.send(*(Boost("damage", amount, steps / 60) for amount, steps in boosts), frames=9)
    assert rig[Stats].damage == before
    assert rig.send(Boost("damage", -0.1))[Stats].damage == base


def test_a_stat_stops_at_its_limits_and_comes_back_from_them():
    rig = Rig().send(Boost("speed", -5, duration=0.1), Boost("area", 1e6, duration=0.1))
    assert rig[Stats] == Stats(speed=0.2, area=50)
    assert rig.send(frames=6)[Stats] == Stats()


@pytest.mark.parametrize(("charge", "after"), [(20, 35), (0, 0)])
def test_reinforcing_adds_what_it_says_but_mends_no_broken_shield(charge, after):
    rig = Rig()
    rig[Shield].charge = charge
    rig.send(Reinforce(hull=25, shield=15, armour=2))
    assert rig[Health] == Health(65, maximum=125)
    assert (rig[Shield].charge, rig[Shield].maximum, rig[Armour].amount) == (after, 65, 2)


@pytest.mark.parametrize(("amount", "hull", "shield"), [(10, 50, 30), (500, 100, 50)])
def test_mending_stops_at_the_maximum(amount, hull, shield):
    rig = Rig().send(Repair(amount), Recharge(amount))
    assert (rig[Health].hull, rig[Shield].charge) == (hull, shield)


def test_a_wreck_is_not_repaired():
    rig = Rig()
    rig[Health].hull = 0
    assert rig.send(Repair(10), Reinforce(hull=10))[Health].hull == 0


@pytest.mark.parametrize(
    ("harms", "hull", "shield"),
    [
        ([Harm(shield=0.25)], 40, 15),
        ([Harm(hull=0.25)], 30, 0),
        ([Harm(hull=0.5), Harm(hull=0.5)], 10, 0),
        ([Harm(hull=1), Harm(hull=1)], 1, 0),
    ],
)
def test_harm_takes_its_share_past_armour_and_is_never_fatal(harms, hull, shield):
    rig = Rig().send(Reinforce(armour=5)).send(*harms)
    assert (rig[Health].hull, rig[Shield].charge) == (hull, shield)


def test_protection_keeps_the_longer_time():
    assert Rig().send(Protect(3)).send(Protect(1))[Invulnerable].left == 3
