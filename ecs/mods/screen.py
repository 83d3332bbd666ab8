"""The Mods screen: what is installed, on and off, the load order, and why a mod was skipped."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ecs._util.messages import gettext
from ecs.mods.compatibility import conflicts_of
from ecs.mods.content import Content
from ecs.mods.disk.manifest import ModInfo
from ecs.mods.mod_list import ModList
from ecs.mods.problems import Problem
from ecs.ui import (
    UI,
    Box,
    Button,
    Hint,
    Label,
    Menu,
    Node,
    Panel,
    Pen,
    Row,
    ScrollList,
    Space,
    Theme,
    Toggle,
    Widget,
)

_WIDTH, _HEIGHT = 56, 30  # times the size of text, or all of a smaller canvas
_SMALL = 0.8
_MOST_PROBLEMS = 50
_UNDRAWABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")  # controls, and undecoded bytes
_PATIENCE = 0.6  # seconds: loading takes a while, so it waits for the last of several presses


class ModsPage:
    """The panel of a `ModsScreen`, for a game that runs a `UI` of its own.

    Example:
        ```python
        from ecs import App
        from ecs.mods import ModsPage, load
        from ecs.ui import UI, Pen

        page, ui, pen = ModsPage(load()), UI(), Pen(App().canvas)
        ui.open(lambda: page.panel(ui, pen, on_back=ui.close))
        ```
    """

    def __init__(self, content: Content) -> None:
        self._list = ModList(content)
        self._changed_at = 0.0
        self._shown: Path | None = None
        self._refusal: tuple[object, str] = None, ""  # and the focus that it answers

    @property
    def content(self) -> Content:
        """The mods as they load with the player's latest choices."""
        self._list.load()
        return self._list.content

    def panel(self, ui: UI, pen: Pen, on_back: Callable[[], object]) -> Panel:
        """What to show in this frame."""
        if not 0 <= ui.age - self._changed_at < _PATIENCE:
            self._list.load()
        mods, words, room = self._list.mods, pen.words, pen.area.inset(pen.size, pen.size)
        back = Button(words.back, on_back)
        if not mods:
            return Panel([Label(words.mods_none, align="center"), Space(), back], words.mods)
        focus = ui.focused and ui.focused.key
        if isinstance(focus, tuple) and isinstance(focus[0], Path):
            self._shown = focus[0]
        shown = next((each for each in mods if each.path == self._shown), mods[0])
        notice = words.mods_not_stored if self._list.content.core.choices.notices else ""
        if self._list.is_stale:  # this stays on screen while the load holds up the next frame
            notice = notice or words.mods_loading
        rows = ScrollList(mods, partial(self._row, ui, pen), key="mods", hint=words.mods_hint)
        details = ScrollList(list(self._details(pen, shown)), key=("details", shown.path))
        return Panel(
            [Row([rows, details], gap=pen.size, grow=True)],
            words.mods,
            footer=[back, Hint(self._refusal[1] if focus == self._refusal[0] else notice)],
            width=min(_WIDTH * pen.size, room.w),
            height=min(_HEIGHT * pen.size, room.h),
        )

    def _row(self, ui: UI, pen: Pen, mod: ModInfo) -> Widget:
        words, is_on, put = (
            pen.words,
            mod not in self._list.off,
            partial(self._switch, ui, mod),
        )
        skipped = is_on and mod in self._list.content.skipped
        switch = _Switch(_title(mod), is_on, put, skipped, grow=True, key=(mod.path, 0))
        movers = []
        for label, way in (words.mod_up, -1), (words.mod_down, 1):
            move = partial(self._move, ui, pen, mod, way)
            paint = None if self._list.can_move(mod, way) else partial(_paint_dimly, label)
            movers.append(Button(label, move, paint=paint, key=(mod.path, way)))
        return Row([switch, *movers])

    def _switch(self, ui: UI, mod: ModInfo, on: bool) -> None:
        self._list.switch(mod, on)
        self._changed_at = ui.age

    def _move(self, ui: UI, pen: Pen, mod: ModInfo, way: int) -> None:
        """A button that cannot move its mod keeps the focus, and says why not."""
        if (other := self._list.neighbour(mod, way)) is None:
            return
        if not self._list.can_move(mod, way):
            earlier, later = map(_title, (mod, other)[::way])
            text = pen.words.mod_must_follow.format(earlier=earlier, later=later)
            self._refusal = (mod.path, way), text
            return
        if ui.page.find((other.path, 0)) is None and (rows := ui.page.find("mods")):
            rows.widget.scroll(rows, way)
        self._list.move(mod, way)
        self._changed_at = ui.age

    def _details(self, pen: Pen, mod: ModInfo) -> Iterator[Widget]:
        theme, words, content = pen.theme, pen.words, self._list.content
        small = partial(Label, size=max(round(pen.size * _SMALL), min(pen.size, 9)))
        yield Label(_title(mod), color=theme.accent)
        if mod.version:
            version = words.mod_version_by if mod.author else words.mod_version
            yield small(
                _legible(version.format(version=mod.version, author=mod.author)), color=theme.dim
            )
        problems = [each for each in content.problems if each.mod == mod.id][:_MOST_PROBLEMS]
        errors = words.mod_why_skipped if mod in content.skipped else words.mod_errors
        for heading, severity in (errors, "error"), (words.mod_warnings, "warning"):
            if own := [each for each in problems if each.severity == severity]:
                yield small(heading, color=theme.danger if severity == "error" else theme.accent)
                yield from (small(_without_mod(each)) for each in own)
                yield Space()
        lines = gettext(mod.description).splitlines()
        yield from (small(_legible(line)) for line in lines if line.strip())
        facts = [
            text.format(mods=", ".join(names))
            for text, names in (
                (words.mod_requires, self._named(mod, "requires")),
                (words.mod_optional, self._named(mod, "optional")),
                (words.mod_conflicts, [*self._named(mod, "conflicts"), *self._opposed_to(mod)]),
            )
            if names
        ]
        if mod.game_version:
            facts.append(words.mod_game_version.format(versions=mod.game_version))
        for fact in filter(None, [*facts, mod.homepage, str(mod.path)]):
            yield small(_legible(fact), color=theme.dim)

    def _named(self, mod: ModInfo, key: str) -> list[str]:
        titles = {each.id: _title(each) for each in self._list.mods}
        named = (
            (titles.get(id_, id_), mod.ranges.get((key, id_), "")) for id_ in getattr(mod, key)
        )
        return [" ".join(each).strip() for each in named]

    def _opposed_to(self, mod: ModInfo) -> list[str]:
        """The mods whose own manifests say that they conflict with it."""
        others = (each for each in self._list.mods if each.id not in mod.conflicts)
        return [_title(each) for each in others if conflicts_of(each, {mod.id: mod})]


