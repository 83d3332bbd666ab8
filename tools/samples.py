"""Plays Stillfire, and keeps what it stores for the tests: `python -m tools.samples`.

Run it once for each release. Every later release must open these files, so they never change.
"""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import ecs
from components.combat import Immortal
from components.run import Abandon, Run
from components.run_definition import Knobs, RunDefinition
from components.screens import RunPhase
from components.ship import Ship
from components.weapons import SetWeaponMode
from ecs import Position, Scene
from ecs.mods import Content, load
from ecs.testing import Harness
from hitstop.game import BASE_MOD, result_of
from hitstop.host import GameHost, Options
from hitstop.profile import Profile
from systems.screens import phase_of
from tools.stored_names import stored_names

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "tests" / "hitstop" / "samples"

FPS = 10
PATIENCE = 600  # seconds of play
BY_HAND = RunDefinition(seed=5, knobs=Knobs(enemy_speed=4, enemy_count=3, enemy_hull=0.2))
WON = RunDefinition(seed=2, ship="ship.wasp", knobs=Knobs(duration=0.002, enemy_hull=0.001))
# Short sectors, so that a boss comes soon, with much else going on around it.
SAVED = RunDefinition(
    seed=1,
    artifacts=("artifact.droid", "artifact.ember", "artifact.frost", "artifact.storm"),
    knobs=Knobs(duration=0.08, enemy_hull=0.3, xp=4),
)
SAVED_SECONDS = 50


def release() -> str:
    return ecs.__version__


def write_samples(folder: Path) -> None:
    """A profile, a save and a replay, how their runs stood, and this release's names."""
    content = load(base=BASE_MOD)
    with tempfile.TemporaryDirectory() as temporary:
        home = Path(temporary)
        facts = {"replay": record_by_hand(content, home)}
        win(content, home)
        facts["save"] = save_mid_run(content, home, SAVED_SECONDS)
        folder.mkdir(parents=True, exist_ok=True)
        for name in ("profile.json", "run.save", "run.replay"):
            shutil.copyfile(home / name, folder / name)
    for name, data in {"facts.json": facts, "names.json": stored_names(content)}.items():
        (folder / name).write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8")


def facts_of(scene: Scene) -> dict[str, Any]:
    """No digest, which a new field would change."""
    result, ship = asdict(result_of(scene)), scene.world.gather(Ship, Position)[Position]
    facts = {name: result[name] for name in ("steps", "kills", "level", "sector", "outcome")}
    return facts | {"x": float(ship.x[0]), "y": float(ship.y[0])}


def record_by_hand(content: Content, home: Path) -> dict[str, Any]:
    """With settings and keys of the player's own, a pause, and commands from outside."""
    settings, keys = {"music_volume": 0.3, "shake": False}, {"right": ["key:l", "pad:leftx+"]}
    Profile(home).file.change(lambda document: document.update(settings=settings, bindings=keys))
    with _playing(content, home, BY_HAND, Options(replay=home / "run.replay")) as game:
        with game.holding("key:l", "key:w"):
            game.seconds(1)
        for _ in range(2):
            game.tap("key:escape")
            game.frames(2)
        for manual in True, False:
            game.scene.command(SetWeaponMode(0, manual))
            with game.holding("key:a", "key:space"):
                game.seconds(1.5)
        game.scene.command(Abandon())
        game.frames(2)
        return facts_of(game.scene)


def win(content: Content, home: Path) -> None:
    with _playing(content, home, WON, Options(autopilot=True)) as game:
        game.until(lambda: game.world.resource(Run).outcome == "won", PATIENCE)
        game.frames(2)


def save_mid_run(content: Content, home: Path, seconds: float) -> dict[str, Any]:
    """As closing the window does."""
    with _playing(content, home, SAVED, Options(autopilot=True)) as game:
        game.until(lambda: game.scene.time.fixed_elapsed >= seconds, PATIENCE)
        game.until(lambda: phase_of(game.world) is RunPhase.PLAYING, PATIENCE)
        return facts_of(game.scene)


@contextmanager
def _playing(
    content: Content, home: Path, definition: RunDefinition, options: Options
) -> Iterator[Harness]:
    with closing(GameHost(content, Profile(home, print), definition, options)) as host:
        host.start_run()
        game = Harness(host.app, FPS)
        if options.autopilot:
            game.world.add_batch(game.world.gather(Ship).entities, Immortal())
        yield game
        host.app.quit()


if __name__ == "__main__":
    write_samples(folder := SAMPLES / release())
    print(f"Wrote {folder.relative_to(ROOT)}")
