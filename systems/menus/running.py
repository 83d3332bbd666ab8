"""Running Stillfire's menus, and the buttons on the screens of a run."""

from collections.abc import Callable, Sequence

from components.menus import Menus
from ecs import Tick, World
from ecs.i18n import tr
from ecs.ui import UI, Button, Hint, Panel, Row, Widget
from systems.hud.theme import theme_of

_WAYS = {way: way for way in ("up", "down", "left", "right")}
_MENU_ACTIONS = {**_WAYS, "confirm": "confirm", "back": "back", "pause": "back"}
_SCREEN_ACTIONS = {each: each for each in ("left", "right", "confirm", "back")}


def menu_ui(world: World) -> UI:
    """That of the title, the pause menu or the crash screen. Its pages are opened with `open`."""
    menus = world.resource(Menus)
    menus.ui = menus.ui or UI(actions=_MENU_ACTIONS)
    menus.ui.theme = theme_of(world)
    return menus.ui


def screen_ui(world: World, screen: int) -> UI:
    """That of the cards, the wheel or the results. It leaves Esc and Start to pause the game."""
    menus = world.resource(Menus)
    if menus.screen_ui is None or menus.screen != screen:
        menus.screen, menus.screen_ui = screen, UI(actions=_SCREEN_ACTIONS, standard_controls=False)
    menus.screen_ui.theme = theme_of(world)
    return menus.screen_ui


def update_menu(tick: Tick, content: Sequence[Widget]) -> None:
    ui, menus = menu_ui(tick.world), tick.world.resource(Menus)
    if ui.focused and ui.focused.label != menus.remark_at:
        menus.remark = ""
    ui.update(tick, content)


def remark(world: World, text: str) -> None:
    """Answer the row in focus, in place of its hint, until the focus moves."""
    menus, focused = world.resource(Menus), menu_ui(world).focused
    menus.remark, menus.remark_at = text, focused.label if focused else ""


def hint_line(world: World) -> Hint:
    return Hint(world.resource(Menus).remark)


def row(label: str, on_choose: Callable[[], object], hint: str = "") -> Button:
    return Button(label, on_choose, hint=hint, align="left")


def link(world: World, label: str, make: Callable[[], Widget], hint: str = "") -> Button:
    return row(label, lambda: menu_ui(world).open(make), hint)


def page(
    world: World, title: str, rows: Sequence[Widget], *buttons: Widget, width: float = 520
) -> Panel:
    """A panel of rows, above `buttons` and Back."""
    back = Button(tr("Back"), menu_ui(world).close)
    return Panel(rows, title, footer=[Row([*buttons, back]), hint_line(world)], width=width)
