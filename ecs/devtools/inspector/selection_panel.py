"""The panel for the selection: the factors that scale its dt, and its fields."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ecs.app import App, Scene
from ecs.devtools.inspector.editing import is_editable
from ecs.devtools.inspector.field_tree import Node, Path, unfolded
from ecs.devtools.inspector.labels import name_of, times
from ecs.devtools.inspector.selection import Selection
from ecs.devtools.inspector.time_panel import draw_factor
from ecs.devtools.inspector.time_status import stops
from ecs.devtools.widgets.box import Box
from ecs.devtools.widgets.pen import BLUE, BRIGHT, DIM, PAD, RAISED, ROW, TEXT, Pen, Region
from ecs.devtools.widgets.scroll_list import ScrollList, heading
from ecs.draw import Emitter
from ecs.time import Factor
from ecs.time.delta_time import ScaledTiming

_INDENT = 12
_MOST_CHILDREN = 20


class Callbacks(NamedTuple):
    """What a click in the panel can ask of the inspector."""

    show: Callable[[int], None]
    edit: Callable[[Node], None]
    preview: Callable[[Node], None]
    dismiss: Callable[[], None]


class _Relative(NamedTuple):
    relation: str
    entity: int


class SelectionPanel:
    def __init__(self) -> None:
        self.scroll_list = ScrollList()
        self._toggled: set[Path] = set()

    def draw(
        self, pen: Pen, box: Box, app: App, scene: Scene, selection: Selection, callbacks: Callbacks
    ) -> None:
        entity, world = selection.entity, scene.world
        title = "Resources" if entity is None else name_of(world, entity)
        beside, body = heading(pen, box, title)
        beside = pen.button(beside, "Close", callbacks.dismiss, right=True)
        items: list[Factor | _Relative | Node] = []
        if entity is not None:
            if not world.exists(entity):
                pen.text(body.inset(PAD)._replace(h=ROW), "It has been despawned.", DIM)
                return
            factors, rate = own_time(app, scene, entity)
            pen.text(beside, f"own time {times(rate)}", TEXT if rate else BLUE, right=True)
            items += factors
        items += unfolded(selection.roots(), partial(self._is_open, entity is not None))
        if entity is not None:
            items += [_Relative("parent", each) for each in [world.parent(entity)] if each]
            items += [_Relative("child", each) for each in world.children(entity)[:_MOST_CHILDREN]]
        for row, item in self.scroll_list.rows(pen, body, items):
            if isinstance(item, Factor):
                _draw_explained(pen, row.inset(PAD), item)
            elif isinstance(item, _Relative):
                name, value = _cells(row.inset(PAD))
                pen.text(name, item.relation, DIM)
                pen.text(value, name_of(world, item.entity), BLUE)
                pen.add(Region(row, partial(callbacks.show, item.entity)))
            else:
                self._draw_node(pen, row, item, self._is_open(entity is not None, item), callbacks)

    def _draw_node(
        self, pen: Pen, row: Box, node: Node, is_open: bool, callbacks: Callbacks
    ) -> None:
        depth, editable, folds = len(node.path) - 1, is_editable(node), bool(node.members())
        if not depth:
            pen.fill(row.inset(0, 1), RAISED, 0.7)
        name, value = _cells(row.inset(PAD))
        mark, name = (name if depth else row.inset(PAD)).cut_left(depth * _INDENT)[1].cut_left(12)
        if folds:
            pen.text(mark, "\N{EN DASH}" if is_open else "+", DIM)
            pen.add(Region(row, partial(self._toggle, node.path)))
        elif editable:
            pen.add(Region(row, partial(callbacks.edit, node)))
        if isinstance(node.value, Emitter):
            value = pen.button(
                value.inset(0, -1), "Preview", partial(callbacks.preview, node), right=True
            )
        pen.text(name, node.name, TEXT if depth else BRIGHT)
        if depth:
            pen.text(value, node.text(), BLUE if editable else DIM)

    def _is_open(self, of_entity: bool, node: Node) -> bool:
        """Components start expanded, and everything else collapsed."""
        return (of_entity and len(node.path) == 1) != (node.path in self._toggled)

    def _toggle(self, path: Path) -> None:
        self._toggled ^= {path}


def own_time(app: App, scene: Scene, entity: int) -> tuple[list[Factor], float]:
    """Every factor behind an entity's dt, and the seconds that it gets in a second."""
    outer = [Factor(s.label, 0) for s in stops(app, scene) if s.state in ("halted", "covered")]
    rate = ScaledTiming.for_frame(scene.world, scene.time.core.scales(), 1.0).of_entity(entity)
    return [*outer, *scene.time.explain(entity)], 0.0 if outer else rate


def _draw_explained(pen: Pen, row: Box, factor: Factor) -> None:
    label = f"{factor.label}, as a {factor.group.__name__}" if factor.group else factor.label
    left = "" if factor.time_left is None else f"{factor.time_left:.2f} s"
    missed = "" if factor.status == "applies" else factor.status
    draw_factor(pen, row, label, factor.factor, left, missed)


def _cells(row: Box) -> tuple[Box, Box]:
    return row.cut_left(round(row.w * 0.48), 4)
