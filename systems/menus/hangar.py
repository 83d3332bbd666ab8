"""The title screen's cards, which show how the chosen ship and planet differ from the others."""

from collections.abc import Iterator

from msgspec import structs

from components.combat import Armour, Health, Shield
from components.look import Palette
from components.menus import Title
from components.run import Launch
from components.run_definition import Knobs
from components.sectors import PlanetDef
from components.ship import Engine, ShipDef
from ecs import Image, Tick, World
from ecs.i18n import N_, number, tr
from ecs.ui import Box, Pen
from systems.hud.readouts import picture_of

PADDING, ICON, LINE, FIRST_LINE = 20, 72, 21, 98
SHIP_STATS = {
    N_("Hull"): (Health, "hull"),
    N_("Shield"): (Shield, "charge"),
    N_("Armour"): (Armour, "amount"),
    N_("Top speed"): (Engine, "top_speed"),
    N_("Thrust"): (Engine, "thrust"),
}
KNOB_TITLES = {
    "enemy_hull": N_("Enemy hull"),
    "enemy_damage": N_("Enemy damage"),
    "enemy_speed": N_("Enemy speed"),
    "enemy_count": N_("Enemy count"),
    "attack_rate": N_("Enemy fire rate"),
    "xp": N_("XP"),
    "duration": N_("Sector time"),
    "terrain": N_("Terrain"),
}


def chosen_ship(world: World) -> ShipDef:
    """Fall back on the default if the ship's mod is switched off."""
    name, ships = world.resource(Title).ship, world.catalog(ShipDef)
    return ships[name] if name is not None and name in ships else world.resource(Launch).ship


def chosen_planet(world: World) -> PlanetDef:
    name, planets = world.resource(Title).planet, world.catalog(PlanetDef)
    return planets[name] if name is not None and name in planets else world.resource(Launch).planet


def changes(knobs: Knobs) -> Iterator[tuple[str, str]]:
    """Each knob that is not 1, as its title and a change such as +50%."""
    for knob, factor in structs.asdict(knobs).items():
        if factor != 1:
            yield tr(KNOB_TITLES[knob]), number(factor - 1, "+.0%")


def draw_ship_card(tick: Tick, pen: Pen, card: Box) -> None:
    palette, ship = tick.world.resource(Palette), chosen_ship(tick.world)
    pen.image(_draw_head(pen, palette, card, ship, palette.accent), picture_of(ship.body))
    for place, (label, (kind, field)) in enumerate(SHIP_STATS.items()):
        value = _stat(ship, kind, field)
        best = max(_stat(each, kind, field) for each in tick.world.catalog(ShipDef))
        line = _draw_line(pen, palette, card, place, tr(label), number(value, "g"))
        bar = Box(line.x + 112, line.center[1] - 3, line.w - 160, 6)
        pen.fill(bar, palette.edge, corner=3)
        if value:
            pen.fill(bar._replace(w=bar.w * value / max(best, value)), palette.accent, corner=3)
    gear = ", ".join([*(tr(w.title) for w in ship.weapons), *(tr(m.title) for m in ship.modules)])
    _draw_line(pen, palette, card, len(SHIP_STATS), tr("Starts with"), gear or tr("Nothing"))
    if rarity := ship.rarity:
        _draw_line(
            pen, palette, card, len(SHIP_STATS) + 1, tr("Rarity"), tr(rarity.title), rarity.color
        )


def draw_planet_card(tick: Tick, pen: Pen, card: Box) -> None:
    palette, planet = tick.world.resource(Palette), chosen_planet(tick.world)
    icon = _draw_head(pen, palette, card, planet, planet.color)
    globe = tick.world.catalog(Image)["title_planet"]
    pen.canvas.sprite(
        globe, *icon.center, tint=planet.color, opacity=pen.opacity, layer=pen.layer, screen=True
    )
    for place, (label, change) in enumerate(_planet_lines(planet)):
        _draw_line(pen, palette, card, place, label, change)


def ship_card_height(world: World) -> int:
    return _height(len(SHIP_STATS) + 1 + bool(chosen_ship(world).rarity))


def planet_card_height(world: World) -> int:
    return _height(len(_planet_lines(chosen_planet(world))))


def _planet_lines(planet: PlanetDef) -> list[tuple[str, str]]:
    return list(changes(planet.knobs)) or [(tr("Enemies and XP"), tr("Standard"))]


def _height(lines: int) -> int:
    return FIRST_LINE + lines * LINE + 12


def _stat(ship: ShipDef, kind: type, field: str) -> float:
    return float(getattr(ship.body.try_get(kind), field, 0))


def _draw_head(pen: Pen, palette: Palette, card: Box, of: ShipDef | PlanetDef, color: int) -> Box:
    """Returns the place for an icon."""
    pen.panel(card)
    words = Box(card.x + PADDING + ICON + 14, card.y + 16, card.w - 2 * PADDING - ICON - 14, 30)
    pen.paragraph(words, tr(of.title), color, size=24, anchor="midleft")
    pen.paragraph(words.strip(32, 50), tr(of.text), palette.faint, size=14, anchor="topleft")
    return Box(card.x + PADDING, card.y + PADDING, ICON, ICON)


def _draw_line(
    pen: Pen,
    palette: Palette,
    card: Box,
    place: int,
    label: str,
    value: str,
    color: int | None = None,
) -> Box:
    line = card.strip(FIRST_LINE + place * LINE, LINE, PADDING)
    used = pen.text(line._replace(w=line.w * 0.7), label, palette.faint, size=14)
    pen.paragraph(line.cut_left(used, 8)[1].inset(0, -3), value, color, size=14, anchor="midright")
    return line
