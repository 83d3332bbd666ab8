"""The results that end a run."""

import math

from components.look import Palette
from components.results import Medal, Results, Scoring
from components.run import LeaveRun, Restart, ResultsScreen
from components.run_look import RunLook, Showing
from components.ship import ShipDef
from components.weapons import WeaponDef
from ecs import Clock, Phase, Tick, World, system
from ecs.easing import out_cubic
from ecs.i18n import N_, number, tr
from ecs.ui import Box, Pen
from systems.combat.causes import title_of
from systems.hud.gear import artifacts_of, draw_tile
from systems.hud.readouts import format_time, picture_of
from systems.hud.theme import pen_of
from systems.look import layers
from systems.menus.running import screen_ui
from systems.run.dialogs import buttons, centred, opacity_of
from systems.run.difficulty import planet_of, sector_of
from systems.run.results import medal_for, results_so_far
from systems.weapons.offers import icon_of, mounted

BUTTONS = {N_("Fly again"): Restart(), N_("Title screen"): LeaveRun()}
SECTIONS = {
    "performance": N_("PERFORMANCE"),
    "progression": N_("PROGRESSION"),
    "combat": N_("COMBAT"),
    "economy": N_("ECONOMY"),
    "exploration": N_("EXPLORATION"),
}
PANEL_SIZE, PADDING, GAP = (1120, 700), 36, 12
SECTIONS_TOP, SECTION_HEIGHT, FIRST_ROW, ROW_HEIGHT = 172, 176, 54, 28
DAMAGE_TOP, DAMAGE_HEIGHT, DAMAGE_COLUMNS, DAMAGE_ROWS = 360, 190, 2, 5
GEAR_TOP, GEAR_SIZE = 564, 48
MEDAL_RADIUS, MEDAL_POINTS = 62, 12


@system(clock=Clock.RAW, phase=Phase.INPUT)
def run_results_menu(tick: Tick) -> None:
    for screen, (_, showing) in tick.world.each(ResultsScreen, Showing):
        if opacity_of(tick, showing) == 1:
            row = buttons(centred(tick, PANEL_SIZE), BUTTONS, tick.send)
            screen_ui(tick.world, screen).update(tick, row)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_results(tick: Tick) -> None:
    world = tick.world
    for screen, (_, showing) in world.each(ResultsScreen, Showing):
        look, palette = world.resource(RunLook), world.resource(Palette)
        pen = pen_of(tick, layers.MENU).faded(opacity_of(tick, showing))
        panel = centred(tick, PANEL_SIZE)
        results = results_so_far(world)
        counted = out_cubic(showing.age / look.count_time)
        pen.shade(palette.space, look.shade)
        pen.panel(panel)
        screen_ui(world, screen).draw(tick, buttons(panel, BUTTONS, tick.send), pen)
        _draw_heading(pen, world, panel, results)
        score = round(results.score * counted)
        medal = None if results.recovered else medal_for(score, world.resource(Scoring))
        _draw_medal(pen, palette, panel, score, medal)
        if results.recovered:
            mark = panel.strip(124, 44, PADDING + 2 * MEDAL_RADIUS + 16).cut_right(172)[0]
            words = tr("Recovered from stuck: no medal or unlocks")
            pen.paragraph(mark, words, palette.streak, size=14, anchor="midright")
        _draw_sections(
            pen, palette, panel.strip(SECTIONS_TOP, SECTION_HEIGHT, PADDING), results, counted
        )
        _draw_damage(pen, world, panel.strip(DAMAGE_TOP, DAMAGE_HEIGHT, PADDING), results, counted)
        _draw_gear(pen, world, panel.strip(GEAR_TOP, GEAR_SIZE, PADDING))


