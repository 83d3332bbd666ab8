"""Widgets that place others: side by side, one under another, in a grid or on a panel."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import accumulate

from ecs._util.checks import positive, whole
from ecs.ui.box import Box
from ecs.ui.label import Label
from ecs.ui.pen import Pen
from ecs.ui.scroll_list import ScrollList
from ecs.ui.widget import Node, Widget, checked, height_of, width_of

_TITLE_SCALE = 1.8  # which takes a pixel font to twice its size


@dataclass(eq=False)
class Space(Widget):
    """Empty room: a `width`, a `height`, or with `grow` all that is left."""

    def natural_height(self, pen: Pen, width: float) -> float:
        return 0


@dataclass(eq=False)
class _Container(Widget):
    widgets: Sequence[Widget]
    _: KW_ONLY
    gap: float | None = None

    def __post_init__(self) -> None:
        self.widgets = [checked(each) for each in self.widgets]

    def _gap(self, pen: Pen) -> float:
        return pen.gap if self.gap is None else self.gap

    def _gaps(self, pen: Pen) -> float:
        return self._gap(pen) * max(len(self.widgets) - 1, 0)


@dataclass(eq=False)
class Column(_Container):
    """Widgets one under another, each as wide as the column."""

    def natural_width(self, pen: Pen) -> float:
        return max((width_of(each, pen) for each in self.widgets), default=0)

    def natural_height(self, pen: Pen, width: float) -> float:
        return sum(height_of(each, pen, width) for each in self.widgets) + self._gaps(pen)

    def arrange(self, node: Node) -> Iterator[tuple[int, Widget, Box]]:
        pen, room = node.pen, node.box
        heights = [height_of(each, pen, room.w) for each in self.widgets]
        spare = room.h - self._gaps(pen) - sum(heights)
        flexible = [each.grow or (spare < 0 and each.shrinks) for each in self.widgets]
        for index, height in enumerate(_shared(heights, flexible, spare)):
            box, room = room.cut_top(height, self._gap(pen))
            yield index, self.widgets[index], box


@dataclass(eq=False)
class Row(_Container):
    """Widgets side by side. They share the width equally, unless some `grow`."""

    def natural_width(self, pen: Pen) -> float:
        widths, flexible = self._needs(pen)
        widest = max((w for w, flexes in zip(widths, flexible, strict=True) if flexes), default=0)
        return sum(map(_pick, flexible, [widest] * len(widths), widths)) + self._gaps(pen)

    def natural_height(self, pen: Pen, width: float) -> float:
        widths = zip(self.widgets, self._widths(pen, width), strict=True)
        return max((height_of(each, pen, w) for each, w in widths), default=0)

    def arrange(self, node: Node) -> Iterator[tuple[int, Widget, Box]]:
        room = node.box
        for index, width in enumerate(self._widths(node.pen, room.w)):
            box, room = room.cut_left(width, self._gap(node.pen))
            yield index, self.widgets[index], box

    def _needs(self, pen: Pen) -> tuple[list[float], list[bool]]:
        some_grow = any(each.grow for each in self.widgets)
        flexible = [each.grow if some_grow else each.width is None for each in self.widgets]
        return [width_of(each, pen) for each in self.widgets], flexible

    def _widths(self, pen: Pen, width: float) -> list[float]:
        widths, flexible = self._needs(pen)
        return _shared(widths, flexible, width - self._gaps(pen) - sum(widths))


class Grid(Column):
    """Widgets in rows of so many `columns`, all of one width."""

    def __init__(self, widgets: Sequence[Widget], columns: int, **options: object) -> None:
        positive("columns", whole("columns", columns))
        cells = [*widgets, *(Space() for _ in range(-len(widgets) % columns))]
        super().__init__([], **options)  # type: ignore[arg-type]
        starts = range(0, len(cells), columns)
        self.widgets = [Row(cells[at : at + columns], gap=self.gap) for at in starts]


@dataclass(eq=False)
class Panel(_Container):
    """A column on a background, under its `title`. If the widgets do not fit, they scroll.

    Example:
        ```python
        from ecs.ui import Button, Label, Panel

        Panel([Label("Gold: 12"), Button("Shop", print)], at="topright")
        ```
    """

    opaque = True

    title: str = ""
    _: KW_ONLY
    footer: Sequence[Widget] = ()
    """Widgets that stay in view under those that scroll."""
    padding: float | None = None

    def natural_width(self, pen: Pen) -> float:
        return self._inside(pen).natural_width(pen) + 2 * self._padding(pen)

    def natural_height(self, pen: Pen, width: float) -> float:
        edges = 2 * self._padding(pen)
        return self._inside(pen).natural_height(pen, width - edges) + edges

    def arrange(self, node: Node) -> Iterator[tuple[int, Widget, Box]]:
        padding = self._padding(node.pen)
        yield 0, self._inside(node.pen), node.box.inset(padding, padding)

    def draw(self, pen: Pen, node: Node) -> None:
        pen.panel(node.box)

    def _padding(self, pen: Pen) -> float:
        return round(pen.padding * 1.5) if self.padding is None else self.padding

    def _inside(self, pen: Pen) -> Column:
        is_flexible = any(each.grow or each.shrinks for each in self.widgets)
        body = (Column if is_flexible else ScrollList)(self.widgets, gap=self.gap, grow=True)
        size = round(pen.size * _TITLE_SCALE)
        title = [Label(self.title, size=size, align="center"), Space()] if self.title else []
        return Column([*title, body, *self.footer], gap=self.gap)


def _pick(flexes: bool, share: float, own: float) -> float:
    return share if flexes else own


def _shared(sizes: Sequence[float], flexible: Sequence[bool], spare: float) -> list[float]:
    """The flexible sizes, with what is spare, are pooled and dealt out again in whole units."""
    count = sum(flexible)
    if not count:
        return list(sizes)
    pool = max(spare + sum(size for size, each in zip(sizes, flexible, strict=True) if each), 0)
    shares = [pool * nth // count - pool * (nth - 1) // count for nth in accumulate(flexible)]
    return list(map(_pick, flexible, shares, sizes))