class ModsScreen(Menu):
    """A menu in which the player switches mods on and off, orders them and sees what is wrong.

    The choices are stored in the file that `load` was given. After a change, leaving the screen
    calls `on_change` with the new content, which the game should use for its scenes from then on.

    Example:
        ```python
        from ecs import App
        from ecs.mods import ModsScreen, discover, load
        from ecs.ui import Menu

        app, content = App(), load(discover("mods"), choices="mods.json")
        app.push(Menu("My game", {"Mods": ModsScreen(content, print), "Quit": app.quit}))
        ```
    """

    def __init__(
        self,
        content: Content,
        on_change: Callable[[Content], object],
        *,
        theme: Theme | None = None,
    ) -> None:
        super().__init__("", (), theme=theme)
        self._page, self._announced, self._on_change = ModsPage(content), content, on_change
        self.ui.on_back = self._leave

    def panel(self, pen: Pen) -> Panel:
        return self._page.panel(self.ui, pen, self._leave)

    def _leave(self) -> None:
        app, content = self.app, self._page.content
        app.pop()
        if content is not self._announced:
            self._announced = content
            content.add_options(app)
            self._on_change(content)


@dataclass(eq=False)
class _Switch(Toggle):
    """A toggle that says when its mod is on, but was skipped."""

    skipped: bool = False

    def control_width(self, pen: Pen) -> float:
        own = pen.measure(pen.words.mod_skipped)[0] * self.skipped
        return max(super().control_width(pen), own)

    def draw_control(self, pen: Pen, node: Node, box: Box) -> None:
        if self.skipped:
            pen.text(box, pen.words.mod_skipped, pen.theme.danger, anchor="midright")
        else:
            super().draw_control(pen, node, box)


def _paint_dimly(label: str, pen: Pen, node: Node) -> None:
    pen.text(node.box.inset(pen.stroke), label, pen.theme.line, anchor="center")


def _title(mod: ModInfo) -> str:
    """A mod whose manifest cannot be read has its path for an id."""
    name = gettext(mod.name.strip())
    return _legible(name or (mod.path.name if mod.id == str(mod.path) else mod.id))


def _without_mod(problem: Problem) -> str:
    return _legible(": ".join(filter(None, [problem.file, problem.key, problem.cause])))


def _legible(text: str) -> str:
    return _UNDRAWABLE.sub(" ", text)
