"""The `Animation` component, and the events that it sends."""

from dataclasses import dataclass

from ecs._util.stored_names import stored_as
from ecs.stock.animation.clip import Clip, sheet_of
from ecs.world import Component, Entity, NonNegative, Ref


@stored_as("ecs.stock.animation.Animation")
class Animation(Component):
    """Plays a clip on the entity's own time, times `speed`, and shows it on the entity's `Sprite`.

    A new `clip` starts from its first frame. The fields after `speed` are the engine's.

    Example:
        ```python
        import numpy as np
        from ecs import Animation, AnimationPlugin, Image, Position, Scene, SpriteSheet

        picture = Image("hero", np.full((16, 96, 4), 255, np.uint8))
        HERO = SpriteSheet.grid(picture, 16, 16, {"idle": [0, 1], "run": [2, 3, 4, 5]})

        scene = Scene()
        scene.add_plugin(AnimationPlugin())
        hero = scene.world.spawn(Position(), Animation(HERO["idle"]))
        scene.world.get(hero, Animation).play("run")
        ```
    """

    clip: Ref[Clip]
    speed: NonNegative = 1.0
    started: Ref[Clip] = None  # the clip that the next three describe
    passed: int = 0  # frames that it has left behind, in all its loops
    elapsed: float = 0.0  # seconds into the frame that is showing
    ended: bool = False

    def play(self, label: str, *, restart: bool = False) -> None:
        """Change to another clip of the same sheet. The one that is playing goes on as it was."""
        self.clip = sheet_of(self.clip)[label]
        if restart:
            self.started = None

    @property
    def playing(self) -> str | None:
        """The clip's label, or None once it has ended."""
        return None if self.clip is None or self.done else self.clip.label

    @property
    def done(self) -> bool:
        """Whether the clip has ended, and so rests on its last frame."""
        return self.ended and self.started is self.clip

    @property
    def frame(self) -> int:
        """The place in the clip's `frames` that is showing, counted from 0."""
        if self.clip is None or self.started is not self.clip:
            return 0
        cycle = self.clip.cycle
        return cycle[self.passed % len(cycle)]


@stored_as("ecs.stock.animation.AnimationEvent")
@dataclass(frozen=True, slots=True)
class AnimationEvent:
    """An event: `entity` has reached a frame that is named in the `events` of its `clip`."""

    entity: Entity
    clip: str
    name: str


@stored_as("ecs.stock.animation.AnimationFinished")
@dataclass(frozen=True, slots=True)
class AnimationFinished:
    """An event: the last frame of a `clip` that does not loop has had its time."""

    entity: Entity
    clip: str