def _draw_heading(pen: Pen, world: World, panel: Box, results: Results) -> None:
    palette, planet = world.resource(Palette), planet_of(world)
    ship = world.catalog(ShipDef)[results.ship]
    title, color = {
        "won": (tr("VICTORY"), palette.streak),
        "lost": (tr("SHIP LOST"), palette.hull),
    }.get(results.outcome, (tr("RUN ABANDONED"), palette.faint))
    portrait = Box(panel.x + PADDING, panel.y + 34, 120, 120)
    pen.fill(portrait, planet.color, opacity=0.1, corner=60)
    pen.fill(portrait, planet.color, opacity=0.7, width=2, corner=60)
    pen.image(portrait.grown(-4), picture_of(ship.body))
    words = Box(portrait.x + portrait.w + 28, portrait.y, 580, portrait.h)
    pen.text(words.strip(0, 56), title, color, size=50)
    flight = (
        N_("{ship} over {planet}  ·  Challenge")
        if results.challenge
        else N_("{ship} over {planet}")
    )
    flight = tr(flight, ship=tr(ship.title), planet=tr(planet.title))
    pen.paragraph(words.strip(62, 28), flight, palette.text, size=21, anchor="midleft")
    where = N_("Sector {number}: {sector}  ·  {time}")
    if results.cause_of_death:
        where = N_("Sector {number}: {sector}  ·  {time}  ·  Destroyed by: {cause}")
    where = tr(
        where,
        number=results.sector,
        sector=tr(sector_of(world).title),
        time=format_time(results.seconds),
        cause=title_of(world, results.cause_of_death),
    )
    pen.paragraph(words.strip(92, 24), where, palette.faint, size=17, anchor="midleft")


def _draw_medal(pen: Pen, palette: Palette, panel: Box, score: int, medal: Medal | None) -> None:
    x, y = panel.x + panel.w - PADDING - MEDAL_RADIUS, panel.y + 94
    color = medal.color if medal else palette.faint
    rim = [
        (x + radius * math.sin(turn), y - radius * math.cos(turn))
        for corner, radius in enumerate((MEDAL_RADIUS, MEDAL_RADIUS - 9) * MEDAL_POINTS)
        for turn in (math.pi * corner / MEDAL_POINTS,)
    ]
    for width, opacity in ((0, 0.3 if medal else 0.08), (2, 1.0 if medal else 0.4)):
        pen.canvas.polygon(
            rim,
            color=color,
            opacity=opacity * pen.opacity,
            width=width,
            layer=pen.layer,
            screen=True,
        )
    face = Box(x, y, 0, 0).grown(MEDAL_RADIUS - 16)
    pen.fill(face, palette.panel, corner=face.w / 2)
    pen.fill(face, color, width=2, corner=face.w / 2)
    pen.write(str(score), x, y - 7, palette.text, size=40)
    pen.text(
        face.strip(face.h / 2 + 16, 14, 10), tr("OF 100"), palette.faint, size=12, anchor="center"
    )
    label = Box(x - MEDAL_RADIUS - 186, y - 26, 170, 52)
    pen.paragraph(label.strip(0, 18), tr("MEDAL"), palette.faint, size=13, anchor="midright")
    pen.paragraph(
        label.strip(18, 34),
        tr(medal.title) if medal else tr("None"),
        color,
        size=26,
        anchor="midright",
    )


def _draw_sections(pen: Pen, palette: Palette, area: Box, results: Results, counted: float) -> None:
    sections = _figures(results)
    width = (area.w + GAP) / len(sections) - GAP
    colors = palette.streak, palette.accent, palette.hull, palette.xp, palette.shield
    for place, ((name, figures), color) in enumerate(zip(sections.items(), colors, strict=True)):
        card = area._replace(x=area.x + place * (width + GAP), w=width)
        pen.fill(card, palette.edge, opacity=0.28, corner=10)
        pen.paragraph(
            card.strip(12, 24, margin=14), tr(SECTIONS[name]), color, size=15, anchor="midleft"
        )
        bar = card.strip(42, 5, margin=14)
        pen.fill(bar, palette.edge, corner=2)
        pen.fill(bar._replace(w=bar.w * results.grades.get(name, 0) * counted), color, corner=2)
        for line, (label, value) in enumerate(figures.items()):
            row = card.strip(FIRST_ROW + line * ROW_HEIGHT, ROW_HEIGHT, margin=14)
            used = pen.text(row, value, palette.text, size=17, anchor="midright")
            pen.paragraph(
                row.cut_right(used, 6)[1], label, palette.faint, size=14, anchor="midleft"
            )


