"""Finds the widgets on show in an app as a player would, for a test to click."""

from collections.abc import Callable

from ecs._util.text import did_you_mean
from ecs.app import App
from ecs.ui.scroll_list import Scrolled, can_scroll
from ecs.ui.ui import UI, Claim
from ecs.ui.widget import Node


def shown_in(app: App) -> list[UI]:
    """Those that would take the next press, from front to back."""
    claims = reversed(app.input.claims)
    return list(dict.fromkeys(each.ui for each in claims if isinstance(each, Claim) and each.holds))


def scroll_to(app: App, label: str, tap: Callable[[str], object]) -> tuple[float, float]:
    """Turn the wheel over each list until the widget is in view. Returns where to click it."""
    seen: dict[str, Node] = {}

    def look() -> Node | None:
        nodes = [node for ui in shown_in(app) for node in ui.nodes if node.widget.focusable]
        seen.update({node.label: node for node in reversed(nodes)})
        return seen.get(label)

    for node in [node for ui in shown_in(app) for node in ui.nodes if can_scroll(node)]:
        at = node.state(Scrolled)
        for wheel in ("mouse:wheel_down", "mouse:wheel_up"):
            was = None
            while not look() and at.first != was:
                was = at.first
                app.input.move_pointer(*node.pen.to_canvas(node.box).center)
                tap(wheel)
    if (found := look()) is None:
        others = did_you_mean(label, seen) or f"; there is {', '.join(map(repr, seen)) or 'none'}"
        raise LookupError(f"no button or row is labelled {label!r}{others[:400]}")
    if not found.enabled:
        raise LookupError(f"{label!r} is disabled")
    # On the label, which is clear of a slider's track and a choice's arrows.
    box = found.pen.to_canvas(found.box)
    return box.x + min(found.pen.zoom, box.w / 2), box.center[1]
