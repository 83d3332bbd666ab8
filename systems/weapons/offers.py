"""What the ship carries, what it could be given, and what a card says of that."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from components.card_text import format_number, percent
from components.ship import Ship
from components.shots import Splits
from components.stats import Stats
from components.weapons import Arsenal, Equip, Weapon, WeaponDef, WeaponLevel
from ecs import Image, Sprite, World, math
from ecs.i18n import N_, pgettext, tr
from systems.ship.lookup import ship_stats

MOST_LINES = 4
# No shot meets this many enemies, so a card says "all".
_ENDLESS_PIERCE = 1000
_UNSAID = {"shots": "1", "burst": "1", "shards": "0", "pierce": "0"}
# Shown only when nothing else changes.
_MINOR = ("speed", "spread")
_LINES = {
    "damage": N_("Damage {value}"),
    "shots": N_("Shots {value}"),
    "burst": N_("Burst {value}"),
    "shards": N_("Shards {value}"),
    "reload": N_("Reload {value}"),
    "pierce": N_("Pierce {value}"),
    "size": N_("Size {value}"),
    "speed": N_("Speed {value}"),
    "spread": N_("Spread {value}"),
}


class EquipPlan(NamedTuple):
    """What an `Equip` would leave in a slot, and the weapon entities that this `replaces`."""

    kind: WeaponDef
    level: int
    bonus: float
    replaces: list[int]


def slots(world: World) -> dict[int, Weapon]:
    """The ship's weapons by entity, in slot order."""
    children = (child for ship, _ in world.each(Ship) for child in world.children(ship))
    return {child: weapon for child in children if (weapon := world.try_get(child, Weapon))}


def mounted(world: World) -> list[Weapon]:
    """The ship's weapons, in slot order."""
    return list(slots(world).values())


def obtainable(world: World) -> Iterator[tuple[WeaponDef, int]]:
    """Each weapon on offer that `Equip` could give or raise, with the level that it would reach."""
    for kind in world.catalog(WeaponDef):
        if kind.weight > 0 and (fitting := plan_equip(world, Equip(kind))):
            yield kind, fitting.level


def plan_equip(world: World, equip: Equip) -> EquipPlan | None:
    """None for a weapon at its top level, merged away, short of a part, or with no free slot."""
    kind, name, carried = equip.weapon, equip.weapon.name, slots(world)
    if name in world.catalog(WeaponDef):
        kind = world.catalog(WeaponDef)[name]  # it may have been reloaded since
    held = {weapon.kind.name: (entity, weapon) for entity, weapon in carried.items() if weapon.kind}
    extra = equip.potency - 1
    if name in held:
        entity, weapon = held[name]
        if _is_at_top(weapon):
            return None
        brought = _damage_brought(kind.at(weapon.level), kind.at(weapon.level + 1))
        return EquipPlan(kind, weapon.level + 1, weapon.bonus + extra * brought, [entity])
    merged_away = _merged_away(weapon.kind for weapon in carried.values() if weapon.kind)
    if name in merged_away and not equip.outright:
        return None
    if equip.outright or not kind.merged_from:
        has_room = len(carried) < world.resource(Arsenal).slots
        return EquipPlan(kind, 1, extra * kind.at(1).damage, []) if has_room else None
    parts = dict(held[part.name] for part in kind.merged_from if part.name in held)
    if len(parts) < len(kind.merged_from) or not all(map(_is_at_top, parts.values())):
        return None
    inherited = math.fsum(map(_bonus_share, parts.values())) / len(parts)
    return EquipPlan(kind, 1, (extra + inherited) * kind.at(1).damage, sorted(parts))


def describe_equip(world: World, equip: Equip) -> list[str]:
    """Card lines: the numbers of a weapon that is new, or those that a level changes."""
    if (fitting := plan_equip(world, equip)) is None:
        return []
    stats, kind = ship_stats(world), fitting.kind
    new = _figures(kind, fitting.level, fitting.bonus, stats)
    if fitting.level == 1:
        unsaid = _UNSAID | {"size": percent(1)}
        lines = {name: value for name, value in new.items() if value != unsaid.get(name)}
    else:
        weapon = world.get(fitting.replaces[0], Weapon)
        old = _figures(kind, weapon.level, weapon.bonus, stats)
        lines = {name: f"{old[name]} » {now}" for name, now in new.items() if now != old[name]}
    told = [name for name in lines if name not in _MINOR] or list(lines)
    return [tr(_LINES[name], value=lines[name]) for name in told[:MOST_LINES]]


def icon_of(weapon: WeaponDef) -> Image | None:
    """Its own icon, or else the picture of its bullet."""
    sprite = weapon.bullet.try_get(Sprite)
    return weapon.icon or (sprite.image if sprite else None)


def shot_damage(level: WeaponLevel, bonus: float, stats: Stats) -> float:
    return max(level.damage + bonus, 0.0) * stats.damage


def _is_at_top(weapon: Weapon) -> bool:
    return weapon.kind is None or weapon.level >= len(weapon.kind.levels)


def _merged_away(kinds: Iterable[WeaponDef]) -> set[str]:
    parts = [part for kind in kinds for part in kind.merged_from]
    return {part.name for part in parts} | (_merged_away(parts) if parts else set())


def _damage_brought(old: WeaponLevel, new: WeaponLevel) -> float:
    """The part of a shot's damage that a level adds, counting more shots as more damage."""
    shots_kept = (old.count * old.burst) / (new.count * new.burst)
    return max(new.damage - old.damage * shots_kept, 0.0)


def _bonus_share(weapon: Weapon) -> float:
    damage = weapon.kind.at(weapon.level).damage if weapon.kind else 0.0
    return weapon.bonus / damage if damage else 0.0


def _figures(kind: WeaponDef, rank: int, bonus: float, stats: Stats) -> dict[str, str]:
    """The most telling come first."""
    level, splits = kind.at(rank), kind.bullet.try_get(Splits)
    # Translators: as in "Reload never".
    reload = tr("never")
    if stats.fire_rate:
        reload = tr("{seconds}s", seconds=format_number(level.period / stats.fire_rate, 2))
    return {
        "damage": format_number(shot_damage(level, bonus, stats)),
        "shots": str(level.count),
        "burst": str(level.burst),
        "shards": str(splits.count if splits else 0),
        "reload": reload,
        "pierce": pgettext("how many a shot pierces", "all")
        if level.pierce >= _ENDLESS_PIERCE
        else str(level.pierce),
        "size": percent(level.size * stats.area),
        "speed": format_number(level.speed),
        "spread": f"{format_number(level.spread)}°",
    }
