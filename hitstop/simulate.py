"""Playing with no window, as fast as the machine allows."""

import math
from collections.abc import Callable
from pathlib import Path

from components.rewards import Card, CardTaken
from components.run import Run
from components.run_definition import RunDefinition
from ecs import App, Clock, Phase, Scene, Tick, system
from ecs.collector import Collector
from ecs.kernels import warm_up
from ecs.mods import Content
from hitstop.game import Result, new_run, result_of
from hitstop.replays import ReplayKeeper
from hitstop.saved_run import SavedRun
from hitstop.telemetry import record

# Raw seconds with no step after which the autopilot gives up, such as on a mod's own menu.
_PATIENCE = 600.0


class StuckError(RuntimeError):
    """The run has stopped, and nothing that the autopilot does will move it on."""


def simulate(
    content: Content,
    start: RunDefinition | SavedRun,
    steps: int | None = None,
    *,
    fps: float = 60.0,
    speed: float = 1.0,
    god: bool = False,
    render: bool = False,
    telemetry: Path | None = None,
    replay: Path | None = None,
    on_card: Callable[[Card], object] | None = None,
    on_resume: Callable[[Scene, list[str]], object] | None = None,
) -> Result:
    """Let the autopilot play exactly `steps` steps of a new or a saved run, or until it ends.

    With `render`, every frame is also drawn off screen. `telemetry` is a file to add events to,
    and `replay` one to record in. A crash writes a replay in any case. `on_card` is given each
    card that is taken, and `on_resume` a saved run's scene and what was set aside.
    """
    app, autopilot, save = App(), True, None
    if isinstance(start, SavedRun):
        # With no step to play, the digest is that of the save as it loads.
        autopilot, save = steps != 0, start.save.data
        scene, missing = start.resume(content, autopilot=autopilot, god=god, picture=render)
        if on_resume is not None:
            on_resume(scene, missing)
    else:
        scene = new_run(content, start, autopilot=autopilot, god=god, picture=render)
    if render:
        draw_off_screen(app, scene)
    if on_card is not None:
        _report_cards(scene, on_card)
    recording = None if telemetry is None else record(scene, telemetry)
    warm_up()  # now that the scene has its systems, and before any step
    app.speed = speed
    app.push(scene)
    keeper = ReplayKeeper(replay)
    keeper.follow(app, scene, content, autopilot=autopilot, god=god, picture=render, save=save)
    try:
        with keeper.on_crash(unless=StuckError):
            play_out(app, scene, None if steps is None else scene.time.steps + steps, 1 / fps)
    finally:
        keeper.save()
    if recording is not None:
        recording.finish()
    return result_of(scene)


def draw_off_screen(app: App, scene: Scene) -> None:
    """Turn each of the scene's frames into pixels that nobody sees."""
    from ecs.draw.software import OffScreen

    screen = OffScreen(app.canvas.size)

    @system(clock=Clock.RAW, phase=Phase.RENDER)
    def render_frame(tick: Tick) -> None:
        screen.draw(tick.canvas)

    scene.add_system(render_frame)


def _report_cards(scene: Scene, on_card: Callable[[Card], object]) -> None:
    @system(clock=Clock.RAW, run_while_paused=True)
    def tell_of_cards(tick: Tick) -> None:
        for taken in tick.read(CardTaken):
            on_card(taken.card)

    scene.add_system(tell_of_cards)


def play_out(app: App, scene: Scene, steps: int | None, raw_dt: float) -> None:
    """Run frames until exactly `steps` steps have run, or the run has ended."""
    last_step = math.inf if steps is None else steps

    @system(clock=Clock.SIM)
    def stop_at_last_step(tick: Tick) -> None:
        if tick.time.steps >= last_step:
            tick.time.pause()

    scene.add_system(stop_at_last_step)
    with Collector() as collector:
        while scene.time.steps < last_step and scene.world.resource(Run).outcome == "playing":
            run_until_step(app, scene, raw_dt)
            collector.after_frame()


def run_until_step(app: App, scene: Scene, raw_dt: float) -> None:
    """Run frames, through any hit-stop or card, until one has run a step or ended the run."""
    steps, began = scene.time.steps, scene.time.raw_elapsed
    while scene.time.steps == steps and scene.world.resource(Run).outcome == "playing":
        app.frame(raw_dt)
        if scene.time.raw_elapsed - began > _PATIENCE or not app.scenes:
            effects = ", ".join(scene.time.active_labels) or "none"
            raise StuckError(f"the run is stuck after step {steps}; time effects: {effects}")
