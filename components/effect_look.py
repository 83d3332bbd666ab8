"""How statuses look."""

from components.look import Look
from components.ranges import Amount, Count, Positive, Share
from ecs import stored_as


@stored_as("components.effect_look.StatusLook")
class StatusLook(Look, frozen=True, kw_only=True):
    """A mark is drawn for a body of `radius`, and scaled to others. It dims by up to `flicker`.

    Each status marks no more than the `most` who are nearest to the camera.
    """

    radius: Positive
    flicker: Share
    flicker_rate: Amount
    most: Count
