"""The player's ship."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Struct

from components.effects import ModuleDef
from components.ranges import A_BODY, Amount, Positive
from components.rewards import CardRarityDef
from components.weapons import WeaponDef
from ecs import Component, NonNegative, Prefab, presentation, stored_as
from ecs.i18n import Translatable


@stored_as("components.ship.Ship")
class Ship(Component):
    """The player's ship. `heading` is in radians, and `throttle` is from 0 to 1."""

    heading: float = 0.0
    throttle: NonNegative = 0.0


@stored_as("components.ship.Engine")
class Engine(Component):
    """`turn_rate` is in radians a second, and `drag` is how quickly a coasting ship slows."""

    thrust: NonNegative
    turn_rate: NonNegative
    top_speed: NonNegative
    drag: NonNegative


@stored_as("components.ship.Controls")
class Controls(Component):
    """Where the pilot wants to go, at full throttle for a length of 1, and whether to `fire`."""

    x: float = 0.0
    y: float = 0.0
    fire: bool = False


@stored_as("components.ship.Autopilot")
class Autopilot(Component):
    """The ship flies itself and picks its own cards."""


@stored_as("components.ship.Steering")
class Steering(Struct, frozen=True, kw_only=True):
    """The pointer asks for full throttle this many pixels from the ship.

    After a card, the slots' keys wait until none has been pressed for `settle_time` raw seconds.
    """

    pointer_reach: Positive
    settle_time: Amount = 0.0


@stored_as("components.ship.SlotKeys")
@presentation
@dataclass(slots=True)
class SlotKeys:
    """A resource: they also pick cards, and switch no weapon for another `wait` raw seconds."""

    wait: float = 0.0


@stored_as("components.ship.Piloting")
class Piloting(Struct, frozen=True, kw_only=True):
    """The autopilot shuns bodies within `caution`, and areas and walls within `margin`.

    Within `sight` it is drawn to events and gifts by `ambition` or orbs by `greed`,
    and otherwise to enemies by `hunger`.
    """

    caution: Positive
    margin: Amount
    sight: Amount
    fear: Amount
    ambition: Amount
    greed: Amount
    hunger: Amount
    swerve: Amount
    reading_time: Amount


@stored_as("components.ship.ShipDef")
class ShipDef(Struct, frozen=True, kw_only=True):
    """A ship to choose: its `body`, and what it starts with. Its `rarity` is only shown."""

    name: str
    title: Translatable
    text: Translatable
    body: Annotated[Prefab, A_BODY]  # any other may lack a `Ship`, and such a run never ends
    weapons: tuple[WeaponDef, ...]
    modules: tuple[ModuleDef, ...] = ()
    rarity: CardRarityDef | None = None
