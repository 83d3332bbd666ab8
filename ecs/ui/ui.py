"""Gives input to widgets, and draws them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass

from ecs._util.presentation import presentation
from ecs.app import App, Scene, Tick
from ecs.input import Actions, kind_of
from ecs.input.actions import Aim, Path, Spot
from ecs.time import Clock
from ecs.ui.aiming import node_at, path_of, point_of, spot_of
from ecs.ui.commands import COMMANDS, Commands
from ecs.ui.page import DIRECTIONS, Content, Page
from ecs.ui.pen import Pen
from ecs.ui.theme import Feedback, Theme
from ecs.ui.widget import Node, check_callback

_WHEEL = {"mouse:wheel_up": -1, "mouse:wheel_down": 1}
_NOTCHES_A_PAGE = 4
_DISABLED_OPACITY = 0.4


@presentation
class UI:
    """The focus, scroll and carets of some widgets, which it is given again in each frame.

    `Menu` and `UIPlugin` each run one. In systems of your own, call `update` in `Phase.INPUT`
    and `draw` in `Phase.RENDER`. With no scene, call `handle` and `paint`.

    Without `keys`, only the mouse works it, and a text field while that has the focus. `actions`
    maps actions of the game to commands, as `{"pause": "back"}`. Without `standard_controls`,
    those and the mouse are all that work it, and the game keeps every key.
    """

    def __init__(
        self,
        theme: Theme | None = None,
        *,
        on_back: Callable[[], object] | None = None,
        keys: bool = True,
        actions: Mapping[str, str] | None = None,
        standard_controls: bool = True,
    ) -> None:
        check_callback("on_back", on_back)
        self.theme = theme
        self.on_back = on_back
        """Called on Esc, or the pad's B or Start."""
        self.keys = keys
        self.age = 0.0
        """The raw seconds for which it has been given input."""
        self.pointer: tuple[float, float] | None = None
        """Where the pointer was on the canvas, when it was last given input."""
        self._commands = Commands(actions or {}, standard=standard_controls)
        self._pages = [Page(self)]
        self._dragged: Hashable = None
        self._feedback: list[Feedback] = []
        self._aim: Aim | None = None
        self._recorded: Aim | None = None

    @property
    def page(self) -> Page:
        # The one on top.
        return self._pages[-1]

    @property
    def nodes(self) -> list[Node]:
        """The widgets in view, as they were last laid out, back to front."""
        return self.page.nodes

    @property
    def focused(self) -> Node | None:
        """The widget that has the focus."""
        return self.page.focus

    @property
    def hint(self) -> str:
        """The `hint` of the widget that is lit, or of a container that it is in."""
        lit = self.page.focus if self.keys else self.page.hovered
        hints = [node.widget.hint for node in lit.outward()] if lit else []
        return next(filter(None, hints), "")

    @property
    def dragging(self) -> bool:
        """Whether a widget took a click, and has not yet seen the button come up."""
        return self._dragged is not None

    @property
    def device(self) -> str:
        """The kind of control that gave the last command: `"key"`, `"mouse"` or `"pad"`."""
        return self._commands.device

    def focus(self, key: Hashable) -> None:
        """Give the focus to the widget with this `key`, once it is in view."""
        self.page.wanted = key

    def open(self, make: Callable[[], Content]) -> None:
        """Show what `make()` gives in each frame in place of the content, until it is closed."""
        self._pages.append(Page(self, make))
        self._commands.stop_repeating()

    @property
    def is_open(self) -> bool:
        """Whether something that was opened shows in place of the content."""
        return len(self._pages) > 1

    def close(self) -> None:
        """Close what was last opened, as going back does."""
        if self.is_open:
            self._pages.pop()

    def reset(self) -> None:
        """Close all that is open, and forget the focus, scroll and carets."""
        self._pages, self._dragged = [Page(self)], None
        self._commands.stop_repeating()

    def tell(self, feedback: Feedback) -> None:
        """Report what the player did, for its sound. Widgets call this."""
        self._feedback.append(feedback)

    def update(self, tick: Tick, content: Content) -> None:
        """Apply a frame's input. Each `Feedback` is sent as an event, and its sound is played."""
        pen = Pen(tick.canvas, self.theme)
        actions, scenes = tick.input, tick.app.scenes
        depth = scenes.index(tick.scene) if tick.scene in scenes else 0
        # By name, since a mod that the viewer of a replay lacks may have had a UI before this one.
        place = depth, tick.system_name
        turn = (*place, sum(each[:2] == place for each in actions.aims))
        self._recorded = actions.recorded_aims.get(turn)
        given = self.handle(pen, content, actions, tick.dt_on(Clock.RAW))
        actions.aims[turn], self._recorded = self._aim, None
        for feedback in given:
            tick.send(feedback)
            if sound := pen.theme.sounds.get(feedback):
                tick.audio.play(sound, clock=Clock.RAW)

    def draw(self, tick: Tick, content: Content, pen: Pen | None = None) -> None:
        """Draw on the screen. Until the next frame, the controls that it uses press no action.

        To fade it or choose its layer, pass a `pen` that has its theme.
        """
        self.paint(pen or Pen(tick.canvas, self.theme), content)
        if self.nodes:
            tick.app.input.claims.append(Claim(self, tick.app, tick.scene))

    def handle(self, pen: Pen, content: Content, actions: Actions, dt: float) -> list[Feedback]:
        """Apply a frame's input, which took `dt` raw seconds. Returns what the player did."""
        self.age += dt
        self.pointer = actions.pointer
        feedback = self._feedback
        feedback.clear()
        self._aim = None
        page = self._lay_out(pen, content)
        was = page.focus and page.focus.key
        if self._recorded:
            self._repeat(page, actions, dt, self._recorded)
        elif page.nodes:
            self._aim = self._respond(page, actions, dt)
        if not feedback and self.keys and page.focus and page.focus.key != was:
            feedback.append(Feedback.MOVE)
        return list(dict.fromkeys(feedback))

    def paint(self, pen: Pen, content: Content) -> None:
        """Lay the content out and draw it."""
        faded = pen.faded(_DISABLED_OPACITY)
        for node in self._lay_out(pen, content).nodes:
            node.widget.draw(pen if node.enabled else faded, node)

    def covers(self, x: float, y: float) -> bool:
        """Whether a panel or a button was last drawn over this point of the canvas."""
        return bool(self.nodes) and self.page.at(*self.page.pen.from_canvas(x, y)) is not None

    def uses(self, control: str, pointer: tuple[float, float]) -> bool:
        """Whether it would take this control, so that the game should not."""
        focus = self.page.focus
        if focus and focus.widget.uses(focus, control):
            return True
        if control in self._commands.controls and self._takes_keys:
            return True
        return kind_of(control) == "mouse" and control != "mouse:middle" and self.covers(*pointer)

    @property
    def _takes_keys(self) -> bool:
        page = self.page
        if not self.keys:
            return bool(page.make or (page.focus and page.focus.widget.types))
        return bool(page.stops or page.make or self.on_back) or page.is_new

    def _lay_out(self, pen: Pen, content: Content) -> Page:
        if not content:
            self.reset()
        page = self.page
        page.lay_out(pen, page.make() if page.make else content)
        under = page.at(*pen.from_canvas(*self.pointer)) if self.pointer else None
        page.hovered = _stop_around(under) or under
        return page

    def _is_stale(self, page: Page) -> bool:
        """After a choice the widgets may be gone, so a second press must not choose again."""
        return page is not self.page or not {Feedback.CHOOSE, Feedback.BACK}.isdisjoint(
            self._feedback
        )

    def _respond(self, page: Page, actions: Actions, dt: float) -> Aim | None:
        """Returns where the input went, if there was any."""
        holder, aim = page.focus, Aim(len(self._pages) - 1)
        has_input = actions.controls_pressed or actions.text or actions.pointer_moved
        aim.kept_all = bool(holder and holder.widget.read(holder, actions))
        if not aim.kept_all:
            aim.spot = self._use_mouse(page, actions)
            for command in self._commands.read(actions, dt) if self._takes_keys else ():
                if not self._is_stale(page):
                    aim.commands += ((command, self._obey(page, command)),)
        if not (has_input or aim.commands):
            return None
        aim.holder = path_of(holder)
        if page.focus and page.focus.key != (holder and holder.key):
            aim.focus = path_of(page.focus)
        return aim

    def _repeat(self, page: Page, actions: Actions, dt: float, aim: Aim) -> None:
        """A replay's input goes to the widgets that it went to, or to none if they are missing."""
        if aim.opened != len(self._pages) - 1:  # a missing widget opened the page
            return
        if holder := _focus_at(page, aim.holder):
            holder.widget.read(holder, actions)
        if not aim.kept_all:
            self._use_mouse(page, actions, aim.spot)
            if self._takes_keys:
                self._commands.read(actions, dt)  # which keeps the presses from the game
        for command, path in aim.commands:
            if not path:
                self._navigate(page, command)
            elif taker := node_at(page, path):
                self._offer(taker, command)
        _focus_at(page, aim.focus)

    def _use_mouse(self, page: Page, actions: Actions, recorded: Spot | None = None) -> Spot | None:
        """Returns where it is, if it moved or was pressed. A `recorded` spot overrides that."""
        point, spot = page.pen.from_canvas(*actions.pointer), None
        dragged = None if self._dragged is None else page.find(self._dragged)
        is_pressed = "mouse:left" in actions.controls_pressed
        under = dragged if dragged and not is_pressed else page.at(*point)
        if actions.pointer_moved or any(kind_of(c) == "mouse" for c in actions.controls_pressed):
            spot = spot_of(under, *point)
        if recorded and recorded != spot:
            under = node_at(page, recorded.path)
            point = point_of(under, recorded) if under else point
        if dragged and actions.pointer_moved:
            dragged.widget.drag(dragged, *point)
        if self._dragged is None or is_pressed or "mouse:left" not in actions.controls_held:
            self._dragged = None
            self._point_at(page, under, point, actions)
        return spot

    def _point_at(
        self, page: Page, under: Node | None, point: tuple[float, float], actions: Actions
    ) -> None:
        if under is None:
            if "mouse:left" in actions.controls_pressed and not self.keys:
                page.focus = None
            return
        # A mouse that lies still over a button must not fight the keys.
        stop = _stop_around(under)
        is_typing = any(each and each.widget.types for each in (stop, page.focus))
        if stop and actions.pointer_moved and self.keys and not is_typing:
            page.focus = stop
        mine = [c for c in actions.controls_pressed if kind_of(c) == "mouse" and c not in COMMANDS]
        actions.controls_pressed = tuple(c for c in actions.controls_pressed if c not in mine)
        for control in mine:
            if under.enabled and not self._is_stale(page):
                self._press_mouse(page, under, control, point, actions)

    def _press_mouse(
        self, page: Page, under: Node, control: str, point: tuple[float, float], actions: Actions
    ) -> None:
        if control in _WHEEL:
            for node in under.outward():
                rows = max(len(node.children) // _NOTCHES_A_PAGE, 1)
                if node.widget.scroll(node, _WHEEL[control] * rows):
                    break
            return
        page.focus = _stop_around(under) or (page.focus if self.keys else None)
        if control == "mouse:left":
            taker = next(
                (node for node in under.outward() if node.widget.click(node, *point)), None
            )
            self._dragged = taker.key if taker and control in actions.controls_held else None
        elif control == "mouse:right":
            any(
                node.widget.command(node, "delete")
                for node in under.outward()
                if not node.widget.types
            )

    def _obey(self, page: Page, command: str) -> Path:
        """Returns the path of the widget that took it, if one did."""
        for node in page.focus.outward() if page.focus else ():
            if self._offer(node, command):
                return path_of(node)
        self._navigate(page, command)
        return ()

    def _offer(self, node: Node, command: str) -> bool:
        is_taken = node.widget.command(node, command)
        if is_taken and Feedback.CHOOSE in self._feedback:
            self._commands.stop_repeating()
        return is_taken

    def _navigate(self, page: Page, command: str) -> None:
        if command in DIRECTIONS:
            page.move(*DIRECTIONS[command], wrap=not self._commands.is_repeat)
        elif command in ("next", "previous"):
            page.tab(1 if command == "next" else -1)
        elif command in ("page_up", "page_down"):
            page.turn(1 if command == "page_down" else -1)
        elif command in ("home", "end"):
            page.jump(1 if command == "end" else -1)
        elif command == "back" or (command == "backspace" and not self._commands.is_repeat):
            if back := self.close if page.make else self.on_back:
                self.tell(Feedback.BACK)
                back()
            elif not self.keys:
                page.focus = None


@dataclass(frozen=True, slots=True)
class Claim:
    """A `UI`'s claim on controls, which holds only while its scene runs."""

    ui: UI
    app: App
    scene: Scene

    @property
    def holds(self) -> bool:
        return self.scene in self.app.running_scenes

    def __call__(self, control: str) -> bool:
        return self.holds and self.ui.uses(control, self.app.input.pointer)


def _focus_at(page: Page, path: Path) -> Node | None:
    """Give the focus to that widget and return it, if it is there and can take the focus."""
    if (node := node_at(page, path)) not in page.stops:
        return None
    page.focus = node
    return node


def _stop_around(node: Node | None) -> Node | None:
    around = node.outward() if node else ()
    return next((each for each in around if each.widget.focusable and each.enabled), None)
