"""The Second Hand's emblem, and the dial that it puts on the ship."""

from collections.abc import Iterator

from ecs import Image
from ecs.draw.vector import Drawing, star, subtract, union

from ..art import WHITE

COLOR = 0x8FF5E4


def images() -> Iterator[Image]:
    emblem = Drawing(24, density=2)
    rim = subtract(abs(emblem.circle(15)) - 1.4, emblem.polygon([(0, 0), (-24, -5), (-24, 14)]))
    head = emblem.polygon([(-20.5, -5), (-8.5, -4), (-15, 4)])
    hands = emblem.path((0, -9), (0, 0), (6, 4)) - 1.3
    yield emblem.light(union(rim, head, hands), COLOR, reach=4).image("artifact_second_hand")

    dial = Drawing(30)
    hours = [dial.path((x, y), (0.88 * x, 0.88 * y)) - 0.5 for x, y in star(6, 25, 25)]
    hand = dial.polygon([(28, 0), (19, 2.5), (19, -2.5)])
    yield dial.light(union(*hours, hand), WHITE, reach=2).image("rewind_dial")
