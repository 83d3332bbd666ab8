"""The widgets of a reward's screen: a slot over each card, Banish under it, and Reroll."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from components.cards import CardMenu
from components.rewards import Banish, PickCard, Reroll, Rewards
from ecs import Tick
from ecs.i18n import tr
from ecs.ui import Box, Button, Node, Pen, Widget
from systems.cards.layout import LIFT, banish_box, card_boxes, reroll_box
from systems.hud.theme import SMALLEST_TEXT
from systems.menus.hints import hint
from systems.rewards.commands import why_not_banish, why_not_reroll


@dataclass(eq=False)
class Shortcut(Widget):
    """A button that has a key of its own, shown on its `cap`, and so takes no focus."""

    opaque = True

    label: str
    on_click: Callable[[], object]
    cap: str
    opacity: float
    hovered: bool

    def draw(self, pen: Pen, node: Node) -> None:
        pen, box, theme = pen.faded(self.opacity), node.box, pen.theme
        pen.fill(box, theme.panel, corner=pen.corner)
        pen.fill(box, theme.accent if self.hovered else theme.line, width=2, corner=pen.corner)
        cap = _draw_cap(pen, self.cap, Box(box.x + 5, box.y + 5, box.h - 10, box.h - 10))
        size = round(box.h / 2)
        is_clear = pen.measure(self.label, size)[0] <= box.w - 2 * (cap.w + 8)
        room = box if is_clear else box.cut_left(cap.w + 5)[1].inset(3)
        pen.text(room, self.label, size=size, anchor="center")

    def click(self, node: Node, x: float, y: float) -> bool:
        self.on_click()
        return True


@dataclass(eq=False, kw_only=True)
class Slot(Button):
    """Lies over a card, which draws itself. Pointing at `banish` selects the card too."""

    cap: str
    banish: Shortcut

    def arrange(self, node: Node) -> Iterator[tuple[int, Widget, Box]]:
        yield 0, self.banish, banish_box(node.box)

    def draw(self, pen: Pen, node: Node) -> None:
        _draw_cap(pen, self.cap, Box(node.box.x + 12, node.box.y + 12 - LIFT * node.lit, 24, 24))


def card_controls(tick: Tick) -> list[Widget]:
    world, menu, rewards = tick.world, tick.world.resource(CardMenu), tick.world.resource(Rewards)

    def shortcut(label: str, command: object, cap: str, opacity: float, box: Box) -> Shortcut:
        give, hovered = partial(tick.scene.command, command), box.holds(*tick.input.pointer)
        return Shortcut(label, give, cap, opacity, hovered, at=box)

    def slot(place: int, box: Box) -> Slot:
        lit, on_pad = place == menu.selected, tick.app.input.last_kind == "pad"
        opacity = 0.35 if why_not_banish(world, place) else 1 if lit else 0.55
        label, cap = tr("Banish ({left})", left=rewards.banishes), hint(tick, "banish") * lit
        return Slot(
            tr("Card {number}", number=place + 1),
            partial(tick.scene.command, PickCard(place)),
            cap="" if on_pad else hint(tick, f"pick_{place + 1}"),
            banish=shortcut(label, Banish(place), cap, opacity, banish_box(box)),
            at=box,
            key=place,
        )

    slots = [slot(*each) for each in enumerate(card_boxes(tick.canvas, len(menu.cards)))]
    opacity = 0.35 if why_not_reroll(world) else 1
    label, box = tr("Reroll ({left})", left=rewards.rerolls), reroll_box(tick.canvas)
    return [*slots, shortcut(label, Reroll(), hint(tick, "reroll"), opacity, box)]


def _draw_cap(pen: Pen, name: str, box: Box) -> Box:
    """A key's cap, which widens to the right for a long name. Returns its box."""
    if name:
        size = 14 if len(name) < 3 else SMALLEST_TEXT
        box = box._replace(w=max(box.w, pen.measure(name, size)[0] + 6))
        pen.fill(box, pen.theme.line, corner=6)
        pen.write(name, *box.center, size=size)
    return box
