"""Each example does what its first line says, and draws it."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from ecs import Health, Invulnerable, Lifetime, Position, Sprite, TimeZone, Velocity, teleport
from ecs.replay import Playback, Recorder, Replay
from ecs.saves import SaveFormat
from ecs.testing import Harness

FOLDER = Path(__file__).parents[2] / "examples"


def start(name, **options):
    module = SimpleNamespace(**runpy.run_path(str(FOLDER / f"{name}.py")))
    return Harness(module.make_app(**options)), module


def only(game, *kinds):
    [(_, components)] = game.world.each(*kinds)
    return components[0]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.py")), ids=lambda path: path.stem)
def test_run_as_a_script_it_opens_a_window_and_draws(path, monkeypatch, dummy_display):
    drawn = []

    def run(app, title):
        Harness(app).frames(3)
        drawn.extend(app.canvas.items())

    monkeypatch.setattr("ecs.App.run", run)
    runpy.run_path(str(path), run_name="__main__")
    assert drawn
    assert f"../examples/{path.name}" in (FOLDER.parent / "docs/guide/examples.md").read_text(
        "utf-8"
    )


def test_hello_holds_still_at_the_wall_and_then_comes_back():
    game, hello = start("hello")
    game.until(lambda: game.scene.time.is_frozen)
    ball = only(game, Position)
    at_the_wall = ball.x
    game.seconds(0.1)
    assert ball.x == at_the_wall > hello.WALL
    game.seconds(0.2)
    assert ball.x < hello.WALL


def test_bullet_time_slows_bullets_and_not_the_player():
    game, example = start("bullet_time")
    game.until(lambda: game.world.count(Lifetime))
    game.press("focus")
    game.frames(1)
    bullet = next(game.world.each(Lifetime))[1][0]
    left = bullet.left
    with game.holding("right"):
        game.seconds(1)
    assert only(game, Position, example.Player).x == pytest.approx(-400 + 320)
    assert left - bullet.left == pytest.approx(0.1)
    game.release("focus")
    game.frames(1)
    assert game.scene.time.effective_scale == 1


def test_the_pause_menu_stops_the_game_resumes_and_quits():
    game, _ = start("pause_menu")
    square = only(game, Sprite)
    game.tap("pause")
    angle = square.angle
    game.seconds(1)
    assert (game.texts[0], square.angle) == ("Paused", angle)
    game.choose("Resume")
    assert square.angle > angle
    game.tap("pause")
    game.choose("Quit")
    game.choose("Yes")
    assert game.app.scenes == ()


def test_rain_gathers_in_the_slow_zone_which_follows_the_pointer():
    game, _ = start("time_zones")
    game.point(640 - 300, 360)
    game.seconds(3)
    rain = game.world.gather(Position, Velocity)[Position]
    counts = {
        at.x: np.count_nonzero(np.hypot(rain.x - at.x, rain.y - at.y) < zone.radius)
        for _, (at, zone) in game.world.each(Position, TimeZone)
    }
    assert counts[-300] > 5 * counts[250] > 0


def test_rewind_goes_back_two_seconds_and_the_fountain_repeats_itself():
    game, _ = start("rewind")
    time = game.scene.time
    game.seconds(3)
    digest = game.world.digest()
    game.tap("rewind")
    game.until(lambda: game.scene.rewind.progress is None)
    assert time.fixed_elapsed == pytest.approx(1, abs=0.1)
    game.until(lambda: time.steps == 180)
    assert game.world.digest() == digest


def test_boids_line_up_with_their_neighbours():
    game, _ = start("boids")

    def agreement():
        boids = game.world.gather(Position, Velocity)
        at, velocity = boids[Position], boids[Velocity]
        _, cell = np.unique(at.x // 32 * 1000 + at.y // 32, return_inverse=True)
        flow = np.hypot(np.bincount(cell, velocity.x), np.bincount(cell, velocity.y))
        return flow.sum() / np.hypot(velocity.x, velocity.y).sum()

    assert (len(game.world), agreement() < 0.3) == (50_000, True)
    game.scene.remove_system("draw_sprites")
    game.until(lambda: agreement() > 0.6, seconds=4)


def test_breakout_scores_while_the_paddle_follows_the_ball_and_ends_when_it_does_not():
    game, breakout = start("breakout")
    score, paddle = game.world.resource(breakout.Game), only(game, Position, breakout.Paddle)
    game.tap("serve")

    def follow_until_five_bricks():
        paddle.x = only(game, Position, breakout.Ball).x + 20
        return score.score == 50

    game.until(follow_until_five_bricks, seconds=30)
    assert (game.world.count(breakout.Brick), score.balls) == (55, 2)
    score.balls = 0
    game.press("left")
    game.until(lambda: "Game over. Press Space" in game.texts, seconds=30)
    game.tap("serve")
    assert game.world.count(breakout.Brick) == 60


def test_top_down_is_won_by_pushing_the_block_and_taking_the_key():
    game, example = start("top_down")
    [(hero, (_, at))] = game.world.each(example.Hero, Position)
    game.world.despawn_batch([e for e, (life,) in game.world.each(Health) if life.hp == 3])
    assert {*example.ROOM[0], *example.ROOM[-1]} == {"#"}
    teleport(game.world, hero, 88, 16)

    def walk(way, until):
        with game.holding(way):
            game.until(until)

    walk("down", lambda: at.y > 43)
    walk("left", lambda: at.x < 42)
    walk("down", lambda: only(game, example.Hero).keys)
    teleport(game.world, hero, 120, 0)
    walk("up", lambda: not game.world.count(example.Door))
    game.until(lambda: only(game, Health, example.Hero).hp < 5)  # the rats are out


def test_top_down_rewinds_a_fight_to_the_same_end():
    game, example = start("top_down")
    [(hero, _)] = game.world.each(example.Hero)
    teleport(game.world, hero, -40, 20)
    game.seconds(0.25)
    game.tap("attack")
    game.until(lambda: game.scene.time.steps == 120)
    assert 2 in game.world.gather(Health, example.Enemy)[Health].hp
    assert game.world.get(hero, Health).hp < 5
    digest = game.world.digest()
    game.scene.rewind.back_to(20)
    game.until(lambda: game.scene.time.steps == 120)
    assert game.world.digest() == digest


def test_top_down_saved_in_a_hit_stop_goes_on_alike_at_another_frame_rate(tmp_path):
    game, example = start("top_down")
    [(hero, _)] = game.world.each(example.Hero)
    teleport(game.world, hero, -24, 40)
    game.until(lambda: game.world.has(hero, Invulnerable))
    saves = SaveFormat("top down", types=[example.Hero, example.Enemy, example.Key, example.Door])
    saves.write(game.scene, tmp_path / "save")
    later = Harness(example.make_app(), fps=144)
    saves.read(tmp_path / "save").load(later.scene)
    for each in game, later:
        each.until(lambda each=each: each.scene.time.steps == 90)
    assert later.world.digest() == game.world.digest()


def test_top_down_replays(tmp_path):
    app, fresh = (start("top_down")[0].app for _ in range(2))
    scene, again = app.scenes[0], fresh.scenes[0]
    for each in app, fresh:
        each.quit()
    recorder = Recorder(app, scene, setup=0)
    app.push(scene)
    game = Harness(app)
    with game.holding("down"), game.holding("right"):
        game.until(lambda: game.world.count(Invulnerable))
    game.tap("attack")
    game.seconds(0.3)
    recorder.save(tmp_path / "replay")
    assert Playback(Replay.load(tmp_path / "replay"), again).verify() is None
