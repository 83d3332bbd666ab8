import pytest

from ecs import Body, Position
from ecs.testing import Harness
from ecs.tiles import Tiles

from game import app
from game.enemies import BAT, SLIME, Enemy
from game.hero import Hero


@pytest.fixture
def game(tmp_path, monkeypatch):
    """A new game, with the hero standing at the start. Your own save is left alone."""
    monkeypatch.setattr(app, "SAVE_FILE", tmp_path / "continue.save")
    game = Harness(app.make_app())
    game.choose("New game")
    game.seconds(0.1)
    return game


def of(game, name, kind=Position):
    """A component of the object with this name in the map."""
    return game.world.get(game.world.resource(Tiles).entity(name), kind)


def put_hero(game, x, y=201):
    of(game, "hero").x, of(game, "hero").y = x, y
    game.frames(2)


def jump_height(game, seconds_held):
    floor = top = of(game, "hero").y
    game.press("jump")
    for frame in range(60):
        if frame == round(seconds_held * 60):
            game.release("jump")
        game.frames(1)
        top = min(top, of(game, "hero").y)
    return floor - top


def test_a_tap_is_a_hop_and_a_hold_clears_two_tiles(game):
    assert jump_height(game, 0.05) < 32 < jump_height(game, 0.5)


@pytest.mark.parametrize(("late", "jumps"), [(0.05, True), (0.2, False)])
def test_a_jump_still_works_just_after_a_ledge(game, late, jumps):
    put_hero(game, 350, 121)
    with game.holding("right"):
        game.until(lambda: not of(game, "hero", Body).on_floor)
        game.seconds(late)
    assert (jump_height(game, 0.5) > 32) == jumps


def test_a_jump_pressed_just_before_landing_happens_on_landing(game):
    put_hero(game, 40, 150)
    game.until(lambda: of(game, "hero").y > 190)
    with game.holding("jump"):
        game.seconds(0.35)
    assert of(game, "hero").y < 170


def test_the_hero_never_leaves_the_ground_over_the_hill(game):
    with game.holding("right"):
        while of(game, "hero").x < 245:
            game.frames(1)
            assert of(game, "hero", Body).on_floor


def test_a_hit_stops_attacker_and_victim_while_the_world_goes_on(game):
    slime = SLIME.spawn(game.world, Position(60, 203))
    bystander = game.world.get(SLIME.spawn(game.world, Position(110, 203)), Position)
    game.tap("attack")
    game.until(lambda: game.world.get(slime, Enemy).hearts == 1)
    victim = game.world.get(slime, Position)
    game.frames(1)
    before = of(game, "hero").x, victim.x, bystander.x
    game.frames(3)
    assert (of(game, "hero").x, victim.x) == before[:2]
    assert bystander.x != before[2]
    game.seconds(0.3)
    assert of(game, "hero").x < before[0] < before[1] < victim.x


def test_a_bat_dives_and_takes_a_heart(game):
    BAT.spawn(game.world, Position(80, 160))
    game.until(lambda: of(game, "hero", Hero).hearts == 2)


def test_the_lift_carries_the_hero_up(game):
    put_hero(game, 624, 190)
    game.seconds(3)
    assert of(game, "hero").y == pytest.approx(105)


def test_the_hourglass_slows_the_hero(game):
    put_hero(game, 840, 121)
    hero = game.world.resource(Tiles).entity("hero")
    assert game.scene.time.scale_for(hero) == pytest.approx(0.4)


def test_the_cutscene_holds_the_hero_until_it_is_read(game):
    put_hero(game, 550)
    with game.holding("right"):
        game.seconds(2)
        assert any("hourglass" in text for text in game.texts)
        assert of(game, "hero").x < 552
        for _ in range(2):
            game.tap("jump")
        game.seconds(0.3)
    assert of(game, "hero").x > 560


def test_holding_rewind_undoes_a_fall(game):
    put_hero(game, 420)
    with game.holding("right"):
        game.until(lambda: "Hold rewind to undo that." in game.texts)
    with game.holding("rewind"):
        game.seconds(1)
    game.seconds(1)
    assert of(game, "hero", Hero).hearts == 3
    assert of(game, "hero", Body).on_floor


def test_the_flag_ends_the_game(game):
    put_hero(game, 1224, 89)
    game.frames(2)
    assert "You made it!" in game.texts


def test_continue_brings_the_game_back(game):
    put_hero(game, 184, 152)
    game.app.quit()
    game = Harness(app.make_app())
    game.choose("Continue")
    assert (of(game, "hero").x, of(game, "hero", Hero).coins) == (184, 1)
