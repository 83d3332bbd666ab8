import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

from ecs import Body, Velocity
from ecs.testing import Harness
from hitstop.templates.platformer.game import app
from hitstop.templates.platformer.game.hero import Hero
from hitstop.templates.platformer.game.level import Caption
from tools.platformer_player import play

# Goes on from each save, and prints the digest after the same input as `carry_on` gives.
RESUME = """
import sys
from ecs.testing import Harness
from hitstop.templates.platformer.game import app
from tests.hitstop.test_platformer import carry_on

for app.SAVE_FILE in map(type(app.SAVE_FILE), sys.argv[1:]):
    game = Harness(app.make_app())
    game.frames(1)
    app.resume(game.app)
    print(carry_on(game))
"""


def carry_on(game):
    """Through the rest of a jump or of the cutscene, and on for two seconds."""
    with game.holding("right"):
        for _ in range(4):
            game.frames(50)
            game.tap("jump")
    return game.world.digest()


def new_game():
    game = Harness(app.make_app())
    game.choose("New game")
    return game


@pytest.fixture(autouse=True)
def save_file(tmp_path, monkeypatch):
    monkeypatch.setattr(app, "SAVE_FILE", tmp_path / "continue.save")


def test_its_code_is_under_300_lines():
    package = Path(app.__file__).parent
    files = [*package.glob("*.py"), package.parents[1] / "play.py"]
    assert sum(len(file.read_text("utf-8").splitlines()) for file in files) < 300


def test_it_can_be_played_from_start_to_flag():
    game = new_game()
    assert len(list(islice(play(game), 2000))) < 2000
    game.frames(1)
    assert "You made it!" in game.texts


def test_saves_in_mid_jump_and_mid_cutscene_go_on_alike_in_a_new_process(displayless_env, tmp_path):
    def is_jumping(world):
        [(_, (_, body, velocity))] = world.each(Hero, Body, Velocity)
        return not body.on_floor and -200 < velocity.y < -150

    files, unbroken = [], []
    for name, has_come in ("jump", is_jumping), ("cutscene", lambda world: world.count(Caption)):
        game = new_game()
        next(at for at in play(game) if at.x > 440 and has_come(game.world))
        for action in "right", "jump", "attack":
            game.release(action)
        game.frames(1)
        files.append(tmp_path / f"{name}.save")
        app.SAVES.write(game.scene, files[-1])
        unbroken.append(carry_on(game))

    command = [sys.executable, "-c", RESUME, *files]
    env = displayless_env | {"HITSTOP_NUMBA": "0"}
    assert subprocess.check_output(command, env=env, text=True).split() == unbroken
    assert unbroken[0] != unbroken[1]


def test_a_damaged_save_is_explained_and_left_alone():
    app.SAVE_FILE.write_bytes(b"not a save")
    game = Harness(app.make_app())
    game.choose("Continue")
    assert any("cannot be continued" in text for text in game.texts)
    game.app.quit()
    assert app.SAVE_FILE.read_bytes() == b"not a save"
