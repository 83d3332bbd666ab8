"""Who is behind a harm. A cause is the name of a definition, such as "weapon.pulse"."""

from typing import TypeAlias

from msgspec import Struct

from ecs import Array, Component, Prefab, Ref, stored_as
from ecs.i18n import Translatable

Causes: TypeAlias = str | Array
"""One name for every row, or an array with a name for each. An unknown cause is empty."""


@stored_as("components.causes.Cause")
class Cause(Struct, frozen=True):
    """A name as a catalog item, so that a column can hold it."""

    name: str


@stored_as("components.causes.CausedBy")
class CausedBy(Component):
    """On a bullet, a strike or an aura, which may outlive what made it."""

    cause: Ref[Cause]


@stored_as("components.causes.LabelDef")
class LabelDef(Struct, frozen=True, kw_only=True):
    """What players call the prefab that it is `of`."""

    name: str
    of: Prefab
    title: Translatable
