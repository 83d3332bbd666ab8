"""The pause menu, and the button that opens it."""

from dataclasses import replace
from functools import partial

from components.look import Palette
from components.menus import Menu, MenuAct, OpenPage, OpenPauseMenu, Page, PauseMenu, QuitGame
from components.run import Abandon, Recover, Restart
from components.screens import Refused, RunPhase
from components.weapons import SetWeaponMode
from ecs import Clock, Phase, Tick, system
from ecs.ui import Box
from systems.hud.theme import pen_of
from systems.look import layers
from systems.menus.hints import hint
from systems.menus.pages import SHARED_PAGES, PageView, Views, draw_page, update_page
from systems.menus.rows import Listing, Row, back_row, dial, link
from systems.menus.selection import consume_press
from systems.screens import phase_of
from systems.weapons.offers import mounted

BUTTON_SIZE, BUTTON_MARGIN = 36, 20
MODES = {False: "Automatic", True: "Manual"}


@system(clock=Clock.RAW, phase=Phase.INPUT, run_while_paused=True)
def run_pause_menu(tick: Tick) -> None:
    pausing, menu = tick.world.resource(PauseMenu), tick.world.resource(Menu)
    refusals, asked = tick.read(Refused), tick.read(OpenPauseMenu)
    if pausing.pause is None or not pausing.is_open:
        if asked or _wants_pause(tick):
            pausing.pause = tick.time.pause()
            menu.trail, menu.rebound = [OpenPage(Page.PAUSE)], None
            tick.send(MenuAct.PAUSE)
        return
    for refusal in refusals:
        if isinstance(refusal.command, SetWeaponMode):
            menu.top.remark = f"{refusal.reason.capitalize()}."
    update_page(tick, _PAGES)
    if not menu.trail or not _can_pause(tick):
        pausing.pause.release()


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_pause_menu(tick: Tick) -> None:
    if tick.world.resource(PauseMenu).is_open:
        draw_page(tick, _PAGES)
    elif _can_pause(tick):
        _draw_button(tick)
    if tick.world.resource(PauseMenu).save_failed and _can_pause(tick):
        box, color = _button(tick), tick.world.resource(Palette).danger
        pen = pen_of(tick, layers.MENU)
        pen.write("Not saved", box.x + box.w, box.y + box.h + 14, color, size=14, anchor="midright")


def _can_pause(tick: Tick) -> bool:
    return phase_of(tick.world) is not RunPhase.RESULTS


def _wants_pause(tick: Tick) -> bool:
    on_button = tick.input.pressed("click") and _button(tick).holds(*tick.input.pointer)
    if not (on_button or tick.input.pressed("pause")) or not _can_pause(tick):
        return False
    return consume_press(tick, "click" if on_button else "pause")


def _button(tick: Tick) -> Box:
    left = tick.canvas.size[0] - BUTTON_MARGIN - BUTTON_SIZE
    return Box(left, BUTTON_MARGIN, BUTTON_SIZE, BUTTON_SIZE)


def _draw_button(tick: Tick) -> None:
    palette, pen, box = tick.world.resource(Palette), pen_of(tick, layers.MENU), _button(tick)
    pen.plate(box)
    color = palette.accent if box.holds(*tick.input.pointer) else palette.faint
    for left in (11, 20):
        pen.fill(Box(box.x + left, box.y + 10, 5, 16), color, corner=1)


def _pause_page(tick: Tick) -> Listing:
    menu, pausing = tick.world.resource(Menu), tick.world.resource(PauseMenu)

    def recover() -> None:
        if phase_of(tick.world) is RunPhase.PLAYING:
            _resume_with(tick, Recover())
        else:
            menu.top.remark = "This works only in flight."

    def give_up(page: Page) -> Row:
        row = _giving_up(tick, page)
        if not pausing.confirms:
            return row
        return replace(row, press=partial(menu.trail.append, OpenPage(page, selected=1)))

    leave = "Save and quit" if pausing.saves else "Quit game"
    rows = [
        Row("Resume", menu.trail.clear, f"{hint(tick, 'pause')} resumes too."),
        link(tick, "Weapon modes", Page.WEAPONS, "Choose which weapons you fire by hand."),
        link(tick, "Settings", Page.SETTINGS),
        Row("Recover from stuck", recover, "Clear the field and heal the ship."),
        give_up(Page.RESTART),
        give_up(Page.END_RUN),
        Row(leave, partial(tick.send, QuitGame())),
    ]
    return Listing("Paused", rows, width=400)


def _giving_up(tick: Tick, page: Page) -> Row:
    if page is Page.RESTART:
        return Row("Restart", partial(tick.send, Restart()), "Give this run up and start another.")
    end = partial(_resume_with, tick, Abandon())
    return Row("End run", end, "Give this run up and see its results.")


def _confirmation_page(tick: Tick) -> Listing:
    """It opens on No, and Yes lies clear of both rows that lead here: a double press is safe."""
    menu = tick.world.resource(Menu)
    row = _giving_up(tick, menu.top.page)
    rows = [
        replace(row, label=f"Yes, {row.label.lower()}"),
        Row("No, keep this run", menu.trail.pop, "A run that is given up cannot be continued."),
    ]
    return Listing(f"{row.label}?", rows, width=400)


def _resume_with(tick: Tick, command: object) -> None:
    tick.scene.command(command)
    tick.world.resource(Menu).trail.clear()


def _weapons_page(tick: Tick) -> Listing:
    def set_mode(slot: int, manual: bool) -> None:
        tick.scene.command(SetWeaponMode(slot, manual))

    note = "A manual weapon shoots while you hold Fire."
    rows = [
        dial(weapon.kind.title, MODES, bool(weapon.manual), partial(set_mode, slot), note)
        for slot, weapon in enumerate(mounted(tick.world))
        if weapon.kind
    ]
    return Listing("Weapon modes", [*rows, back_row(tick)])


_PAGES: Views = {
    Page.PAUSE: PageView(_pause_page),
    Page.WEAPONS: PageView(_weapons_page),
    Page.RESTART: PageView(_confirmation_page),
    Page.END_RUN: PageView(_confirmation_page),
    **SHARED_PAGES,
}
