"""The wreck, the fade between sectors, a sector's banner and the victory, all on raw time."""

from collections.abc import Iterable

from components.combat import Health
from components.look import Blast, Palette
from components.run import DeathScreen
from components.run_look import Banner, RunLook, Showing, TimedBlast
from components.screens import RunPhase
from components.sectors import AdvanceScreen, Course, Sector, SectorStarted, VictoryScreen
from components.ship import Ship
from ecs import Clock, Phase, Sprite, Tick, system
from ecs.i18n import tr
from ecs.math import saturate
from ecs.ui import Box, Pen
from systems.geometry import ship_position
from systems.hud.readouts import format_time
from systems.hud.theme import pen_of
from systems.look import layers
from systems.run.difficulty import planet_of, sector_of
from systems.screens import phase_of

BANNER_Y, BANNER_WIDTH, BANNER_PADDING, RULE_WIDTH = 230, 900, 28, 420
LETTERBOX = 112


@system(clock=Clock.RAW)
def hide_wreck(tick: Tick) -> None:
    """It runs after the system that blinks the ship, which shows it again once it is revived."""
    for _, (_, health, sprite) in tick.world.each(Ship, Health, Sprite):
        if health.hull <= 0:
            sprite.opacity = 0.0


@system(clock=Clock.RAW)
def set_off_blasts(tick: Tick) -> None:
    world, look = tick.world, tick.world.resource(RunLook)
    for _, (death, showing) in world.each(DeathScreen, Showing):
        if not death.offered:
            _set_off(tick, look.wreck, showing)
    for _, (_, showing) in world.each(VictoryScreen, Showing):
        _set_off(tick, look.fireworks, showing)


@system(clock=Clock.RAW)
def raise_banner(tick: Tick) -> None:
    banner = tick.world.resource(Banner)
    banner.age += tick.dt
    for started in tick.read(SectorStarted):
        banner.number, banner.age = started.number, 0.0


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_banner(tick: Tick) -> None:
    """A sector that follows a fade out fades in."""
    world = tick.world
    banner, look, palette = world.resource(Banner), world.resource(RunLook), world.resource(Palette)
    if banner.number > 1 and banner.age < look.arrival_time:
        pen_of(tick, layers.CARDS).shade(palette.space, 1 - banner.age / look.arrival_time)
    opacity = saturate(min(banner.age, look.banner_time - banner.age) / look.fade_time)
    if banner.number and opacity and phase_of(world) is RunPhase.PLAYING:
        planet, sector = planet_of(world), world.resource(Sector)
        goal = tr("Survive for {time}", time=format_time(sector.duration))
        if sector.has_boss:
            goal = tr("Destroy the boss")
        above = tr(
            "{planet}  ·  SECTOR {number}", planet=tr(planet.title).upper(), number=banner.number
        )
        _draw_headline(tick, opacity, above, tr(sector_of(world).title), goal, planet.color)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_cinematics(tick: Tick) -> None:
    world = tick.world
    for screen, (showing,) in world.each(Showing):
        palette, pen = world.resource(Palette), pen_of(tick, layers.CARDS)
        shown = saturate(showing.age / world.resource(RunLook).fade_time)
        if world.has(screen, AdvanceScreen):
            pen.shade(palette.space, _share(showing, world.resource(Course).fade_time))
            above = tr("SECTOR {number}", number=world.resource(Sector).number)
            _draw_headline(tick, shown, above, tr("Cleared"), "", planet_of(world).color)
        elif world.has(screen, VictoryScreen):
            _draw_letterbox(pen, shown)
            above, below = tr(planet_of(world).title).upper(), tr("Every sector is clear")
            _draw_headline(tick, shown, above, tr("Victory"), below, palette.streak)
        elif death := world.try_get(screen, DeathScreen):
            _draw_letterbox(pen, 1.0 if death.offered else shown)


def _set_off(tick: Tick, blasts: Iterable[TimedBlast], showing: Showing) -> None:
    """Those whose time has come since the last frame."""
    if ship := ship_position(tick.world):
        for blast in blasts:
            if showing.blasted <= blast.at < showing.age:
                tick.send(Blast(ship.x + blast.x, ship.y + blast.y, blast.radius, blast.color))
    showing.blasted = showing.age


def _share(showing: Showing, seconds: float) -> float:
    return saturate(showing.age / seconds) if seconds else 1.0


def _draw_letterbox(pen: Pen, share: float) -> None:
    (width, height), depth = pen.canvas.size, LETTERBOX * share
    for top in (0, height - depth):
        pen.fill(Box(0, top, width, depth), 0x000000)


def _draw_headline(
    tick: Tick, opacity: float, above: str, title: str, below: str, color: int
) -> None:
    pen, palette = pen_of(tick, layers.CARDS).faded(opacity), tick.world.resource(Palette)
    band = Box((tick.canvas.size[0] - BANNER_WIDTH) / 2, BANNER_Y, BANNER_WIDTH, 0)
    widths = (pen.measure(*line)[0] for line in ((above, 18), (title.upper(), 46), (below, 18)))
    across = max(*widths, RULE_WIDTH) + 2 * BANNER_PADDING
    plate = band.strip(-68, 146 if below else 116, margin=max(band.w - across, 0) / 2)
    pen.fill(plate, palette.panel, opacity=0.6, corner=12)
    pen.paragraph(band.strip(-58, 26), above, color, size=18)
    pen.paragraph(band.strip(-32, 60), title.upper(), palette.text, size=46)
    pen.fill(band.strip(32, 2, margin=(band.w - RULE_WIDTH * opacity) / 2), color)
    if below:
        pen.paragraph(band.strip(42, 26), below, palette.text, size=18)
