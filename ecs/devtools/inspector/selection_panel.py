"""The panel for the selection: the factors that scale its dt, and its fields."""

from functools import partial
from typing import NamedTuple

from ecs.app import App, Scene
from ecs.devtools.inspector.editing import is_editable
from ecs.devtools.inspector.field_tree import Node, Path, unfolded
from ecs.devtools.inspector.focus import Focus
from ecs.devtools.inspector.labels import name_of, times
from ecs.devtools.inspector.selection import Selection
from ecs.devtools.inspector.time_panel import draw_factor
from ecs.devtools.inspector.time_status import stops
from ecs.devtools.style import (
    BLUE,
    BRIGHT,
    DIM,
    PAD,
    RAISED,
    ROW,
    TEXT,
    message,
    remark,
    section,
    table,
    table_row,
)
from ecs.draw import Emitter
from ecs.time import Factor
from ecs.time.delta_time import ScaledTiming
from ecs.ui import Box, Button, Pen, Row, Widget
from ecs.world import World

_INDENT = 12
_MOST_CHILDREN = 20


class _Relative(NamedTuple):
    relation: str
    entity: int


class SelectionPanel:
    def __init__(self, app: App, focus: Focus) -> None:
        self._app, self._focus = app, focus
        self._toggled: set[Path] = set()

    def widget(self, box: Box, selection: Selection) -> Widget:
        entity, scene = selection.entity, self._focus.scene
        world, close = scene.world, Button("Close", self._focus.dismiss)
        title = "Resources" if entity is None else name_of(world, entity)
        if entity is not None and not world.exists(entity):
            return section(box, title, [remark(""), close], message("It has been despawned."))
        is_open = partial(self._is_open, entity is not None)
        items: list[Factor | _Relative | Node] = [*unfolded(selection.roots(), is_open)]
        speed = remark("")
        if entity is not None:
            items[:0], rate = own_time(self._app, scene, entity)
            speed = remark(f"own time {times(rate)}", TEXT if rate else BLUE, right=True)
            items += [_Relative("parent", each) for each in [world.parent(entity)] if each]
            items += [_Relative("child", each) for each in world.children(entity)[:_MOST_CHILDREN]]

        def row(item: Factor | _Relative | Node) -> Widget:
            if isinstance(item, Factor):
                return table_row(partial(_draw_explained, item))
            if isinstance(item, _Relative):
                show = partial(self._focus.show, item.entity)
                return table_row(partial(_draw_relative, world, item), show)
            return self._field_row(item, is_open(item))

        return section(box, title, [speed, close], table(items, row, key=selection))

    def _field_row(self, node: Node, is_open: bool) -> Widget:
        editable, folds = is_editable(node), bool(node.members())
        mark = ("\N{EN DASH}" if is_open else "+") * folds
        edit = partial(self._focus.type_field, node) if editable else None
        on_click = partial(self._toggle, node.path) if folds else edit
        row = table_row(partial(_draw_field, node, mark, editable), on_click)
        if not isinstance(node.value, Emitter):
            return row
        row.grow = True
        return Row([row, Button("Preview", partial(self._focus.start_preview, node))], height=ROW)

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


def _draw_field(node: Node, mark: str, editable: bool, pen: Pen, row: Box) -> None:
    if depth := len(node.path) - 1:
        row, value = _cells(row)
        pen.text(value, node.text(), BLUE if editable else DIM)
    else:
        pen.fill(row.inset(-PAD, 1), RAISED, opacity=0.5)
    margin, name = row.cut_left(depth * _INDENT)[1].cut_left(_INDENT)
    if mark:
        pen.text(margin, mark, DIM)
    pen.text(name, node.name, TEXT if depth else BRIGHT)


def _draw_relative(world: World, relative: _Relative, pen: Pen, row: Box) -> None:
    name, value = _cells(row)
    pen.text(name, relative.relation, DIM)
    pen.text(value, name_of(world, relative.entity), BLUE)


def _draw_explained(factor: Factor, pen: Pen, row: Box) -> None:
    label = f"{factor.label}, as a {factor.group.__name__}" if factor.group else factor.label
    left = "" if factor.time_left is None else f"{factor.time_left:.2f} s"
    missed = "" if factor.status == "applies" else factor.status
    draw_factor(pen, row, label, factor.factor, left, missed)


def _cells(row: Box) -> tuple[Box, Box]:
    return row.cut_left(round(row.w * 0.48), 4)
