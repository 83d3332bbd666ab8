"""The title screen."""

import math
from dataclasses import replace
from functools import partial

from components.look import Palette
from components.menus import ContinueRun, MenuLook, QuitGame, StartRun, Title, TitleLook
from components.sectors import PlanetDef, Pressure
from components.ship import ShipDef
from ecs import Clock, Image, Phase, Tick, system
from ecs.i18n import ngettext, tr
from ecs.math import saturate
from ecs.mods import ModsPage, printable
from ecs.ui import Box, Button, Choice, Column, Label, Panel, Pen, Row, Toggle, Widget
from systems.hud.theme import pen_of
from systems.look import layers
from systems.menus import hangar
from systems.menus.hints import hint
from systems.menus.history import history_page
from systems.menus.running import hint_line, link, menu_ui, row, update_menu
from systems.menus.settings import settings_page

STILL, FIRE = "still", "fire"
LOGO_Y, LETTER_GAP, LETTER_BORDER = 98, 30, 28
SIDE, TOP, COLUMN_WIDTH, HINT_HEIGHT = 64, 222, 360, 54
QUESTION_WIDTH = 760


@system(clock=Clock.RAW, phase=Phase.INPUT)
def run_title(tick: Tick) -> None:
    tick.world.resource(Title).age += tick.dt
    update_menu(tick, [_menu(tick)])


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_title(tick: Tick) -> None:
    world, pen, ui = tick.world, pen_of(tick, layers.MENU), menu_ui(tick.world)
    palette, look, title = world.resource(Palette), world.resource(TitleLook), world.resource(Title)
    edge = min(title.attract_age, look.attract_time - title.attract_age)
    if veil := 1 - saturate(edge / look.fade_time):
        pen.shade(palette.space, veil)
    if ui.is_open:
        pen.shade(palette.space, world.resource(MenuLook).shade)
    else:
        _draw_surroundings(tick, pen)
    ui.draw(tick, _menu(tick), pen)


def _draw_surroundings(tick: Tick, pen: Pen) -> None:
    world, (width, height) = tick.world, tick.canvas.size
    palette, look, title = world.resource(Palette), world.resource(TitleLook), world.resource(Title)
    _draw_logo(tick, look, title.age)
    pen.write(tr(look.tagline), width / 2, LOGO_Y + 82, palette.faint, size=18)
    ship = Box(width - SIDE - COLUMN_WIDTH, TOP, COLUMN_WIDTH, hangar.ship_card_height(world))
    hangar.draw_ship_card(tick, pen, ship)
    hangar.draw_planet_card(tick, pen, ship.strip(ship.h + 10, hangar.planet_card_height(world)))
    keys = {action: hint(tick, action) for action in ("up", "down", "confirm")}
    legend = tr("{up} / {down} to move  ·  {confirm} to choose", **keys)
    pen.write(legend, width / 2, height - 26, palette.faint, size=14)
    if notices := [*_skipped_mods(title), *title.notices]:
        _draw_notices(pen, palette, Box(width / 2 - 204, height - 308, 408, 260), notices)


def _menu(tick: Tick) -> Column:
    world, title = tick.world, tick.world.resource(Title)
    ships = {ship.name: tr(ship.title) for ship in world.catalog(ShipDef)}
    planets = {planet.name: tr(planet.title) for planet in world.catalog(PlanetDef)}
    ship, planet = hangar.chosen_ship(world).name, hangar.chosen_planet(world).name
    rows = [
        *_starting_rows(tick, title),
        Choice(tr("Ship"), ship, partial(setattr, title, "ship"), options=ships),
        Choice(tr("Planet"), planet, partial(setattr, title, "planet"), options=planets),
        _challenge_row(tick, title),
        link(world, tr("Run history"), partial(history_page, world)),
        link(world, tr("Settings"), partial(settings_page, tick.app, world)),
        row(tr("Mods"), partial(_open_mods, tick, title)),
        row(tr("Quit"), partial(tick.send, QuitGame())),
    ]
    room = Box(SIDE, TOP, COLUMN_WIDTH, tick.canvas.size[1] - TOP)
    return Column([*rows, replace(hint_line(world), height=HINT_HEIGHT)], at=room)


