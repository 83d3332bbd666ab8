import pytest

from components.cards import Show, ShowLook
from components.rewards import (
    Banish,
    CardRarityDef,
    CardTaken,
    Family,
    GainRerolls,
    PickCard,
    Reroll,
    RewardShown,
    UpgradeDef,
)
from components.stats import Stats
from components.weapons import Equip, WeaponDef
from systems.rewards.pool import pool
from tests.systems.rewards.rig import Rig


def all_rare():
    rig = Rig()
    rig.empty(CardRarityDef, but=["card_rarity.rare"])
    return rig


def test_rarity_multiplies_an_upgrade():
    rig = all_rare()
    rig.empty(WeaponDef, UpgradeDef, but=["damage"])
    before = rig.open().world.get(rig.ship, Stats).damage
    rig.do(PickCard(0))
    rig.step()
    assert rig.world.get(rig.ship, Stats).damage == pytest.approx(before + 0.3)


def test_rarity_is_a_weapons_potency():
    rig = all_rare()
    equips = rig.listen(Equip)
    name = rig.open(Family.WEAPON_CHEST).names[2]
    rig.do(PickCard(2))
    assert [(equip.weapon.name, equip.potency) for equip in equips] == [(name, 1.5)]


def test_a_category_leads_to_one_of_its_upgrades_at_its_rarity():
    rig = all_rare()
    taken = rig.listen(CardTaken)
    category = rig.open(Family.SHOOTING_STAR).names[1]
    rig.do(PickCard(1))
    (boon,) = (event.card for event in taken)
    assert (boon.upgrade.category.name, boon.potency) == (category, 1.5)
    assert rig.rewards.upgrades == {boon.upgrade.name: 1}


@pytest.mark.parametrize("show", ["upgrade", "merge"])
def test_a_show_holds_the_world_for_its_length_at_any_speed(show):
    rig = Rig()
    if show == "merge":
        rig.equip("gun0", "gun1", "gun1")
    rig.open()
    rig.app.speed = 4
    rig.do(PickCard(0))
    began = rig.time.raw_elapsed
    assert rig.time.active_labels == [f"{show} show"]
    rig.step()
    length = getattr(rig.world.resource(ShowLook), show)
    assert rig.time.raw_elapsed - began == pytest.approx(length, abs=0.02)
    assert (rig.time.effective_scale, list(rig.world.each(Show))) == (4, [])


def test_a_reroll_deals_other_cards_three_times_a_run():
    rig = Rig()
    shown = rig.listen(RewardShown)
    rig.open()
    for left in 2, 1, 0:
        before = rig.names
        rig.do(Reroll())
        assert (len(set(rig.names) - set(before)), rig.rewards.rerolls) == (3, left)
    rig.do(Reroll())
    assert (len(shown), rig.refusals[0].reason) == (4, "no rerolls are left")


def test_a_reroll_of_a_small_pool_deals_what_is_fresh_and_fills_the_hand():
    rig = Rig().open(Family.END_OF_LEVEL)
    before = rig.names
    rig.do(Reroll())
    assert (len(set(rig.names)), len(set(rig.names + before))) == (3, 4)


def test_a_banished_card_is_gone_for_the_run_and_the_rest_close_up():
    rig = Rig().open(Family.WEAPON_CHEST)
    first, second, third = rig.names
    rig.do(Banish(1))
    assert [(card.slot, card.subject.name) for card in rig.cards] == [(0, first), (1, third)]
    assert rig.rewards.banishes == 2
    assert second not in {card.subject.name for card in pool(rig.world, ["new_weapons"])}


def test_rerolls_and_banishes_can_be_gained():
    rig, gain = Rig(), GainRerolls(rerolls=2, banishes=1)
    rig.scene.send(gain)
    rig.step()
    assert (rig.rewards.rerolls, rig.rewards.banishes) == (5, 4)
    assert gain.describe() == "+2 rerolls, +1 banish"


@pytest.mark.parametrize(
    ("family", "before", "command", "reason"),
    [
        (None, [], PickCard(0), "no reward is open"),
        (None, [], Reroll(), "no reward is open"),
        (None, [], Banish(0), "no reward is open"),
        (Family.LEVEL_UP, [], PickCard(3), "there is no card in slot 3; the slots are 0 to 2"),
        (Family.LEVEL_UP, [], Banish(-1), "there is no card in slot -1; the slots are 0 to 2"),
        (Family.LEVEL_UP, [Banish(0)] * 2, Banish(0), "the last card cannot be banished"),
        (Family.LEVEL_UP, [Banish(0), Reroll()] * 3, Banish(0), "no banishes are left"),
        (Family.END_OF_LEVEL, [Banish(0), Reroll()], Reroll(), "there are no other cards to deal"),
        (Family.EVENT, [], Reroll(), "an automatic reward cannot be rerolled"),
    ],
)
def test_a_refused_command_says_why_and_changes_nothing(family, before, command, reason):
    rig = Rig() if family is None else Rig().open(family)
    rig.do(*before)
    rig.time.freeze_for(1)
    digest = rig.world.digest()
    rig.do(command)
    assert [(each.command, each.reason) for each in rig.refusals] == [(command, reason)]
    assert rig.world.digest() == digest
