"""What the player has chosen in the settings menu."""

from typing import Annotated

from msgspec import Meta, Struct

from components.ranges import Share
from ecs import presentation, stored_as


@stored_as("components.settings.Settings")
@presentation
class Settings(Struct, kw_only=True):
    """A resource that follows the app's `ecs.ui.Settings`. `auto_pick` is in seconds, or 0."""

    music_volume: Share = 0.8
    effects_volume: Share = 0.8
    shake: bool = True
    flashes: bool = True
    glow: bool = True
    damage_numbers: bool = True
    tutorial: bool = True
    auto_pick: Annotated[float, Meta(ge=0, le=1e9)] = 0.0
    telemetry: bool = False
