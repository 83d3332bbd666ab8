"""What the sandbox shows, and the state of its panel."""

from dataclasses import dataclass, field

from components.sandbox import Reply
from components.scenery import Lighting
from ecs import NO_ENTITY, Array, Entity, presentation, stored_as
from ecs.ui import UI


@stored_as("components.sandbox_look.Views")
@presentation
@dataclass(slots=True)
class Views:
    """A resource: what is drawn. `nebula_hue` is in degrees, and the other numbers multiply."""

    fog: bool = True
    lighting: bool = True
    colliders: bool = False
    ranges: bool = False
    motion: bool = False
    hulls: bool = False
    chunks: bool = False
    panel: bool = False
    zones: bool = False
    wireframe: bool = False
    bloom: float = 1.0
    threshold: float = 1.0
    vignette: float = 1.0
    tint: float = 1.0
    nebula: float = 1.0
    nebula_size: float = 1.0
    nebula_hue: float = 0.0


@stored_as("components.sandbox_look.Untuned")
@presentation
@dataclass(frozen=True, slots=True, eq=False)
class Untuned:
    """A resource, while a frame is drawn: the game's own lighting, and the fields of its `Sky`."""

    lighting: Lighting
    rows: Array
    made_for: object


@stored_as("components.sandbox_look.Panel")
@presentation
@dataclass(slots=True)
class Panel:
    """A resource. `brush` names what a click in the world makes, and `cursor` is a world point.

    The mouse button holds the entity that is `dragged`, whose middle is `grip` from the cursor.
    """

    tab: str = "Foes"
    brush: str | None = None
    count: int = 1
    affix: str | None = None
    rarity: str | None = None
    cursor: tuple[float, float] = (0.0, 0.0)
    dragged: Entity = NO_ENTITY
    grip: tuple[float, float] = (0.0, 0.0)
    reply: Reply | None = None
    ui: UI = field(default_factory=lambda: UI(keys=False))
