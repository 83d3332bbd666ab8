"""Loading Stillfire with its mods, and starting a run."""

import os
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from msgspec.structs import replace

import content as stillfire
from components.attract import AttractMode
from components.combat import Immortal
from components.results import Outcome, Results
from components.run_definition import RunDefinition
from components.sandbox import InitialState
from components.sectors import Sector
from components.ship import Autopilot, Ship
from ecs import App, Scene, World
from ecs.kernels import without_numba
from ecs.mods import Content, discover, leave_out, load, smoke_test
from hitstop.controls import bind_controls
from systems.run.results import results_so_far
from systems.weapons.offers import mounted

BASE_MOD = Path(stillfire.__file__).parent
ENTRY_POINT_GROUP = "hitstop.mods"
SMOKE_FRAMES = 5  # every start with mods pays for these; `hitstop check` plays more
PICTURE_STAGES = ("pause", "menus", "look", "sound", "camera", "draw", "sprites")


def home_folder() -> Path:
    home = os.environ.get("HITSTOP_HOME") or platformdirs.user_data_dir("hitstop", appauthor=False)
    return Path(home)


def mods_folder() -> Path:
    return home_folder() / "mods"


def load_content(mods: Iterable[Path] = ()) -> Content:
    """Stillfire, with these mods, those in the user's folder and those of installed packages.

    The player can switch off all but the first kind. A mod is skipped if it has a mistake, or if
    a run with it raises in its first few steps.
    """
    installed, choices = discover(mods_folder(), ENTRY_POINT_GROUP), home_folder() / "mods.json"
    content = load(installed, base=BASE_MOD, choices=choices, forced=mods)
    return smoke_test(content, lambda tested: try_run(tested, RunDefinition(), SMOKE_FRAMES))


def try_run(content: Content, definition: RunDefinition, frames: int) -> App:
    """Play the first frames of a run as a player would see them, and raise what they raise."""
    app, scene = App(), new_run(content, definition)
    bind_controls(app)
    app.push(scene)
    with closing(scene.world):
        for _ in range(frames):
            app.step_once()
    return app


def new_run(
    content: Content,
    definition: RunDefinition,
    *,
    autopilot: bool = False,
    god: bool = False,
    picture: bool = True,
    attract: bool = False,
) -> Scene:
    """A scene with the ship just launched. Leaving out the `picture` changes no result."""
    scene = Scene(definition.seed)
    scene.world.add_resource(definition)
    if attract:
        scene.world.add_resource(AttractMode())
    content.install(scene, definition.options)
    assist_ship(scene.world, autopilot=autopilot, god=god)
    if not picture:
        leave_out(scene, *PICTURE_STAGES)
    return scene


def assist_ship(world: World, *, autopilot: bool, god: bool) -> None:
    """Turn on the autopilot and god mode, where they are asked for."""
    for kind, wanted in (Autopilot, autopilot), (Immortal, god):
        if wanted:
            world.add_batch(world.gather(Ship, without=[kind]).entities, kind())
    if autopilot:
        for weapon in mounted(world):
            weapon.manual = False  # it never pulls the trigger


def new_sandbox(
    content: Content,
    definition: RunDefinition,
    *,
    autopilot: bool = False,
    god: bool = False,
    picture: bool = True,
) -> Scene:
    """As `new_run`, with the sandbox in it, and one step on."""
    from content import sandbox  # only now, so that ordinary play does not load it

    scene = new_run(content, definition, picture=picture)
    sandbox.install(scene, picture=picture)
    initial = initial_sandbox_state(content, definition, autopilot=autopilot, god=god)
    scene.restore(scene.world.add_resource(initial).snapshot)
    return scene


def initial_sandbox_state(
    content: Content, definition: RunDefinition, *, autopilot: bool = False, god: bool = False
) -> InitialState:
    """A snapshot after the first step.

    Gear and terrain arrive in that step, and would undo a command given before it.
    """
    from content import sandbox

    definition = replace(definition, chests=definition.chests or ())  # the field starts empty
    app, scene = App(), new_run(content, definition, autopilot=autopilot, god=god, picture=False)
    sandbox.install(scene, picture=False)
    app.push(scene)
    with without_numba():  # or the window would open only once the kernels had compiled
        while not scene.time.steps and not scene.time.is_frozen:
            app.step_once()
    return InitialState(scene.snapshot())


def results_on_quit(world: World) -> Results:
    """The results if the player quits now. Quitting during the victory screen is still a win."""
    results, sector = results_so_far(world), world.resource(Sector)
    if results.outcome != "playing":
        return results
    return replace(results, outcome="won" if sector.last and sector.cleared else "abandoned")


@dataclass(frozen=True, slots=True)
class Result:
    """How a run stands. `seconds` is sim time, and `digest` hashes the simulation state."""

    steps: int
    seconds: float
    kills: int
    level: int
    sector: int
    score: int
    outcome: Outcome
    weapons: tuple[str, ...]
    digest: str


def result_of(scene: Scene) -> Result:
    results = results_so_far(scene.world)
    return Result(
        steps=scene.time.steps,
        seconds=round(scene.time.fixed_elapsed, 3),
        kills=results.kills,
        level=results.level,
        sector=results.sector,
        score=results.score,
        outcome=results.outcome,
        weapons=tuple(weapon.kind.name for weapon in mounted(scene.world) if weapon.kind),
        digest=scene.world.digest(),
    )
