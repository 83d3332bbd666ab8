"""Menus and dialogs, each a scene of its own."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeAlias

from ecs._util.messages import gettext
from ecs.app import App, Plugin, Scene, Tick, system
from ecs.draw import Anchor
from ecs.schedule import Phase
from ecs.time import Clock
from ecs.ui.box import Box
from ecs.ui.button import Button
from ecs.ui.label import Hint, Label
from ecs.ui.layout import Panel, Row, Space
from ecs.ui.pen import Pen
from ecs.ui.theme import Theme
from ecs.ui.ui import UI, Claim
from ecs.ui.widget import Widget, check_callback, checked, width_of

Action: TypeAlias = Callable[[], object] | Scene | None
"""What a button of a `Menu` does: a function to call, a scene to push, or None to disable it."""
Rows: TypeAlias = Mapping[str, Action] | Sequence[Widget]

_NARROWEST = 13  # times the size of text


class Menu(Scene):
    """A scene with a title and rows: widgets, or a mapping from labels to what each button does.

    That is a function to call, a scene to push, or None for a button that is disabled. For rows
    that change, pass a function that returns them. Going back calls `on_back`, or else chooses
    the button whose function is `app.pop`. With no `theme`, it takes that of a menu below it.
    Its title and the labels of a mapping are translated as they are shown.

    Example:
        ```python
        from ecs import App, Scene
        from ecs.testing import Harness
        from ecs.ui import Menu

        app, level = App(), Scene()
        app.push(Menu("My game", {"Play": lambda: app.replace(level), "Quit": app.quit}))
        Harness(app).choose("Play")
        assert app.scenes == (level,)
        ```
    """

    def __init__(
        self,
        title: str,
        rows: Rows | Callable[[], Rows],
        *,
        on_back: Callable[[], object] | None = None,
        theme: Theme | None = None,
        at: Anchor | Box = "center",
        actions: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__()
        check_callback("on_back", on_back)
        self.title, self.rows, self.at = title, rows, at
        self.ui = UI(theme, actions=actions)
        """Its focus, scroll and carets."""
        self._on_back = on_back
        if not callable(rows):
            self._widgets()  # refuses bad rows where they are written
        self.add_plugin(_MenuPlugin(self))

    @property
    def app(self) -> App:
        """The app that it is open in."""
        if app := self.core.app and self.core.app():
            return app
        raise LookupError(f"the menu {self.title!r} is not open")

    def panel(self, pen: Pen) -> Panel:
        """What it shows in this frame."""
        widgets = self._widgets()
        leaving = [each for each in widgets if getattr(each, "on_choose", None) == self.app.pop]
        can_leave = any(each.enabled for each in leaving)
        self.ui.on_back = self._on_back or (self.app.pop if can_leave else None)
        footer = [Hint()] if any(each.hint for each in widgets) else []
        return widened(
            Panel(widgets, gettext(self.title), footer=footer, at=self.at), pen, _NARROWEST
        )

    def _widgets(self) -> list[Widget]:
        rows = self.rows() if callable(self.rows) else self.rows
        if isinstance(rows, Mapping):
            return [
                Button(gettext(label), self._call(action), enabled=action is not None)
                for label, action in rows.items()
            ]
        return [checked(each) for each in rows]

    def _call(self, action: Action) -> Callable[[], object] | None:
        return (lambda: self.app.push(action)) if isinstance(action, Scene) else action


class Dialog(Menu):
    """A question over whatever is on screen. Any answer closes it, and then does its action.

    It opens on the last answer, which going back also chooses, so put the safe one last.

    Example:
        ```python
        from ecs import App
        from ecs.ui import Dialog, Menu

        app = App()
        sure = Dialog("Quit?", "This level will start again.", {"Yes": app.quit, "No": None})
        app.push(Menu("Paused", {"Quit": sure}))
        ```
    """

    def __init__(
        self,
        title: str,
        text: str = "",
        answers: Mapping[str, Action] | None = None,
        *,
        theme: Theme | None = None,
    ) -> None:
        for label, action in (answers or {}).items():
            check_callback(f"the action of {label!r}", self._call(action))
        super().__init__(title, self._rows, on_back=self._go_back, theme=theme)
        self._text, self._answers = text, answers

    def _rows(self) -> list[Widget]:
        answers = self._answers or {(self.ui.theme or Theme()).words.ok: None}
        buttons = [
            Button(gettext(label), partial(self._answer, each)) for label, each in answers.items()
        ]
        buttons[-1].autofocus = True
        text = [Label(gettext(self._text), align="center"), Space(), Space()] if self._text else []
        return [*text, Row(buttons)]

    def _go_back(self) -> None:
        self._answer([None, *(self._answers or {}).values()][-1])

    def _answer(self, action: Action) -> None:
        call = self._call(action)
        self.app.pop()
        if call:
            call()


def widened(panel: Panel, pen: Pen, narrowest: float) -> Panel:
    panel.width = max(width_of(panel, pen) + pen.size, narrowest * pen.size)
    return panel


class _MenuPlugin(Plugin):
    def __init__(self, menu: Menu) -> None:
        self._menu = menu

    def build(self, scene: Scene) -> None:
        for run, phase in (self.update_menu, Phase.INPUT), (self.draw_menu, Phase.RENDER):
            scene.add_system(system(clock=Clock.RAW, phase=phase, run_while_paused=True)(run))

    def on_enter(self, scene: Scene, app: App) -> None:
        ui, themes = self._menu.ui, [each.ui.theme for each in app.scenes if isinstance(each, Menu)]
        ui.theme = next(filter(None, reversed(themes)), None)
        ui.reset()
        app.input.claims.append(Claim(ui, app, scene))

    def update_menu(self, tick: Tick) -> None:
        menu = self._menu
        menu.ui.update(tick, menu.panel(Pen(tick.canvas, menu.ui.theme)))

    def draw_menu(self, tick: Tick) -> None:
        menu, app, running = self._menu, tick.app, tick.app.running_scenes
        if menu not in running:  # it is hidden, but has the next press if it is uncovered by then
            app.input.claims.append(Claim(menu.ui, app, menu))
            return
        pen = Pen(tick.canvas, menu.ui.theme)
        if menu is running[0] and not all(isinstance(each, Menu) for each in app.scenes):
            pen.shade(0x000000, pen.theme.shade)
        menu.ui.draw(tick, menu.panel(pen))
