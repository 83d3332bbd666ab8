"""How many entities have each component."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from ecs.devtools.widgets.box import Box
from ecs.devtools.widgets.pen import BRIGHT, DIM, PAD, Pen, Region
from ecs.devtools.widgets.scroll_list import ScrollList, heading
from ecs.world import World

_COLUMNS = 2


class CountsPanel:
    def __init__(self) -> None:
        self._list = ScrollList()

    def draw(
        self,
        pen: Pen,
        box: Box,
        world: World,
        show_next: Callable[[type], None],
        show_resources: Callable[[], None],
    ) -> None:
        """Rows are sorted by name, so they stay under the pointer while the counts change."""
        beside, body = heading(pen, box, "Entities")
        pen.text(pen.button(beside, "Resources", show_resources, right=True), f"{len(world)}", DIM)
        counts = sorted(count_kinds(world).items(), key=lambda each: each[0].__name__)
        lines = [counts[at : at + _COLUMNS] for at in range(0, len(counts), _COLUMNS)]
        for row, line in self._list.rows(pen, body, lines):
            for kind, count in line:
                cell, row = row.cut_left(body.w // _COLUMNS)
                pen.text(pen.text(cell.inset(PAD), f"{count}", BRIGHT, right=True), kind.__name__)
                pen.add(Region(cell, partial(show_next, kind)))


def count_kinds(world: World) -> Counter[type]:
    """Includes types whose count has fallen to 0, so that rows do not jump about."""
    world.core.sync()
    world.core.queries.flush()
    counts = Counter(dict.fromkeys(world.core.storage.kinds, 0))
    for table in world.core.storage.tables:
        if table.count:
            counts.update(dict.fromkeys(table.signature, table.count))
    return counts