def _starting_rows(tick: Tick, title: Title) -> list[Widget]:
    start, go_on = partial(tick.send, StartRun()), partial(tick.send, ContinueRun())
    if title.saved_run is None:
        return [row(tr("Play"), start)]
    play = row(tr("Play"), start, tr("A new run. What is saved is kept."))
    if title.saved_count == 1:
        return [row(tr("Continue"), go_on, title.saved_run), play]
    saves = {
        place: tr("{number} of {count}", number=place + 1, count=title.saved_count)
        for place in range(title.saved_count)
    }
    turn, about = partial(setattr, title, "saved_place"), title.saved_run
    choice = Choice(
        tr("Continue"), title.saved_place, turn, options=saves, on_choose=go_on, hint=about
    )
    return [choice, play]


def ask_about_mods(tick: Tick, changes: list[str]) -> None:
    """Say what a saved run would go on without. It opens on Back, so a double press is safe."""
    world, ui = tick.world, menu_ui(tick.world)

    def go_on() -> None:
        ui.close()
        tick.send(ContinueRun(anyway=True))

    def open_mods() -> None:
        ui.close()
        _open_mods(tick, world.resource(Title))

    def question() -> Panel:
        color = world.resource(Palette).streak
        kept = tr("What belongs to a mod stays in the save, and returns when the mod does.")
        buttons = [
            Button(tr("Continue anyway"), go_on),
            Button(tr("Mods"), open_mods),
            Button(tr("Back"), ui.close, autofocus=True),
        ]
        return Panel(
            [Label(printable(change), color=color, size=17) for change in changes],
            tr("THIS RUN HAD OTHER MODS"),
            footer=[Label(kept, size=16), Row(buttons)],
            width=QUESTION_WIDTH,
        )

    ui.open(question)


def _open_mods(tick: Tick, title: Title) -> None:
    if title.content is not None:
        ui, title.mods = menu_ui(tick.world), ModsPage(title.content)
        ui.open(partial(title.mods.panel, ui, pen_of(tick, layers.MENU), ui.close))


def _skipped_mods(title: Title) -> list[str]:
    if not (count := len(title.content.skipped) if title.content else 0):
        return []
    return [
        ngettext(
            "{count} mod was skipped. Open Mods to see why.",
            "{count} mods were skipped. Open Mods to see why.",
            count,
        )
    ]


def _challenge_row(tick: Tick, title: Title) -> Widget:
    if not title.challenge_unlocked:
        return Choice(
            tr("Challenge"),
            False,
            options={False: tr("Locked")},
            hint=tr("Win a run to unlock it."),
        )
    knobs = [" ".join(each) for each in hangar.changes(tick.world.resource(Pressure).challenge)]
    note = "\n".join("  ·  ".join(knobs[first : first + 2]) for first in range(0, len(knobs), 2))
    return Toggle(tr("Challenge"), title.challenge, partial(setattr, title, "challenge"), hint=note)


def _draw_logo(tick: Tick, look: TitleLook, age: float) -> None:
    letters = [tick.world.catalog(Image)[f"logo_{letter}"] for letter in STILL + FIRE]
    widths = [each.pixels.shape[1] / each.density - 2 * LETTER_BORDER for each in letters]
    x = (tick.canvas.size[0] - sum(widths) - LETTER_GAP * (len(letters) - 1)) / 2
    for place, (letter, width) in enumerate(zip(letters, widths, strict=True)):
        burns = place >= len(STILL)
        flicker = look.flicker * burns * math.sin(3 * age + place) ** 2
        opacity = saturate((age - place * look.letter_stagger) / look.fade_time) * (1 - flicker)
        tick.canvas.sprite(
            letter, x + width / 2, LOGO_Y, tint=look.fire if burns else look.still,
            opacity=opacity, layer=layers.MENU, screen=True,
        )  # fmt: skip
        x += width + LETTER_GAP


def _draw_notices(pen: Pen, palette: Palette, box: Box, notices: list[str]) -> None:
    """The plate rises from the foot of `box` as far as the text needs."""
    text = "\n".join(notices)
    spare = max(box.h - 28 - pen.canvas.measure(text, size=15, wrap=box.w - 24)[1], 0)
    box = box.strip(spare, box.h - spare)
    pen.fill(box, palette.panel, corner=10)
    pen.fill(box, palette.streak, width=1, corner=10)
    pen.paragraph(box.grown(-12), text, palette.streak, size=15)
