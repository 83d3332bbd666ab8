"""The pause menu, and the button that opens it."""

from collections.abc import Callable
from functools import partial

from components.look import Palette
from components.menus import MenuLook, Menus, OpenPauseMenu, Paused, PauseMenu, QuitGame
from components.run import Abandon, LeaveRun, Recover, Restart
from components.screens import Refused, RunPhase
from components.ship import Autopilot
from components.weapons import SetWeaponMode
from ecs import Clock, Phase, Scene, Tick, system
from ecs.i18n import tr
from ecs.ui import Box, Button, Choice, Label, Panel, Row, Space, Widget
from systems.hud.status import TALLY_INSET
from systems.hud.theme import PLATE_WIDTH, pen_of
from systems.look import layers
from systems.menus.build import build_panel
from systems.menus.hints import hint
from systems.menus.running import hint_line, link, menu_ui, page, remark, row, update_menu
from systems.menus.settings import settings_page
from systems.screens import phase_of
from systems.weapons.offers import mounted

BUTTON_SIZE, BUTTON_MARGIN = 36, 20
WIDTH, HEIGHT, MENU_WIDTH = 1200, 580, 340


@system(clock=Clock.RAW, phase=Phase.INPUT, run_while_paused=True)
def run_pause_menu(tick: Tick) -> None:
    world, pausing = tick.world, tick.world.resource(PauseMenu)
    refusals, asked = tick.read(Refused), tick.read(OpenPauseMenu)
    if not pausing.is_open:
        if asked or _wants_pause(tick):
            pausing.pause, world.resource(Menus).remark = tick.time.pause(), ""
            menu_ui(world).reset()
            menu_ui(world).on_back = partial(_resume, tick.scene)
            tick.send(Paused())
        return
    for refusal in refusals:
        if isinstance(refusal.command, SetWeaponMode):
            remark(world, tr("This works only in flight."))
    update_menu(tick, [_pause_page(tick)])
    if not _can_pause(tick):
        _resume(tick.scene)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_pause_menu(tick: Tick) -> None:
    world, pen = tick.world, pen_of(tick, layers.MENU)
    pausing, palette = world.resource(PauseMenu), world.resource(Palette)
    if pausing.is_open:
        pen.shade(palette.space, world.resource(MenuLook).shade)
        menu_ui(world).draw(tick, _pause_page(tick), pen)
    elif _can_pause(tick):
        _draw_button(tick)
    if pausing.save_failed and _can_pause(tick):
        beside_kills = tick.canvas.size[0] - TALLY_INSET - PLATE_WIDTH - 8, _button(tick).center[1]
        pen.write(tr("Not saved"), *beside_kills, palette.danger, size=14, anchor="midright")


def _can_pause(tick: Tick) -> bool:
    return phase_of(tick.world) is not RunPhase.RESULTS


def _wants_pause(tick: Tick) -> bool:
    if not _can_pause(tick):
        return False
    clicked = _button(tick).holds(*tick.input.pointer) and tick.input.consume("click")
    # Nobody is at the controls of a run that plays itself, so it goes on in the background.
    left = tick.input.focus_lost and not any(tick.world.each(Autopilot))
    return tick.input.consume("pause") or clicked or left


def _button(tick: Tick) -> Box:
    left = tick.canvas.size[0] - BUTTON_MARGIN - BUTTON_SIZE
    return Box(left, BUTTON_MARGIN, BUTTON_SIZE, BUTTON_SIZE)


def _draw_button(tick: Tick) -> None:
    palette, pen, box = tick.world.resource(Palette), pen_of(tick, layers.MENU), _button(tick)
    pen.plate(box)
    color = palette.accent if box.holds(*tick.input.pointer) else palette.faint
    for left in (11, 20):
        pen.fill(Box(box.x + left, box.y + 10, 5, 16), color, corner=1)


def _pause_page(tick: Tick) -> Widget:
    scene, world = tick.scene, tick.world
    resumes = tr("{key} resumes too.", key=hint(tick, "pause"))
    recovers = tr("Clear the field and heal the ship. The run then earns no medal or unlock.")
    restart = partial(
        _question, scene, tr("RESTART?"), tr("Yes, restart"), partial(scene.send, Restart())
    )
    end = partial(
        _question, scene, tr("END RUN?"), tr("Yes, end run"), partial(_resume, scene, Abandon())
    )
    rows = [
        row(tr("Resume"), partial(_resume, scene), resumes),
        link(
            world,
            tr("Weapon modes"),
            partial(_weapons_page, scene),
            tr("Choose which you fire by hand."),
        ),
        link(world, tr("Settings"), partial(settings_page, tick.app, world)),
        row(tr("Recover from stuck"), partial(_recover, scene), recovers),
        link(world, tr("Restart"), restart, tr("Give this run up and start another.")),
        link(world, tr("End run"), end, tr("Give this run up and see its results.")),
    ]
    if world.resource(PauseMenu).saves:
        later = tr("Continue on the title screen resumes it.")
        rows.append(row(tr("Save and go to title"), partial(tick.send, LeaveRun()), later))
        rows.append(row(tr("Save and quit"), partial(tick.send, QuitGame()), later))
    else:
        rows.append(row(tr("Quit game"), partial(tick.send, QuitGame())))
    menu = Panel(rows, tr("PAUSED"), footer=[hint_line(world)], width=MENU_WIDTH)
    return Row([menu, build_panel(world)], width=WIDTH, height=HEIGHT, gap=12)


def _resume(scene: Scene, command: object = None) -> None:
    if command:
        scene.command(command)
    if pause := scene.world.resource(PauseMenu).pause:
        pause.release()


def _recover(scene: Scene) -> None:
    if phase_of(scene.world) is RunPhase.PLAYING:
        _resume(scene, Recover())
    else:
        remark(scene.world, tr("This works only in flight."))


def _question(scene: Scene, title: str, yes: str, give_up: Callable[[], object]) -> Panel:
    """It opens on No, and lies clear of the rows that lead here, so a double press is safe."""
    warning = Label(tr("A run that is given up cannot be continued."), size=16, align="center")
    no = Button(tr("No, keep this run"), menu_ui(scene.world).close, autofocus=True)
    return Panel([warning, Space(), Button(yes, give_up), no], title, width=420)


def _weapons_page(scene: Scene) -> Panel:
    def set_mode(slot: int, manual: bool) -> None:
        scene.command(SetWeaponMode(slot, manual))

    modes = {False: tr("Automatic"), True: tr("Manual")}
    note = tr("A manual weapon shoots while you hold Fire.")
    rows = [
        Choice(
            tr(kind.title), bool(weapon.manual), partial(set_mode, slot), options=modes, hint=note
        )
        for slot, weapon in enumerate(mounted(scene.world))
        if (kind := weapon.kind)
    ]
    return page(scene.world, tr("WEAPON MODES"), rows)
