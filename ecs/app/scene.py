"""A scene: one world, its time and its systems."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Concatenate, TypeVar, Unpack

import numpy as np

from ecs._util.checks import check_runs_when_called, check_type
from ecs._util.sharing import shared
from ecs.app.console_command import BUILT_IN, ConsoleCommand
from ecs.app.plugin import Plugin
from ecs.app.scene_core import SceneCore
from ecs.app.system import Options, entry_for
from ecs.app.tick import Tick
from ecs.draw import Camera
from ecs.schedule import SystemInfo
from ecs.schedule.entry import Processor, Target, name_of
from ecs.time import SceneTime
from ecs.world import World

if TYPE_CHECKING:
    from ecs.rewind import Rewind
    from ecs.snapshots.snapshot import Snapshot

logger = logging.getLogger(__name__)

Command = TypeVar("Command")
P = TypeVar("P", bound=Plugin)


@shared
class Scene:
    """A world with its time and its systems. Push one onto an `App` to run it.

    With no `seed` of its own, it takes the app's.

    Example:
        ```python
        from ecs import App, MotionPlugin, Position, Scene, Velocity

        app, scene = App(), Scene(seed=7)
        scene.add_plugin(MotionPlugin())
        ship = scene.world.spawn(Position(), Velocity(x=60))
        app.push(scene)
        app.step_once()
        assert scene.world.get(ship, Position).x == 1
        ```
    """

    def __init__(self, seed: int | None = None) -> None:
        self.world = World()
        """Its entities and resources."""
        self.time = SceneTime(self.world)
        """Its time effects, pauses and clocks."""
        self.camera = Camera()
        """The view through which it is drawn."""
        self.plugins: tuple[Plugin, ...] = ()
        """Those that have been added, oldest first."""
        self.core = SceneCore(self.world, self.time)
        if seed is not None:
            self.core.seed(seed)

    def add_plugin(self, plugin: P) -> P:
        """Have a plugin build itself into the scene and hear its hooks. Returns the plugin.

        Example:
            ```python
            from ecs import MotionPlugin, Scene

            scene = Scene()
            scene.add_plugin(MotionPlugin())
            assert scene.systems == ["move"]
            ```
        """
        if not isinstance(plugin, Plugin):
            raise TypeError(f"add_plugin takes an instance of a Plugin, not {plugin!r}")
        if any(each is plugin for each in self.plugins):
            raise ValueError(f"this {type(plugin).__name__} is already in the scene")
        plugins, systems = self.plugins, set(self.core.schedule.entries)
        try:
            plugin.build(self)
        except Exception:
            self.plugins = plugins
            for name in self.core.schedule.entries.keys() - systems:
                self.remove_system(self.core.schedule.entries[name].processor)
            raise
        self.plugins += (plugin,)
        if self.core.app and (app := self.core.app()):
            plugin.on_enter(self, app)
        return plugin

    def remove_plugin(self, plugin: Plugin) -> None:
        """Stop calling a plugin's hooks. The systems and resources that it added stay."""
        self.plugins = tuple(each for each in self.plugins if each is not plugin)

    def add_system(self, system: Processor, **options: Unpack[Options]) -> None:
        """Add a system, or any object with a `process` method and a `clock=`.

        It takes any argument of `@system`; a `priority`, of which the highest runs first in its
        phase; a `stage`, a group that others can run before or after; a `name` in place of its
        own, so that its function can be renamed; and the `mod` to name in errors.

        Example:
            ```python
            from ecs import Scene, expire, move

            scene = Scene()
            scene.add_system(expire)
            scene.add_system(move, before=expire)
            assert scene.systems == ["move", "expire"]
            ```
        """
        self.core.add_system(entry_for(system, name_of(system), options))

    def add_systems(self, *systems: Processor, **options: Unpack[Options]) -> None:
        """`add_system` for each in turn, with the same options."""
        for system in systems:
            self.add_system(system, **options)

    def remove_system(self, system: Target) -> None:
        """Remove a system, given as itself, its class or its name; or a whole stage."""
        self.core.schedule.remove(system)

    @property
    def systems(self) -> list[str]:
        """The names of the systems in the order they run. Raises if there is no such order."""
        return [each.name for each in self.schedule]

    @property
    def schedule(self) -> list[SystemInfo]:
        """The same as `systems`, each with its clock, phase, stage and mod."""
        return [
            SystemInfo(e.name, e.clock, e.phase, e.stage, e.mod, e.replaced_by, e.disabled_by)
            for phase in self.core.schedule.phases().values()
            for e in phase
        ]

    def profile(self) -> Mapping[str, float]:
        """Time systems from now on. The mapping keeps a running total of seconds by name."""
        self.core.schedule.seconds = defaultdict(float)
        return self.core.schedule.seconds

    def send(self, event: object) -> None:
        """Queue an event for every system that reads its type."""
        self.core.events.send(event)

    def on_command(self, kind: type[Command], handler: Callable[[Tick, Command], object]) -> None:
        """Say how commands of one type are applied. The handler's `tick.dt` is 0."""
        check_type(kind)
        check_runs_when_called(handler)
        if kind in self.core.handlers:
            raise ValueError(f"{kind.__name__} already has a handler")
        self.core.handlers[kind] = handler

    def command(self, command: object) -> None:
        """Queue a decision. It is applied before the next step, even in a freeze, and logged."""
        if type(command) not in self.core.handlers:
            raise TypeError(f"{type(command).__name__} has no handler; call scene.on_command")
        self.core.commands.waiting.append(command)

    def cancel_command(self, command: object) -> None:
        """Take this very object off the queue. Raises `ValueError` if it is not pending."""
        places = [at for at, each in enumerate(self.pending_commands) if each is command]
        if not places:
            raise ValueError(f"{command!r} is not pending")
        del self.core.commands.waiting[places[-1]]

    @property
    def pending_commands(self) -> list[object]:
        """The commands that are queued and not yet applied, oldest first."""
        return list(self.core.commands.waiting)

    @property
    def command_log(self) -> list[tuple[int, object]]:
        """Every command applied so far, with the number of steps that had run before it."""
        return list(self.core.commands.log)

    def on_console(self, name: str, function: Callable[Concatenate[Tick, ...], object]) -> None:
        """Add a console command, which can be typed while this scene is on the stack.

        `function` takes a tick, whose `dt` is 0, and then the typed words, each read as its
        annotation says: `str`, `int`, `float`, `bool`, an `Enum`, a `Literal` or a union of those.
        Its docstring is its help, and what it returns is printed. To refuse, raise `ValueError`.

        It runs at once, between frames. What it queues with `tick.scene.command` goes into a
        replay; any other change of simulation state ends the recording.
        """
        command = ConsoleCommand(name, function)
        if name in BUILT_IN:
            raise ValueError(f"{name!r} is one of the console's own commands")
        if name in self.core.console_commands:  # two mods may well choose one word
            logger.warning("the console command %r is added twice, and the later one wins", name)
        self.core.console_commands[name] = command

    def random(self, name: str) -> np.random.Generator:
        """A seeded simulation stream, for setting a scene up. Systems use `tick.random`."""
        return self.core.stream(name, cosmetic=False)

    def on_leave(self, function: Callable[[], object]) -> None:
        """Call `function()` as the scene is popped, while its effects are still there to save."""
        check_runs_when_called(function)
        self.core.on_leave.append(function)

    # These three are conveniences for packages that are built on this one.

    def snapshot(self) -> Snapshot:
        """A copy of all simulation state. Raises `CaptureError` for any that is not plain data.

        Example:
            ```python
            from ecs import Position, Scene

            scene = Scene()
            ship = scene.world.spawn(Position())
            checkpoint = scene.snapshot()
            scene.world.despawn(ship)
            scene.restore(checkpoint)
            assert scene.world.exists(ship)
            ```
        """
        from ecs.snapshots.snapshot import take_snapshot

        return take_snapshot(self)

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot, of this scene or of one with the same systems.

        No hook of the world runs.
        """
        from ecs.snapshots.snapshot import restore_snapshot

        restore_snapshot(self, snapshot)

    @cached_property
    def rewind(self) -> Rewind:
        """Records the scene's past, and goes back into it."""
        from ecs.rewind import Rewind

        added = (plugin for plugin in self.plugins if isinstance(plugin, Rewind))
        return next(added, None) or self.add_plugin(Rewind())
