"""What the player has chosen in the settings menu."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta, Struct

from components.ranges import Share
from ecs import presentation, stored_as


@stored_as("components.settings.Settings")
@presentation
class Settings(Struct, kw_only=True):
    """A resource. With an `auto_pick` above 0, a card is picked after that many seconds."""

    music_volume: Share = 0.8
    effects_volume: Share = 0.8
    shake: bool = True
    flashes: bool = True
    glow: bool = True
    damage_numbers: bool = True
    tutorial: bool = True
    auto_pick: Annotated[float, Meta(ge=0, le=1e9)] = 0.0
    telemetry: bool = False


@stored_as("components.settings.Keymap")
@presentation
@dataclass(slots=True)
class Keymap:
    """A resource: the controls of each action, and what the player has `chosen` instead.

    A `fixed` control always belongs to its action, and to no other, so that the menus can always
    be worked. The actions that have `titles` are those that the menu offers to rebind.
    """

    defaults: Mapping[str, tuple[str, ...]]
    fixed: Mapping[str, str]
    titles: Mapping[str, str]
    chosen: dict[str, tuple[str, ...]] = field(default_factory=dict)


@stored_as("components.settings.SettingsChanged")
@dataclass(frozen=True, slots=True)
class SettingsChanged:
    """An event for the application: the `Settings`, `Keymap` or `Learnt` are to be saved."""
