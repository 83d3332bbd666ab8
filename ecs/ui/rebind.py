"""A row that rebinds an action."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass

from ecs._util.messages import gettext
from ecs.input import Actions, Keymap, control_label, kind_of
from ecs.ui.box import Box
from ecs.ui.button import draw_plate
from ecs.ui.pen import Pen
from ecs.ui.theme import Feedback
from ecs.ui.widget import Node, Widget

CANCELS = ("key:escape", "pad:start")

_PATIENCE = 6  # seconds, after which it gives up: that is how a mouse alone cancels
_DOUBLE_CLICK = 0.4  # seconds
_KEYS_WIDTH, _PAD_WIDTH = 9, 12  # times the size of text


@dataclass(slots=True)
class _Asking:
    since: float | None = None
    remark: str = ""


@dataclass(eq=False)
class Rebind(Widget):
    """Shows an action's controls. Once chosen, it gives the action the next one that is pressed.

    It changes the `keymap` and calls `on_change()`. What came of it is its hint, so show a `Hint`.
    """

    focusable = True

    keymap: Keymap
    action: str
    on_change: Callable[[], object] | None = None
    _: KW_ONLY
    label: str = ""
    """In place of the action's title in the keymap."""

    def __post_init__(self) -> None:
        self.label = self.label or self._title(self.action)
        self.local_name = self.action

    def natural_width(self, pen: Pen) -> float:
        return pen.measure(self.label)[0] + (_KEYS_WIDTH + _PAD_WIDTH) * pen.size + 3 * pen.padding

    def arrange(self, node: Node) -> Iterable[tuple[int, Widget, Box]]:
        asking, words = node.state(_Asking), node.pen.words
        if asking.since is None:
            self.hint = asking.remark or words.rebind_hint
        else:
            left = _PATIENCE - int(node.ui.age - asking.since)
            self.hint = words.rebind_asking.format(action=self.label, seconds=left)
        return ()

    def draw(self, pen: Pen, node: Node) -> None:
        asking, room = node.state(_Asking), node.box.inset(pen.padding)
        if not node.focused:
            asking.remark = ""
        draw_plate(pen, node)
        share = room.w / (_KEYS_WIDTH + _PAD_WIDTH)
        unit = min(max(pen.size, share * 0.72), share * 0.8)
        controls = self.keymap.controls_of(self.action)
        for on_pad, width in (True, _PAD_WIDTH), (False, _KEYS_WIDTH):
            cell, room = room.cut_right(width * unit // 1, pen.gap)
            shown = [control_label(each) for each in controls if (kind_of(each) == "pad") == on_pad]
            if asking.since is None:
                ink = pen.theme.text if node.lit else pen.theme.dim
                pen.text(cell, ", ".join(shown) or "-", ink, anchor="center")
            else:
                pen.text(cell, "?", pen.theme.accent, anchor="center")
        pen.text(room, self.label)

    def command(self, node: Node, command: str) -> bool:
        if command == "confirm":
            asking = node.state(_Asking)
            asking.since, asking.remark = node.ui.age, ""
            node.ui.tell(Feedback.CHOOSE)
        return command == "confirm"

    def uses(self, node: Node, control: str) -> bool:
        return node.state(_Asking).since is not None

    def read(self, node: Node, actions: Actions) -> bool:
        asking = node.state(_Asking)
        if asking.since is None:
            return False
        waited = node.ui.age - asking.since
        pressed, actions.controls_pressed = actions.controls_pressed, ()
        control = next((c for c in pressed if c != "mouse:left" or waited > _DOUBLE_CLICK), None)
        is_fixed_click = control == "mouse:left" and control in self.keymap.fixed
        if control in CANCELS or is_fixed_click or waited >= _PATIENCE:
            asking.since = None
            node.ui.tell(Feedback.BACK)
        elif control:
            asking.since, asking.remark = None, self._bind(node, control)
        return True

    def _bind(self, node: Node, control: str) -> str:
        """Returns what to tell the player."""
        words, keymap, name = node.pen.words, self.keymap, control_label(control)
        if control in keymap.fixed:
            return words.rebind_fixed.format(control=name)
        if stranded := keymap.stranded_by(self.action, control):
            return words.rebind_needed.format(control=name, action=self._title(stranded[0]))
        losers = ", ".join(map(self._title, keymap.rebind(self.action, control)))
        node.ui.tell(Feedback.CHANGE)
        if self.on_change:
            self.on_change()
        return words.rebind_taken.format(control=name, action=losers) if losers else ""

    def _title(self, action: str) -> str:
        return gettext(self.keymap.titles.get(action, action))
