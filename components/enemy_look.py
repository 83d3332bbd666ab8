"""How enemies give away what they are about to do."""

from components.look import Look
from components.ranges import Color, Count, Share


class TelegraphLook(Look, frozen=True, kw_only=True):
    """A charger's lane is a row of `marks`, which light up in turn as it winds up."""

    color: Color
    marks: Count
    unlit: Share