def _draw_damage(pen: Pen, world: World, card: Box, results: Results, counted: float) -> None:
    palette, lines = world.resource(Palette), _damage_lines(world, results)
    pen.fill(card, palette.edge, opacity=0.28, corner=10)
    pen.text(card.strip(12, 24, margin=14), tr("DAMAGE BY WEAPON"), palette.hull, size=15)
    if not lines:
        pen.text(card.strip(42, ROW_HEIGHT, margin=14), tr("None dealt"), palette.faint, size=14)
    most, width = max((damage for *_, damage in lines), default=0), card.w / DAMAGE_COLUMNS
    for place, (title, color, damage) in enumerate(lines):
        column, line = divmod(place, DAMAGE_ROWS)
        row = Box(card.x + column * width, card.y + 40 + line * ROW_HEIGHT, width, ROW_HEIGHT)
        label, rest = row.inset(14).cut_left(150, GAP)
        figure, rest = rest.cut_right(64, GAP)
        pen.text(label, title, size=15)
        pen.text(figure, _short(damage), size=17, anchor="midright")
        bar = rest.place(rest.w, 6)
        pen.fill(bar, palette.edge, corner=3)
        pen.fill(bar._replace(w=bar.w * damage / most * counted), color, corner=3)


def _damage_lines(world: World, results: Results) -> list[tuple[str, int, float]]:
    """A title, a colour and the damage. What has no name or no room is summed in the last."""
    palette, weapons = world.resource(Palette), world.catalog(WeaponDef)
    dealt = {name: damage for name, damage in results.combat.damage_by_weapon.items() if damage > 0}
    named = [name for name in dealt if name][: DAMAGE_COLUMNS * DAMAGE_ROWS - 1]
    lines = [
        (
            title_of(world, name),
            weapons[name].color if name in weapons else palette.accent,
            dealt.pop(name),
        )
        for name in named
    ]
    return [*lines, (tr("Other"), palette.faint, math.fsum(dealt.values()))] if dealt else lines


def _figures(results: Results) -> dict[str, dict[str, str]]:
    performance, progression = results.performance, results.progression
    combat, economy, exploration = results.combat, results.economy, results.exploration
    return {
        "performance": {
            tr("Damage / s"): _short(performance.damage_per_second),
            tr("Kills / min"): _short(performance.kills_per_minute),
            tr("Best streak"): _short(performance.best_streak),
            tr("Revives used"): _short(performance.revives_used),
        },
        "progression": {
            tr("Sectors cleared"): f"{progression.sectors_cleared} / {progression.sectors}",
            tr("Level"): _short(progression.level),
            tr("Tier"): _short(progression.tier),
        },
        "combat": {
            tr("Kills"): _short(combat.kills),
            tr("Bosses"): _short(combat.bosses),
            tr("Damage dealt"): _short(combat.damage_dealt),
            tr("Damage taken"): _short(combat.damage_taken),
        },
        "economy": {
            tr("XP earned"): _short(economy.xp),
            tr("Rewards"): _short(economy.rewards),
            tr("Weapons"): _short(economy.weapons),
            tr("Artifacts"): _short(economy.artifacts),
        },
        "exploration": {
            tr("Distance"): _short(exploration.distance),
            tr("Farthest out"): _short(exploration.farthest),
            tr("Pickups"): _short(exploration.pickups),
            tr("Events"): _short(exploration.events),
        },
    }


def _short(value: float) -> str:
    """At most six characters, in English."""
    if value < 99_999.5:
        return number(value, ",.0f")
    # Translators: thousands, millions, billions and trillions.
    for unit in N_("{number}k"), N_("{number}M"), N_("{number}B"), N_("{number}T"):
        value /= 1000
        if value < 999.5:
            return tr(unit, number=number(value, ".1f" if value < 99.95 else ".0f"))
    return tr(unit, number=999) + "+"


def _draw_gear(pen: Pen, world: World, area: Box) -> None:
    """What the ship carried at the end, as much as fits."""
    palette, weapons, artifacts = world.resource(Palette), mounted(world), artifacts_of(world)
    pitch = GEAR_SIZE + 6
    count = min(len(weapons) + len(artifacts), int(area.w // pitch))
    left = area.center[0] - (count * pitch - 6) / 2
    boxes = [area._replace(x=left + place * pitch, w=GEAR_SIZE) for place in range(count)]
    for box in boxes:
        pen.plate(box)
    for weapon, box in zip(weapons, boxes, strict=False):
        if weapon.kind:
            draw_tile(pen, palette, box, icon_of(weapon.kind), weapon.kind.color, weapon.level)
    for artifact, box in zip(artifacts, boxes[len(weapons) :], strict=False):
        if artifact.kind:
            draw_tile(pen, palette, box, artifact.kind.icon, artifact.kind.color, artifact.tier)
