"""The broad phase in numpy for a few circles, which are not worth sorting into cells."""

import numpy as np

from ecs._util.arrays import Floats, Indices
from ecs.spatial.broad_phase import expand
from ecs.spatial.circles import DX, RADIUS, X, Y
from ecs.spatial.layout import SLACK_FACTOR, SLACK_LENGTH


class SweepAndPrune:
    """Sorts circles by left edge, so that those that overlap a query in x are one run."""

    def __init__(self, circles: Floats, queries: Floats) -> None:
        self._boxes = low, high = _swept_boxes(circles)
        self._query_boxes = self._boxes if queries is circles else _swept_boxes(queries)
        query_low, query_high = self._query_boxes
        self._order = order = low[X].argsort()  # portable: the hits are sorted later
        self._starts = np.maximum.accumulate(high[X][order]).searchsorted(query_low[X])
        self.lengths = low[X][order].searchsorted(query_high[X], side="right") - self._starts

    def pairs(self) -> tuple[Indices, Indices]:
        """Each (query, circle) whose paths' bounding boxes may meet, in order of query."""
        (low, high), (query_low, query_high) = self._boxes, self._query_boxes
        query, place = expand(self._starts, self.lengths)
        circle = self._order[place]
        level = (query_low[Y][query] <= high[Y][circle]) & (query_high[Y][query] >= low[Y][circle])
        kept = level.nonzero()[0]
        return query[kept], circle[kept]


def _swept_boxes(circles: Floats) -> tuple[Floats, Floats]:
    """The least and the most x and y that each circle covers during the step."""
    start, move, reach = circles[X : Y + 1], circles[DX:], circles[RADIUS] + SLACK_LENGTH
    low = start + (np.minimum(move, 0.0) - reach) * SLACK_FACTOR
    return low, start + (np.maximum(move, 0.0) + reach) * SLACK_FACTOR
