"""How many entities have each component."""

from collections import Counter
from functools import partial

from ecs.devtools.inspector.focus import Focus
from ecs.devtools.style import BRIGHT, ROW, remark, section, table, table_row, write
from ecs.ui import Box, Button, Pen, Row, Space, Widget
from ecs.world import World

_COLUMNS = 2


def counts_panel(box: Box, focus: Focus) -> Widget:
    """Rows are sorted by name, so they stay under the pointer while the counts change."""
    world = focus.scene.world
    counts = count_kinds(world)
    kinds = sorted(counts, key=lambda kind: kind.__name__)

    def paint(kind: type, pen: Pen, cell: Box) -> None:
        write(pen, write(pen, cell, f"{counts[kind]}", BRIGHT, right=True), kind.__name__)

    def row(start: int) -> Widget:
        cells = [
            table_row(partial(paint, kind), partial(focus.show_next, kind))
            for kind in kinds[start : start + _COLUMNS]
        ]
        return Row([*cells, *[Space()] * (_COLUMNS - len(cells))], height=ROW)

    beside = remark(f"{len(world)}"), Button("Resources", partial(focus.show, None))
    return section(box, "Entities", beside, table(range(0, len(kinds), _COLUMNS), row))


def count_kinds(world: World) -> Counter[type]:
    """Includes types whose count has fallen to 0, so that rows do not jump about."""
    world.core.sync()
    world.core.queries.flush()
    counts = Counter(dict.fromkeys(world.core.storage.kinds, 0))
    for each in world.core.storage.tables:
        if each.count:
            counts.update(dict.fromkeys(each.signature, each.count))
    return counts
