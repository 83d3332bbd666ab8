"""The text on a card."""

import re
from dataclasses import dataclass

from components.card_text import format_number
from components.effects import ArtifactDef
from components.rewards import Card
from components.weapons import Equip
from ecs import Image, World
from ecs.i18n import tr
from systems.rewards.hand import cards_of, open_reward_screen
from systems.rewards.pool import boons
from systems.weapons.offers import describe_equip, icon_of

_FIGURE = re.compile(r"([+-]?\d+(?:[^\w\s]\d+)?(?:\s?%|s\b)?)")


@dataclass(frozen=True, slots=True)
class Offer:
    """`effects` are lines with the numbers in them. `rarity` is empty for a card that has none."""

    tag: str
    title: str
    text: str
    effects: list[str]
    rarity: str
    icon: Image | None
    color: int


def offered(world: World) -> list[Offer]:
    """The cards of the open reward, in slot order. There are none if no reward is open."""
    return [offer_of(world, card) for card in cards_of(world, open_reward_screen(world))]


def offer_of(world: World, card: Card) -> Offer:
    """A card's text, which is valid until the card has been applied."""
    subject, rarity = card.subject, tr(card.rarity.title) if card.rarity else ""
    icon = icon_of(card.weapon) if card.weapon else subject.icon
    effects = _effects(world, card)
    return Offer(
        _tag(card), tr(subject.title), tr(subject.text), effects, rarity, icon, subject.color
    )


def ribbon_of(card: Card) -> str:
    """The line at a card's foot: the weapons that a merge uses up, or else its rarity."""
    if card.weapon and card.source == "merges":
        return " + ".join(tr(part.title) for part in card.weapon.merged_from)
    if card.rarity is None:
        return ""
    rarity, times = tr(card.rarity.title).upper(), format_number(card.potency, 2)
    return rarity if card.potency == 1 else tr("{rarity}  x{times}", rarity=rarity, times=times)


def _tag(card: Card) -> str:
    if card.upgrade and card.upgrade.limit > 1:
        return tr("UPGRADE {level} OF {limit}", level=card.level, limit=card.upgrade.limit)
    return {
        "upgrades": tr("UPGRADE"),
        "new_weapons": tr("NEW WEAPON"),
        "weapon_levels": tr("WEAPON LEVEL {level}", level=card.level),
        "merges": tr("LEGENDARY MERGE"),
        "new_artifacts": tr("NEW ARTIFACT"),
        "artifact_tiers": tr("ARTIFACT TIER {level}", level=card.level),
        "categories": tr("ONE OF THESE"),
    }[card.source]


def _effects(world: World, card: Card) -> list[str]:
    if card.weapon:
        return describe_equip(world, Equip(card.weapon, card.potency))
    if card.artifact:
        return _tier_lines(card.artifact, min(card.level, len(card.artifact.tiers)))
    if card.category:
        return [", ".join(_lines(boon, card.potency)) for boon in boons(world, card.category)]
    return _lines(card, card.potency)


def _tier_lines(artifact: ArtifactDef, tier: int) -> list[str]:
    """Like a weapon's level, a tier shows each figure that it changes as "old » new"."""
    lines = artifact.describe(tier)
    for place, before in enumerate(artifact.describe(tier - 1)[: len(lines)] if tier > 1 else ()):
        old, new = _FIGURE.split(before), _FIGURE.split(lines[place])
        if old[::2] == new[::2]:
            parts = zip(old, new, strict=True)
            lines[place] = "".join(now if was == now else f"{was} » {now}" for was, now in parts)
    return lines


def _lines(card: Card, potency: float) -> list[str]:
    return [line for action in card.actions(potency) if (line := action.describe())]
