from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

from components.combat import Health
from components.effects import Artifact, ArtifactDef
from components.rewards import Family, GainRerolls, UpgradeDef
from components.weapons import WeaponDef
from systems.rewards.hand import reward_of
from systems.rewards.pool import deal, pool
from tests.systems.rewards.rig import Rig


def hands(rig, family, count, **changes):
    random, reward = np.random.default_rng(1), replace(reward_of(rig.world, family), **changes)
    return [deal(rig.world, random, reward) for _ in range(count)]


def offered(rig, *sources):
    return {card.subject.name: card.level for card in pool(rig.world, sources)}


def test_rarities_come_by_their_weights():
    cards = [card for hand in hands(Rig(), Family.LEVEL_UP, 500, cards=6) for card in hand]
    counts = Counter(card.potency for card in cards)
    shares = [counts[potency] / len(cards) for potency in (1, 1.25, 1.5, 1.75, 2)]
    assert shares == pytest.approx([0.5, 0.3, 0.15, 0.04, 0.01], abs=0.02)
    assert counts[2]


def test_luck_keeps_the_best_roll():
    cards = [card for hand in hands(Rig(), Family.LEVEL_UP, 200, luck=3) for card in hand]
    assert np.mean([card.potency == 1 for card in cards]) == pytest.approx(0.5**3, abs=0.04)


def test_a_card_with_nothing_to_multiply_has_no_rarity():
    rig = Rig()
    rig.add(rig.world.catalog(UpgradeDef)["damage"], "dice", actions=(GainRerolls(rerolls=1),))
    rig.empty(WeaponDef, UpgradeDef, but=["dice"])
    for family in Family.LEVEL_UP, Family.END_OF_LEVEL:
        assert {card.rarity for card in hands(rig, family, 1)[0]} == {None}


def test_what_is_at_its_limit_or_has_no_slot_is_not_offered():
    rig = Rig()
    rig.add(rig.world.catalog(UpgradeDef)["speed"], "speed", limit=2)
    rig.rewards.upgrades.update(speed=2, damage=7)
    rig.world.get(rig.ship, Health).hull = 10
    rig.equip("gun0", "gun2", "gun3", "gun4")
    relics = rig.world.catalog(ArtifactDef)
    rig.world.spawn(Artifact(relics["relic0"], len(relics["relic0"].tiers)), parent=rig.ship)
    rig.world.spawn(Artifact(relics["relic1"], 2), parent=rig.ship)
    assert offered(rig, "upgrades", "new_weapons") == {"damage": 8, "repair": 1}
    assert offered(rig, "weapon_levels") == {"gun2": 2, "gun3": 2, "gun4": 2}
    assert offered(rig, "artifact_tiers", "new_artifacts") == {
        "relic1": 3,
        "relic2": 1,
        "relic3": 1,
    }
    assert set(offered(rig, "categories")) == {"category.offence", "category.defence"}


@pytest.mark.parametrize("family", [Family.LEVEL_UP, Family.WEAPON_CHEST, Family.FULL_CHEST])
def test_a_merge_that_is_ready_always_comes_first(family):
    rig = Rig()
    rig.equip("gun0", "gun1", "gun1")
    assert {hand[0].subject.name for hand in hands(rig, family, 20)} == {"legend"}


def test_extreme_weights_still_fill_a_hand():
    rig = Rig()
    for name, weight in ("gun1", 1e308), ("gun2", 1e308), ("gun3", 5e-324):
        rig.add(rig.world.catalog(WeaponDef)[name], name, weight=weight)
    rig.empty(WeaponDef, but=["gun1", "gun2", "gun3"])
    (hand,) = hands(rig, Family.WEAPON_CHEST, 1)
    assert hand[2].subject.name == "gun3"


@pytest.mark.parametrize(("missing", "is_dealt"), [(0, False), (0.4, False), (1, True)])
def test_a_repair_is_dealt_only_to_a_damaged_hull(missing, is_dealt):
    rig = Rig()
    rig.world.get(rig.ship, Health).hull -= missing
    names = {card.subject.name for card in pool(rig.world, ["upgrades", "categories"])}
    assert ("repair" in names, "category.defence" in names) == (is_dealt, is_dealt)
    rig.empty(ArtifactDef)
    assert rig.open(Family.END_OF_LEVEL).names == [
        "upgrade.spare_parts" if is_dealt else "upgrade.salvage"
    ]
