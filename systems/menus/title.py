"""The title screen."""

import math
from dataclasses import replace
from functools import partial

from components.look import Palette
from components.menus import ContinueRun, Menu, Page, QuitGame, StartRun, Title, TitleLook
from components.sectors import PlanetDef, Pressure
from components.ship import ShipDef
from ecs import Clock, Image, Phase, Tick, system
from ecs.math import saturate
from ecs.ui import Box, Pen
from systems.hud.theme import pen_of
from systems.look import layers
from systems.menus import hangar
from systems.menus.hints import hint
from systems.menus.history import draw_history, history_page
from systems.menus.pages import SHARED_PAGES, PageView, Views, draw_page, update_page
from systems.menus.rows import (
    ON_OFF,
    ROW_PITCH,
    Row,
    dial,
    draw_note,
    draw_rows,
    link,
    update_rows,
)

STILL, FIRE = "still", "fire"
LOGO_Y, LETTER_GAP, LETTER_BORDER = 98, 30, 28
SIDE, TOP, COLUMN_WIDTH = 64, 222, 360

_PAGES: Views = {Page.HISTORY: PageView(history_page, draw_history), **SHARED_PAGES}


@system(clock=Clock.RAW, phase=Phase.INPUT)
def run_title(tick: Tick) -> None:
    tick.world.resource(Title).age += tick.dt
    if tick.world.resource(Menu).top.page is Page.TITLE:
        rows = _rows(tick)
        update_rows(tick, rows, _boxes(len(rows)))
    else:
        update_page(tick, _PAGES)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_title(tick: Tick) -> None:
    world, pen = tick.world, pen_of(tick, layers.MENU)
    palette, look, title = world.resource(Palette), world.resource(TitleLook), world.resource(Title)
    edge = min(title.attract_age, look.attract_time - title.attract_age)
    if veil := 1 - saturate(edge / look.fade_time):
        pen.shade(palette.space, veil)
    page, (width, height) = world.resource(Menu).top, tick.canvas.size
    if page.page is not Page.TITLE:
        draw_page(tick, _PAGES)
        return
    _draw_logo(tick, look, title.age)
    pen.write(look.tagline, width / 2, LOGO_Y + 82, palette.faint, size=18)
    rows = _rows(tick)
    boxes = _boxes(len(rows))
    draw_rows(pen, palette, page, rows, boxes)
    draw_note(pen, palette, page, rows, boxes[-1].strip(ROW_PITCH + 4, 60))
    ship = Box(width - SIDE - COLUMN_WIDTH, TOP, COLUMN_WIDTH, hangar.ship_card_height())
    hangar.draw_ship_card(tick, pen, ship)
    hangar.draw_planet_card(tick, pen, ship.strip(ship.h + 10, hangar.planet_card_height(world)))
    keys = (
        f"{hint(tick, 'up')} / {hint(tick, 'down')} to move  ·  {hint(tick, 'confirm')} to choose"
    )
    pen.write(keys, width / 2, height - 26, palette.faint, size=14)
    if title.notices:
        _draw_notices(pen, palette, Box(width / 2 - 204, height - 308, 408, 260), title.notices)


def _rows(tick: Tick) -> list[Row]:
    world, title = tick.world, tick.world.resource(Title)
    ships = {ship.name: ship.title for ship in world.catalog(ShipDef)}
    planets = {planet.name: planet.title for planet in world.catalog(PlanetDef)}
    ship, planet = hangar.chosen_ship(world).name, hangar.chosen_planet(world).name
    return [
        *_starting_rows(tick, title),
        dial("Ship", ships, ship, partial(setattr, title, "ship"), ""),
        dial("Planet", planets, planet, partial(setattr, title, "planet"), ""),
        _challenge_row(tick, title),
        link(tick, "Run history", Page.HISTORY),
        link(tick, "Settings", Page.SETTINGS),
        Row("Quit", partial(tick.send, QuitGame())),
    ]


def _starting_rows(tick: Tick, title: Title) -> list[Row]:
    start = partial(tick.send, StartRun())
    if title.saved_run is None:
        return [Row("Play", start)]

    def turn(step: int) -> None:
        title.saved_place = (title.saved_place + step) % title.saved_count

    go_on = Row("Continue", partial(tick.send, ContinueRun()), title.saved_run)
    if title.saved_count > 1:
        go_on = replace(go_on, turn=turn, value=f"{title.saved_place + 1} of {title.saved_count}")
    return [go_on, Row("Play", start, "A new run. What is saved is kept.")]


def _challenge_row(tick: Tick, title: Title) -> Row:
    if not title.challenge_unlocked:
        return Row("Challenge", lambda: None, "Win a run to unlock it.", cells=["Locked"])
    knobs = [" ".join(each) for each in hangar.changes(tick.world.resource(Pressure).challenge)]
    note = "\n".join("  ·  ".join(knobs[first : first + 2]) for first in range(0, len(knobs), 2))
    return dial("Challenge", ON_OFF, title.challenge, partial(setattr, title, "challenge"), note)


def _boxes(count: int) -> list[Box]:
    return [Box(SIDE, TOP + row * ROW_PITCH, COLUMN_WIDTH, ROW_PITCH - 6) for row in range(count)]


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
