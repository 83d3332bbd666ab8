from ecs import Position, Sprite
from ecs.testing import Harness

from game.app import make_app
from game.components import Player, Score
from game.systems import GEM, ROCK


def player_position(game):
    [(_, (_, position))] = game.world.each(Player, Position)
    return position


def drop_on_player(game, prefab):
    at = player_position(game)
    prefab.spawn(game.world, Position(at.x, at.y))
    game.frames(1)


def test_a_gem_scores():
    game = Harness(make_app())
    drop_on_player(game, GEM)
    assert game.world.resource(Score).points == 1


def test_a_crash_stops_time_for_a_moment():
    game = Harness(make_app())
    drop_on_player(game, ROCK)
    with game.holding("right"):
        game.seconds(0.2)
        assert player_position(game).x == 0
        game.seconds(0.2)
        assert player_position(game).x > 0


def test_nothing_moves_under_the_pause_menu():
    game = Harness(make_app())
    position = player_position(game)
    game.tap("key:escape")
    with game.holding("right"):
        game.seconds(1)
        assert "Paused" in game.texts
        assert position.x == 0
        game.tap("key:enter")
        game.frames(1)
        assert position.x > 0


def test_the_player_can_rebind_a_key():
    game = Harness(make_app())
    game.tap("key:escape")
    for label in "Options", "Controls", "Right":
        game.choose(label)
    game.tap("key:l")
    for label in "Back", "Back", "Resume":
        game.choose(label)
    game.tap("key:l")
    assert player_position(game).x > 0


def test_three_crashes_end_the_game_and_it_can_be_played_again():
    game = Harness(make_app())
    for _ in range(3):
        drop_on_player(game, ROCK)
        game.seconds(0.3)
    assert "Game over" in game.texts
    game.choose("Play again")
    assert game.world.resource(Score).lives == 3


def test_continue_brings_the_game_back(tmp_path):
    def images(game):
        return {entity: sprite.image.name for entity, (sprite,) in game.world.each(Sprite)}

    game = Harness(make_app(save_file=tmp_path / "a.save"))
    drop_on_player(game, GEM)
    game.seconds(1.5)
    before = images(game)
    game.app.quit()

    game = Harness(make_app(save_file=tmp_path / "a.save"))
    game.tap("key:enter")  # on Continue
    assert images(game) == before
    assert game.world.resource(Score).points == 1
