"""Says which widget input went to, so that a replay finds it again in another player's layout.

Labels may be wider there, a list may scroll sooner, and rows of settings may be missing or new.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import count

from ecs.input.actions import Path, Spot
from ecs.ui.layout import Column, Row
from ecs.ui.page import Page
from ecs.ui.scroll_list import ScrollList
from ecs.ui.widget import Node, Widget


def path_of(node: Node | None) -> Path:
    if node is None:
        return ()
    if not (listed := _listed_in(node.parent)):
        return (*path_of(node.parent), node.index)
    named = sum(bool(each.local_name) for each in listed[: node.index])
    return (*path_of(node.parent), node.widget.local_name or node.index - named)


def node_at(page: Page, path: Path) -> Node | None:
    """A list on the way is scrolled until the widget is in view."""
    node = None
    for step in path:
        if (index := _index_of(step, _listed_in(node))) is None:
            return None
        shown = [each.index for each in node.children] if node else []
        if node and shown and index not in shown and node.widget.scroll(node, index - shown[0]):
            page.refresh()
            node = page.find(node.key) or node
        node = next((n for n in page.nodes if n.parent is node and n.index == index), None)
        if node is None:
            return None
    return node


def _listed_in(node: Node | None) -> Sequence[Widget]:
    match node and node.widget:
        case Column(widgets=listed) | Row(widgets=listed) | ScrollList(items=listed, row=None):
            return listed
    return ()


def _index_of(step: int | str, listed: Sequence[Widget]) -> int | None:
    """A place counts only the widgets that have no name."""
    if not listed:
        return step if isinstance(step, int) else None
    places = count()
    steps = [each.local_name or next(places) for each in listed]
    return steps.index(step) if step in steps else None


def spot_of(node: Node | None, x: float, y: float) -> Spot:
    if node is None:
        return Spot()
    edges = node.widget.edges(node)
    part = min(max(bisect_right(edges, x) - 1, 0), len(edges) - 2)
    across = (x - edges[part]) / (edges[part + 1] - edges[part] or 1)
    return Spot(path_of(node), part, round(across, 4), round((y - node.box.y) / node.box.h, 4))


def point_of(node: Node, spot: Spot) -> tuple[float, float]:
    edges = node.widget.edges(node)
    part = min(max(spot.part, 0), len(edges) - 2)
    x = edges[part] + spot.across * (edges[part + 1] - edges[part])
    return x, node.box.y + spot.down * node.box.h
