"""How the run that plays itself behind the title is told from a real one."""

from dataclasses import dataclass, field

from ecs import stored_as


@stored_as("components.attract.AttractMode")
@dataclass(slots=True)
class AttractMode:
    """A resource of the run behind the title, and of no other.

    Mods draw nothing there, except with the systems whose names they add to `shows` in `on_scene`.
    """

    shows: set[str] = field(default_factory=set)
