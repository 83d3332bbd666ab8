"""What a system is handed each time it runs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar, overload

import numpy as np

from ecs.arrays import Floats, Ids
from ecs.draw import Camera, Canvas
from ecs.input import Actions
from ecs.sound.audio import Audio, StepAudio, StepLoops
from ecs.time.clock import Clock
from ecs.time.timing import Timing
from ecs.world import Batch, FlatBatch
from ecs.world.by_id import as_ids

if TYPE_CHECKING:
    from ecs.app import App
    from ecs.scene import Scene

E = TypeVar("E")

_SIM = Clock.SIM  # looking a member up is slow, and every system of every step would


@dataclass(slots=True)
class Moment:
    """One step, or one frame outside its steps. Simulation has no raw time, so `raw` is None.

    Only a step has `loops`.
    """

    app: App
    scene: Scene
    sim: Timing
    raw: Timing | None
    input: Actions
    loops: StepLoops | None = None

    def timing(self, clock: Clock) -> Timing:
        if clock is Clock.SIM:
            return self.sim
        if self.raw is None:
            raise ValueError("nothing on Clock.RAW can advance in a fixed step or a command")
        return self.raw


class Tick:
    """A system's view of its scene. `dt` is the scene's time, on the system's own clock."""

    __slots__ = ("_moment", "_peeks", "_reader", "_timing", "dt", "input", "scene", "time", "world")

    def __init__(self, moment: Moment, clock: Clock, reader: str) -> None:
        self._moment = moment
        self._reader = reader
        self._peeks = False
        self._timing = moment.sim if clock is _SIM else moment.timing(clock)
        self.scene = scene = moment.scene
        self.world = scene.world
        self.time = scene.time
        self.input = moment.input
        self.dt = self._timing.dt

    @property
    def app(self) -> App:
        """The app that runs the scene, to change scenes or to quit."""
        return self._moment.app

    @property
    def canvas(self) -> Canvas:
        """Where `RENDER` systems draw."""
        return self._moment.app.canvas

    @property
    def audio(self) -> Audio:
        """Where systems ask for sound."""
        moment = self._moment
        if moment.raw is None:
            return StepAudio(moment.app.playlist, self.time, moment.loops)
        return Audio(moment.app.playlist, self.time)

    @property
    def camera(self) -> Camera:
        """The scene's camera."""
        return self.scene.camera

    @overload
    def dt_for(self, entity: int) -> float: ...

    @overload
    def dt_for(self, entity: Ids) -> Floats: ...

    def dt_for(self, entity: int | Ids) -> float | Floats:
        """The own time of one entity, or of each in an array."""
        self.world._sync()
        if isinstance(entity, int | np.integer):
            return self._timing.of_entity(int(entity))
        return self._timing.of_ids(as_ids(entity))

    def batches(self, *kinds: type, without: Iterable[type] = ()) -> Iterator[Batch]:
        """`world.batches`, with each entity's own time in `batch.dt`."""
        if self.world._touched:
            self.world._sync()
        return self.world._queries.batches(kinds, without, self._timing)

    def gather(self, *kinds: type, without: Iterable[type] = ()) -> FlatBatch:
        """`world.gather`, with each entity's own time in `batch.dt`."""
        if self.world._touched:
            self.world._sync()
        return self.world._queries.gather(kinds, without, self._timing)

    def edit(self, *kinds: type, without: Iterable[type] = ()) -> Iterator[FlatBatch]:
        """`world.edit`, with each entity's own time in `batch.dt`."""
        if self.world._touched:
            self.world._sync()
        return self.world._queries.edit(kinds, without, self._timing)

    def read_text(self) -> str:
        """What was typed in this frame. Call it in every frame for as long as a field takes text.

        Meanwhile the system's text input is on, and keys that type press no action.
        """
        if self._moment.raw is None:
            raise RuntimeError("text is read once a frame: call read_text in Phase.INPUT")
        self.input._wants_text = True
        return self.input._text

    def send(self, event: object) -> None:
        """Queue an event for every system that reads its type."""
        self.scene.send(event)

    def read(self, kind: type[E]) -> list[E]:
        """The events of this type that this system has not read yet, oldest first."""
        events = self.scene._events
        return events.peek(self._reader, kind) if self._peeks else events.read(self._reader, kind)

    def random(self, name: str) -> np.random.Generator:
        """A seeded stream. Outside steps and commands it is cosmetic, and shifts no roll."""
        return self.scene._stream(name, cosmetic=self._moment.raw is not None)

    def _meets(self, condition: Callable[[Tick], bool]) -> bool:
        """Ask a `run_if`. The events that it looks at are still there for the system."""
        self._peeks = True
        met = condition(self)
        self._peeks = False
        return met

    def _dt_on(self, clock: Clock, entity: int | None) -> float:
        self.world._sync()
        timing = self._moment.timing(clock)
        return timing.dt if entity is None else timing.of_entity(entity)
