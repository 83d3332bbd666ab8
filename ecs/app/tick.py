"""What a system is handed each time it runs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar, overload

import numpy as np

from ecs._util.arrays import Floats, Ids
from ecs._util.clock import Clock
from ecs._util.sharing import shared
from ecs.draw import Camera, Canvas
from ecs.input import Actions
from ecs.sound.audio import Audio, StepAudio, StepLoops
from ecs.time.delta_time import Timing
from ecs.world import Batch, FlatBatch
from ecs.world.each import flatten
from ecs.world.id_arrays import as_ids

if TYPE_CHECKING:
    import pygame

    from ecs.app.app import App
    from ecs.app.scene import Scene

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
F = TypeVar("F")
G = TypeVar("G")
H = TypeVar("H")

Without = Iterable[type]

_SIM = Clock.SIM  # looking a member up is slow, and every system of every step would


@dataclass(slots=True)
class TickContext:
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


@shared
class Tick:
    """A system's view of its scene. `dt` is the scene's time, on the system's own clock."""

    __slots__ = ("_context", "core", "dt", "input", "scene", "system_name", "time", "world")

    def __init__(self, context: TickContext, clock: Clock, system_name: str) -> None:
        self._context = context
        self.system_name = system_name  # for the engine's packages, as `core` is
        # Each entity's dt on the system's clock. It is for the engine's packages, not for games.
        self.core = context.sim if clock is _SIM else context.timing(clock)
        scene = context.scene
        self.scene = scene
        """The scene that the system is in."""
        self.world = scene.world
        """That scene's world."""
        self.time = scene.time
        """That scene's time, to start an effect or read a clock."""
        self.input = context.input
        """The player's actions in this frame or step."""
        self.dt = self.core.dt
        """The delta time, in seconds on the system's clock."""

    @property
    def app(self) -> App:
        """The app that runs the scene, to change scenes or to quit."""
        return self._context.app

    @property
    def canvas(self) -> Canvas:
        """Where `RENDER` systems draw."""
        return self._context.app.canvas

    @property
    def audio(self) -> Audio:
        """Where systems ask for sound."""
        context = self._context
        if context.raw is None:
            return StepAudio(context.app.playlist, self.time, context.loops)
        return Audio(context.app.playlist, self.time)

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
        self.world.core.sync()
        if isinstance(entity, int | np.integer):
            return self.core.of_entity(int(entity))
        return self.core.of_ids(as_ids(entity))

    def input_for(self, entity: int) -> Actions:
        """A fixed step's input on an entity's own time. Presses wait while it is stopped.

        Example:
            ```python
            from ecs import Clock, Scene, Tick, system
            from ecs.testing import Harness

            scene, jumps = Scene(), []
            player = scene.world.spawn()


            @system(clock=Clock.SIM)
            def jump(tick: Tick) -> None:
                if tick.input_for(player).pressed("jump"):
                    jumps.append(tick.time.steps)


            scene.add_system(jump)
            scene.time.freeze_entity_for(player, 0.1, clock=Clock.STEP)
            game = Harness(scene)
            game.tap("jump")
            game.seconds(1)
            assert jumps == [7]
            ```
        """
        return self.scene.core.timed_input.of_entity(entity, self.input)

    @overload
    def each(self, a: type[A], /, *, without: Without = ()) -> Iterator[tuple[int, tuple[A]]]: ...

    @overload
    def each(
        self, a: type[A], b: type[B], /, *, without: Without = ()
    ) -> Iterator[tuple[int, tuple[A, B]]]: ...

    @overload
    def each(
        self, a: type[A], b: type[B], c: type[C], /, *, without: Without = ()
    ) -> Iterator[tuple[int, tuple[A, B, C]]]: ...

    @overload
    def each(
        self, a: type[A], b: type[B], c: type[C], d: type[D], /, *, without: Without = ()
    ) -> Iterator[tuple[int, tuple[A, B, C, D]]]: ...

    @overload
    def each(
        self,
        a: type[A],
        b: type[B],
        c: type[C],
        d: type[D],
        e: type[E],
        /,
        *,
        without: Without = (),
    ) -> Iterator[tuple[int, tuple[A, B, C, D, E]]]: ...

    @overload
    def each(
        self,
        a: type[A],
        b: type[B],
        c: type[C],
        d: type[D],
        e: type[E],
        f: type[F],
        /,
        *,
        without: Without = (),
    ) -> Iterator[tuple[int, tuple[A, B, C, D, E, F]]]: ...

    @overload
    def each(
        self,
        a: type[A],
        b: type[B],
        c: type[C],
        d: type[D],
        e: type[E],
        f: type[F],
        g: type[G],
        /,
        *,
        without: Without = (),
    ) -> Iterator[tuple[int, tuple[A, B, C, D, E, F, G]]]: ...

    @overload
    def each(
        self,
        a: type[A],
        b: type[B],
        c: type[C],
        d: type[D],
        e: type[E],
        f: type[F],
        g: type[G],
        h: type[H],
        /,
        *,
        without: Without = (),
    ) -> Iterator[tuple[int, tuple[A, B, C, D, E, F, G, H]]]: ...

    @overload
    def each(self, *kinds: type, without: Without = ()) -> Iterator[tuple[int, Any]]: ...

    def each(self, *kinds: type, without: Without = ()) -> Iterator[tuple[int, Any]]:
        """`world.each`. In a step, it passes over stopped entities: those whose dt is 0."""
        return flatten(self.world.core.each.stretches(kinds, without, self.core.running))

    def batches(self, *kinds: type, without: Without = ()) -> Iterator[Batch]:
        """`world.batches`, with each entity's own time in `batch.dt`.

        In a step, it passes over stopped entities: those whose dt is 0.
        """
        if (core := self.world.core).touched:
            core.sync()
        return core.queries.batches(kinds, without, self.core)

    def gather(self, *kinds: type, without: Without = ()) -> FlatBatch:
        """`world.gather`, with each entity's own time in `batch.dt`. It has stopped ones too."""
        if (core := self.world.core).touched:
            core.sync()
        return core.queries.gather(kinds, without, self.core)

    def edit(self, *kinds: type, without: Without = ()) -> Iterator[FlatBatch]:
        """`world.edit`, with each entity's own time in `batch.dt`.

        In a step, it passes over stopped entities: those whose dt is 0.
        """
        if (core := self.world.core).touched:
            core.sync()
        return core.queries.edit(kinds, without, self.core)

    def read_text(self) -> str:
        """What was typed in this frame. Call it in every frame for as long as a field takes text.

        Meanwhile the system's text input is on, and keys that type press no action.
        """
        if self._context.raw is None:
            raise RuntimeError("text is read once a frame: call read_text in Phase.INPUT")
        self.input.wants_text = True
        return self.input.text

    def read_pygame_events(self) -> list[pygame.Event]:
        """This frame's pygame events, with the mouse in the canvas's pixels.

        Every system that asks gets them all. A replay does not hold them, so a recording ends here.
        """
        if self._context.raw is None:
            raise RuntimeError(
                "a frame may have no step or several: call read_pygame_events in Phase.INPUT"
            )
        actions = self.input
        actions.wants_pygame_events = True
        actions.unrecorded = actions.unrecorded or "tick.read_pygame_events()"
        return list(actions.pygame_events)

    def send(self, event: object) -> None:
        """Queue an event for every system that reads its type."""
        self.scene.send(event)

    def read(self, kind: type[E]) -> list[E]:
        """The events of this type that this system has not read yet, oldest first.

        Example:
            ```python
            from ecs import App, Clock, Scene, Shake, Tick, system


            @system(clock=Clock.SIM)
            def echo(tick: Tick) -> None:
                tick.send(Shake(5))
                assert tick.read(Shake) == [Shake(5)]


            app, scene = App(), Scene()
            scene.add_system(echo)
            app.push(scene)
            app.frame(0.1)
            ```
        """
        return self.scene.core.events.read(self.system_name, kind)

    def random(self, name: str) -> np.random.Generator:
        """A seeded stream. Outside steps and commands it is cosmetic, and shifts no roll."""
        return self.scene.core.stream(name, cosmetic=self._context.raw is not None)

    def dt_on(self, clock: Clock, entity: int | None = None) -> float:
        """The delta time on either clock: the scene's, or an entity's own."""
        self.world.core.sync()
        timing = self._context.timing(clock)
        return timing.dt if entity is None else timing.of_entity(entity)
