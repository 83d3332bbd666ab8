"""What the player has chosen in the settings menu."""

from msgspec import Struct

from components.ranges import Amount
from ecs import presentation


@presentation
class Settings(Struct, kw_only=True):
    """A resource. With an `auto_pick` above 0, a card is picked after that many seconds."""

    shake: bool = True
    flashes: bool = True
    auto_pick: Amount = 0.0
