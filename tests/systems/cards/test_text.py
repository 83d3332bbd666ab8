import re

import pytest

from components.actions import Reinforce
from components.card_text import format_number
from components.combat import Health
from components.effects import ArtifactDef
from components.rewards import Card, CardRarityDef, CategoryDef, Family, UpgradeDef
from components.weapons import WeaponDef
from systems.cards.text import offer_of, offered, ribbon_of
from tests.systems.rewards.rig import Rig


@pytest.mark.parametrize(
    ("field", "kind", "name", "level", "tag", "first_line"),
    [
        ("upgrade", UpgradeDef, "damage", 1, "UPGRADE", "+30% damage"),
        ("weapon", WeaponDef, "gun1", 1, "NEW WEAPON", "Damage 15"),
        ("weapon", WeaponDef, "gun0", 2, "WEAPON LEVEL 2", "Damage 10 » 16"),
        ("category", CategoryDef, "category.defence", 1, "ONE OF THESE", "Repair 60 hull"),
    ],
)
def test_a_rare_card_says_its_real_numbers(field, kind, name, level, tag, first_line):
    rig = Rig()
    world = rig.world
    world.get(rig.ship, Health).hull = 10
    rare = world.catalog(CardRarityDef)["card_rarity.rare"]
    offer = offer_of(world, Card(0, level, rarity=rare, **{field: world.catalog(kind)[name]}))
    assert (offer.tag, offer.rarity, offer.effects[0]) == (tag, "Rare", first_line)


@pytest.mark.parametrize(
    ("name", "tier", "lines"),
    [
        ("lance", 1, ["Every 2.5s:", "Beam for 40 damage"]),
        ("lance", 2, ["Every 2.5s:", "Beam for 40 » 70 damage"]),
        ("droid", 2, ["Droid: 14 » 20 damage every 0.5s » 0.4s"]),
        ("droid", 5, ["Droid: 28 » 38 damage every 0.35s » 0.3s"] * 2),
    ],
)
def test_an_artifacts_card_shows_what_its_tier_changes(run, name, tier, lines):
    artifact = run.world.catalog(ArtifactDef)[f"artifact.{name}"]
    offer = offer_of(run.world, Card(0, tier, artifact=artifact))
    tag = f"ARTIFACT TIER {tier}" if tier > 1 else "NEW ARTIFACT"
    assert (offer.tag, offer.rarity, offer.effects) == (tag, "", lines)


def test_a_shell_that_splits_says_into_how_many(run):
    flak = run.world.catalog(WeaponDef)["weapon.flak"]
    assert "Shards 10" in offer_of(run.world, Card(0, 1, weapon=flak)).effects


def test_a_merge_names_the_weapons_that_it_uses_up():
    legend = Rig().world.catalog(WeaponDef)["legend"]
    assert ribbon_of(Card(0, 1, weapon=legend)) == "gun0 + gun1"


def test_a_host_is_told_the_open_cards_in_slot_order():
    rig = Rig()
    assert offered(rig.world) == []
    rig.open(Family.WEAPON_CHEST)
    assert [offer.title for offer in offered(rig.world)] == rig.names


@pytest.mark.parametrize(
    ("number", "text"),
    [(26.25, "26"), (22.5, "23"), (9.96, "10"), (1.875, "1.9"), (0.125, "0.13"), (-0.001, "0")],
)
def test_a_number_is_whole_from_ten_up_and_a_half_goes_up(number, text):
    assert format_number(number) == text


def test_no_card_shows_a_fraction_from_ten_up(run):
    world = run.world
    cards = [Card(0, 1, upgrade=each) for each in world.catalog(UpgradeDef)]
    cards += [Card(0, 1, weapon=each) for each in world.catalog(WeaponDef)]
    cards += [
        Card(0, tier, artifact=each) for each in world.catalog(ArtifactDef) for tier in (2, 4)
    ]
    for card in cards:
        for card.rarity in world.catalog(CardRarityDef):
            assert not re.search(r"\d\d\.\d", " ".join(offer_of(world, card).effects)), card


def test_a_card_gives_the_whole_number_that_it_shows(run):
    shield, epic = run.world.catalog(UpgradeDef)["upgrade.shield"], "card_rarity.epic"
    card = Card(0, 1, upgrade=shield, rarity=run.world.catalog(CardRarityDef)[epic])
    assert offer_of(run.world, card).effects == ["+26 max shield"]
    assert card.actions() == [Reinforce(shield=26)]
