"""What a card says."""

from dataclasses import dataclass

from components.rewards import Card, UpgradeDef
from components.weapons import WeaponDef, WeaponLevel
from ecs import Image
from systems.hud.pen import picture_of


@dataclass(frozen=True, slots=True)
class Offer:
    """`effects` are lines with the numbers in them."""

    tag: str
    title: str
    text: str
    effects: list[str]
    icon: Image | None
    color: int


def offer_of(card: Card) -> Offer:
    if card.weapon is not None:
        return _weapon_offer(card.weapon, card.level)
    if card.upgrade is not None:
        return _upgrade_offer(card.upgrade, card.level)
    raise ValueError(f"the card in slot {card.slot} offers neither a weapon nor an upgrade")


def _weapon_offer(weapon: WeaponDef, level: int) -> Offer:
    stats = _stats(weapon.levels[:level][-1])
    if level == 1:
        tag = "NEW WEAPON"
        # One shot that does not pierce goes without saying.
        untold = {"Shots": "1", "Pierce": "0", "Speed": stats["Speed"], "Spread": stats["Spread"]}
        effects = [f"{name} {value}" for name, value in stats.items() if value != untold.get(name)]
    else:
        tag, old = f"WEAPON LEVEL {level}", _stats(weapon.levels[: level - 1][-1])
        effects = [f"{name} {old[name]} » {new}" for name, new in stats.items() if new != old[name]]
    return Offer(tag, weapon.title, weapon.text, effects, picture_of(weapon.bullet), weapon.color)


def _upgrade_offer(upgrade: UpgradeDef, stack: int) -> Offer:
    tag = f"UPGRADE {stack} OF {upgrade.limit}" if upgrade.limit > 1 else "UPGRADE"
    effects = [line for action in upgrade.actions if (line := action.describe())]
    return Offer(tag, upgrade.title, upgrade.text, effects, upgrade.icon, upgrade.color)


def _stats(level: WeaponLevel) -> dict[str, str]:
    return {
        "Damage": f"{level.damage:g}",
        "Shots": str(level.count),
        "Reload": f"{level.period:g}s",
        "Pierce": str(level.pierce),
        "Speed": f"{level.speed:g}",
        "Spread": f"{level.spread:g}°",
    }
