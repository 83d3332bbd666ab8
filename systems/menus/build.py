"""The ship's build, beside the pause menu: its stats, gear, upgrades and merge recipes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from components.combat import Armour, Health, Shield
from components.look import Palette
from components.rewards import Rewards, UpgradeDef
from components.ship import Ship
from components.stats import StatDef
from components.weapons import WeaponDef
from ecs import Image, World
from ecs.i18n import N_, number, tr
from ecs.ui import Column, Label, Node, Panel, Pen, Row, ScrollList, Space, Widget
from systems.effects.modifiers import stat_value
from systems.hud.gear import artifacts_of
from systems.hud.readouts import format_share
from systems.ship.lookup import ship_stats
from systems.weapons.offers import icon_of, mounted

STAT_TITLES = {
    "damage": N_("Damage"),
    "fire_rate": N_("Fire rate"),
    "speed": N_("Speed"),
    "magnet": N_("Magnet"),
    "xp": N_("XP"),
    "area": N_("Area"),
}
STATS_WIDTH, GAP = 170, 22
ICON, HEAD, TALLEST_ENTRY = 38, 19, 66
TITLE_SIZE, SMALL = 16, 13


@dataclass(eq=False)
class Entry(Widget):
    """An icon, a title with a `rank` at its right, and what it does."""

    icon: Image | None
    label: str
    color: int
    rank: str
    text: str

    def natural_height(self, pen: Pen, width: float) -> float:
        below = pen.measure(self.text, SMALL, width - ICON - pen.gap)[1]
        return min(max(HEAD + below, ICON + 2), TALLEST_ENTRY)

    def draw(self, pen: Pen, node: Node) -> None:
        icon, words = node.box.cut_left(ICON, pen.gap)
        pen.image(icon.strip(0, icon.w), self.icon)
        head, rest = words.cut_top(HEAD)
        used = pen.text(head, self.rank, pen.theme.text, size=SMALL, anchor="midright")
        pen.text(head.cut_right(used, pen.gap)[1], self.label, self.color, size=TITLE_SIZE)
        pen.paragraph(rest, self.text, pen.theme.dim, size=SMALL, anchor="topleft")


def build_panel(world: World) -> Panel:
    def section(title: str, rows: Sequence[Widget]) -> list[Widget]:
        palette = world.resource(Palette)
        none = Label(tr("None yet"), color=palette.faint, size=SMALL)
        return [Label(title, color=palette.accent, size=SMALL), *(rows or [none]), Space(height=4)]

    stats = section(tr("STATS"), list(_stats(world)))
    weapons = section(tr("WEAPONS"), list(_weapons(world)))
    merges = section(tr("MERGE RECIPES"), list(_merges(world)))
    artifacts = section(tr("ARTIFACTS"), list(_artifacts(world)))
    upgrades = section(tr("UPGRADES"), list(_upgrades(world)))
    columns = [
        Column(stats, width=STATS_WIDTH),
        ScrollList([*weapons, *merges], gap=4),
        ScrollList([*upgrades, *artifacts], gap=4),
    ]
    return Panel([Row(columns, gap=GAP, grow=True)])


def _stats(world: World) -> Iterator[Label]:
    for ship, (_, health) in world.each(Ship, Health):
        shield, armour = world.try_get(ship, Shield), world.try_get(ship, Armour)
        yield Label(tr("Hull"), format_share(health.hull, health.maximum), size=TITLE_SIZE)
        if shield:
            yield Label(tr("Shield"), format_share(shield.charge, shield.maximum), size=TITLE_SIZE)
        yield Label(
            tr("Armour"), number(round(armour.amount, 1) if armour else 0, "g"), size=TITLE_SIZE
        )
    stats, palette = ship_stats(world), world.resource(Palette)
    for name, title in STAT_TITLES.items():
        factor = getattr(stats, name)
        color = palette.xp if factor > 1 else palette.hull if factor < 1 else None
        yield Label(tr(title), number(factor, ".0%"), color=color, size=TITLE_SIZE)
    for stat in world.catalog(StatDef):
        title = tr(stat.title)
        yield Label(
            title[:1].upper() + title[1:],
            number(stat_value(world, stat.name), ".0%"),
            size=TITLE_SIZE,
        )


def _weapons(world: World) -> Iterator[Entry]:
    for weapon in mounted(world):
        if kind := weapon.kind:
            rank = tr("Level {level}/{top}", level=weapon.level, top=len(kind.levels))
            yield Entry(icon_of(kind), tr(kind.title), kind.color, rank, tr(kind.text))


def _merges(world: World) -> Iterator[Entry]:
    """Those that the ship has most of come first."""
    levels = {weapon.kind.name: weapon.level for weapon in mounted(world) if weapon.kind}
    merges = [each for each in world.catalog(WeaponDef) if each.merged_from]
    merges.sort(key=lambda kind: sorted(-levels.get(part.name, 0) for part in kind.merged_from))
    for kind in merges:
        if kind.name not in levels:
            parts = (
                f"{tr(part.title)} {levels.get(part.name, 0)}/{len(part.levels)}"
                for part in kind.merged_from
            )
            yield Entry(icon_of(kind), tr(kind.title), kind.color, "", " + ".join(parts))


def _artifacts(world: World) -> Iterator[Entry]:
    for artifact in artifacts_of(world):
        if kind := artifact.kind:
            rank = tr("Tier {tier}/{top}", tier=artifact.tier, top=len(kind.tiers))
            yield Entry(kind.icon, tr(kind.title), kind.color, rank, tr(kind.text))


def _upgrades(world: World) -> Iterator[Entry]:
    catalog = world.catalog(UpgradeDef)
    for name, count in world.resource(Rewards).upgrades.items():
        if name in catalog:  # or else its mod is off
            kind = catalog[name]
            rank = f"{count}/{kind.limit}" if kind.limit else tr("Taken: {count}", count=count)
            yield Entry(kind.icon, tr(kind.title), kind.color, rank, tr(kind.text))
