"""The `Sequence` component."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ecs._util.clock import Clock, check_clock
from ecs._util.stored_names import stored_as
from ecs.stock.sequence.flow import Repeat, Script
from ecs.stock.sequence.instruction import Cursor
from ecs.time import TimeEffect
from ecs.world import Entity


@stored_as("ecs.stock.sequence.Sequence")
@dataclass(init=False, eq=False)
class Sequence:
    """Runs a script of instructions in order, on its entity's own time or on `Clock.RAW`.

    With `freeze`, the scene is frozen meanwhile, but for this entity and those in `exclude`. A
    press of the action `skip_on` skips it. When it ends it leaves its entity, and an entity that
    has nothing else is despawned.

    Example:
        ```python
        from ecs import Position, Repeat, Scene, Sequence, SequencePlugin, TweenBy, Wait
        from ecs.testing import Harness

        scene = Scene()
        scene.add_plugin(SequencePlugin())
        to_and_fro = Repeat(TweenBy(Position, 2, y=-64), Wait(1), TweenBy(Position, 2, y=64))
        lift = scene.world.spawn(Position(0, 100), Sequence(to_and_fro))
        Harness(scene).seconds(2.5)
        assert scene.world.get(lift, Position).y == 36
        ```
    """

    # The script is a definition, so a digest leaves it out.
    script: Repeat = field(compare=False, repr=False)
    name: str
    clock: Clock
    freeze: bool
    exclude: tuple[Entity | type, ...]
    skip_on: str | None
    cursor: Cursor | None = field(repr=False)  # None until it is on an entity
    skipping: bool
    cancelled: bool
    done: bool
    """Whether it has finished, been cancelled or left its entity."""

    def __init__(
        self,
        *script: Script,
        name: str = "",
        clock: Clock = Clock.SIM,
        freeze: bool = False,
        exclude: Iterable[int | type] = (),
        skip_on: str | None = None,
    ) -> None:
        check_clock(clock)
        self.script, self.name, self.clock = Repeat(script, times=1), name, clock
        self.freeze, self.exclude = freeze, tuple(TimeEffect(exclude=exclude).exclude)
        if self.exclude and not freeze:
            raise ValueError("exclude says whom a freeze spares, so it needs freeze=True")
        self.skip_on, self.cursor = skip_on, None
        self.skipping = self.cancelled = self.done = False

    def skip(self) -> None:
        """Run the rest at its next turn: waits pass, tweens land, and all else is done."""
        self.skipping = True

    def cancel(self) -> None:
        """Stop where it is, with no `SequenceFinished`."""
        self.cancelled = self.done = True


@stored_as("ecs.stock.sequence.SequenceFinished")
@dataclass(frozen=True, slots=True)
class SequenceFinished:
    """An event: the sequence of this `name` has run or skipped to its end. `entity` may be gone."""

    entity: Entity
    name: str
