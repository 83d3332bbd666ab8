"""Says which widget a place is in, so that a replay finds it again where labels are wider."""

from bisect import bisect_right

from ecs.input.actions import Path, Spot
from ecs.ui.page import Page
from ecs.ui.widget import Node


def path_of(node: Node | None) -> Path:
    return tuple(each.index for each in node.outward())[::-1] if node else ()


def node_at(page: Page, path: Path) -> Node | None:
    return next((n for n in page.nodes if path[-1:] == (n.index,) and path_of(n) == path), None)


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
