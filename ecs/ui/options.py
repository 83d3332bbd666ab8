"""The options screen, and its page of controls."""

from collections.abc import Callable, Sequence

from ecs.ui.button import Button
from ecs.ui.label import Hint
from ecs.ui.layout import Panel, Row
from ecs.ui.menu import Dialog, Menu, widened
from ecs.ui.pen import Pen
from ecs.ui.rebind import Rebind
from ecs.ui.settings import Settings
from ecs.ui.theme import Theme
from ecs.ui.widget import Widget

_NARROWEST = 20  # times the size of text


class Options(Menu):
    """A menu of the app's `Settings`: volumes, full screen, shake, flashes and controls.

    The game's own settings follow those, and then any other `rows`. A replay leaves it out.

    Example:
        ```python
        from ecs import App
        from ecs.ui import Menu, Options

        app = App()
        app.push(Menu("My game", {"Options": Options(), "Quit": app.quit}))
        ```
    """

    def __init__(
        self,
        rows: Sequence[Widget] | Callable[[], Sequence[Widget]] = (),
        *,
        theme: Theme | None = None,
    ) -> None:
        super().__init__("", rows, on_back=lambda: self.app.pop(), theme=theme)

    def panel(self, pen: Pen) -> Panel:
        settings, words, panel = Settings.of(self.app), pen.words, super().panel(pen)
        rows = [*settings.rows(pen.theme.words), *panel.widgets]
        buttons = [Button(words.back, self.app.pop)]
        if settings.keymap.titles:
            buttons.insert(0, Button(words.controls, lambda: self.app.push(_Controls())))
        notice = words.not_stored if settings.notices else ""
        hint = [Hint()] if notice or any(row.hint for row in rows) else []
        footer = [Row(buttons), *hint]
        return widened(Panel(rows, words.options, footer=footer, hint=notice), pen, _NARROWEST)


class _Controls(Menu):
    def __init__(self) -> None:
        super().__init__("", ())

    def panel(self, pen: Pen) -> Panel:
        app, words = self.app, pen.words
        keymap, self.ui.on_back = Settings.of(app).keymap, app.pop
        source = pen.theme.words  # which the dialog translates
        sure = {source.reset: keymap.reset, source.cancel: None}
        reset = Button(words.reset, lambda: app.push(Dialog(source.reset_question, answers=sure)))
        rows = [Rebind(keymap, action) for action in keymap.titles]
        return Panel(
            rows, words.controls, footer=[Row([reset, Button(words.back, app.pop)]), Hint()]
        )
