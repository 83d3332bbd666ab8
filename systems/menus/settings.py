"""The pages of settings and of controls. They show whatever the app's `Settings` declare."""

from functools import partial

from components.tutorial import Learnt
from ecs import App, World
from ecs.i18n import tr
from ecs.ui import Button, Panel, Rebind, ScrollList, Settings
from systems.hud.theme import theme_of
from systems.menus.running import menu_ui, page, remark

SETTING_HEIGHT, CONTROL_HEIGHT = 38, 28


def settings_page(app: App, world: World) -> Panel:
    settings, controls = Settings.of(app), partial(_controls_page, app, world)
    buttons = [
        Button(
            tr("Controls"),
            partial(menu_ui(world).open, controls),
            hint=tr("Rebind keys and buttons."),
        )
    ]
    if world.try_resource(Learnt):
        repeat = partial(_repeat_tutorial, settings, world)
        buttons.append(
            Button(tr("Repeat the tutorial"), repeat, hint=tr("See every prompt again."))
        )
    rows = settings.rows(theme_of(world).words)
    for each in rows:
        each.height = SETTING_HEIGHT  # so that the row of languages is in view too
    return page(world, tr("SETTINGS"), rows, *buttons, width=680)


def _repeat_tutorial(settings: Settings, world: World) -> None:
    world.resource(Learnt).lessons.clear()
    settings["tutorial"] = True
    remark(world, tr("Every prompt will be shown again."))


def _controls_page(app: App, world: World) -> Panel:
    keymap = Settings.of(app).keymap

    def reset() -> None:
        keymap.reset()
        remark(world, tr("Every control is back as it came."))

    rows = [Rebind(keymap, action, height=CONTROL_HEIGHT) for action in keymap.titles]
    button = Button(tr("Reset to defaults"), reset, hint=tr("Put every control back as it came."))
    return page(world, tr("CONTROLS"), [ScrollList(rows, gap=4)], button, width=980)
