"""What effects can do to whatever set them off, and where it happened."""

from typing import Annotated

from msgspec import Meta

from components.actions import Aimed, Potency
from components.card_text import format_number, lasting, percent
from components.effects import StatusDef
from components.ranges import Amount, Color, Extent
from ecs import stored_as
from ecs.i18n import N_, tr


@stored_as("components.aimed_actions.Wound")
class Wound(Aimed, frozen=True):
    """Damages each target. It is no hit, so it passes armour and sets off no hit's effects."""

    damage: Potency

    def describe(self) -> str:
        return tr("Deal {damage} damage", damage=format_number(self.damage))


@stored_as("components.aimed_actions.Push")
class Push(Aimed, frozen=True):
    """Throws each target away from the ship."""

    speed: Potency

    def describe(self) -> str:
        return tr("Knock back at speed {speed}", speed=format_number(self.speed))


@stored_as("components.aimed_actions.Slow")
class Slow(Aimed, frozen=True):
    """Takes a `share` of each target's own time, for `duration` seconds or while it is held."""

    share: Potency
    duration: Amount = 0.0

    def describe(self) -> str:
        return lasting(tr("Slow by {share}", share=percent(min(self.share, 1))), self.duration)


@stored_as("components.aimed_actions.Inflict")
class Inflict(Aimed, frozen=True):
    """Gives a status to each target or, with a `radius`, to the enemies around it."""

    status: StatusDef
    duration: Potency
    power: Annotated[float, Meta(ge=0, le=100)] = 1.0
    radius: Extent = 0.0

    def describe(self) -> str:
        line = {
            (False, False): N_("{status} for {seconds}s"),
            # Translators: as in "Stun all near for 2s".
            (False, True): N_("{status} all near for {seconds}s"),
            (True, False): N_("{status} x{power} for {seconds}s"),
            (True, True): N_("{status} x{power} all near for {seconds}s"),
        }[self.power != 1, bool(self.radius)]
        power, seconds = format_number(self.power), format_number(self.duration)
        return tr(line, status=tr(self.status.title), power=power, seconds=seconds)


@stored_as("components.aimed_actions.Explode")
class Explode(Aimed, frozen=True):
    """Hits the enemies within `radius` of each place, and throws them at the speed `shove`."""

    damage: Potency
    radius: Extent
    shove: Extent = 0.0
    color: Color = 0xFFFFFF

    def describe(self) -> str:
        return tr("Blast for {damage} damage", damage=format_number(self.damage))


@stored_as("components.aimed_actions.Beam")
class Beam(Aimed, frozen=True):
    """Hits all on a line from each place toward the nearest enemy within `length`."""

    damage: Potency
    length: Extent
    width: Annotated[float, Meta(gt=0, le=10_000)]
    color: Color = 0xFFFFFF

    def describe(self) -> str:
        return tr("Beam for {damage} damage", damage=format_number(self.damage))
