"""An esper game that keeps its loop, and whose contexts were filled before any scene existed."""

import gc
import weakref
from dataclasses import dataclass

import esper
import pygame
import pytest

from ecs import EsperGame, Position, World

STEP = 1 / 60


@pytest.fixture(autouse=True)
def _own_contexts():
    before = set(esper.list_worlds())
    esper.switch_world("level")
    yield
    esper.switch_world("default")
    for name in {"level", "menu"} & set(esper.list_worlds()) - before:
        esper.delete_world(name)


@dataclass
class Health:
    points: int


class Logged(esper.Processor):
    def __init__(self, log):
        self.log = log

    def process(self, dt):
        self.log.append((type(self).__name__, dt))


class Keys(Logged):
    pass


class Move(Logged):
    pass


class Draw(Logged):
    pass


class Once(esper.Processor):
    def __init__(self, action):
        self.actions = [action]

    def process(self):
        while self.actions:
            self.actions.pop()()


@pytest.fixture
def log():
    log = []
    for kind in Keys, Move, Draw:
        esper.add_processor(kind(log))
    return log


def test_a_world_adopts_all_that_a_context_holds():
    heard = []

    def hear():
        heard.append(esper.current_world)

    gone, health = esper.create_entity(), Health(3)
    hero, dying = esper.create_entity(health, Position(1, 2)), esper.create_entity()
    esper.delete_entity(gone, immediate=True)
    esper.delete_entity(dying)
    esper.set_handler("ring", hear)
    esper.add_processor(processor := Once(lambda: esper.dispatch_event("ring")))
    esper.switch_world("menu")

    world = World()
    world.adopt("level")
    assert esper.current_world == "menu"
    assert (world.get(hero, Health) is health, world.read([hero], Position).y[0]) == (True, 2)
    esper.switch_world("level")
    esper.process()
    assert (heard, esper.get_processor(Once), len(world)) == (["level"], processor, 1)
    assert esper.create_entity() == dying + 1


def test_the_default_context_can_be_adopted_and_is_empty_after_a_close():
    esper.switch_world("default")
    hero, world = esper.create_entity(Health(1)), World()
    world.adopt()
    assert world.exists(hero)
    world.close()
    assert (esper.current_world, esper.get_component(Health)) == ("default", [])


def test_adopting_needs_an_empty_world_and_a_free_context():
    used, first = World(), World()
    used.spawn()
    with pytest.raises(ValueError, match="empty world"):
        used.adopt("level")
    first.adopt("level")
    with pytest.raises(ValueError, match="already belongs to a world"):
        World().adopt("level")
    with pytest.raises(TypeError, match="name of an esper context"):
        World().adopt(None)


def test_an_adopted_context_lasts_until_it_is_deleted():
    hero, world = esper.create_entity(Health(1)), World()
    world.adopt("level")
    watched = weakref.ref(world)
    del world
    esper.switch_world("menu")
    gc.collect()
    assert watched().exists(hero)
    esper.delete_world("level")
    gc.collect()
    assert watched() is None


def test_every_frame_processors_go_round_the_steps_in_real_time(log):
    game = EsperGame(every_frame=[Keys, Draw], step=1 / 16)
    game.time.scale_by(2)
    game.frame(1 / 16)
    assert log == [(name, 1 / 16) for name in ("Keys", "Move", "Move", "Draw")]


@pytest.mark.parametrize("stop", [lambda time: time.freeze_for(1), lambda time: time.pause()])
def test_they_go_on_while_the_others_stop(log, stop):
    game = EsperGame(every_frame=[Keys, Draw])
    game.frame()
    stop(game.time)
    log.clear()
    game.frame(0.02)
    assert log == [("Keys", 0.02), ("Draw", 0.02)]


@pytest.mark.parametrize("every_frame", [[], [Keys]], ids=["after the steps", "before them"])
def test_one_that_moves_and_draws_runs_once_a_frame_in_the_games_time(log, every_frame):
    game = EsperGame(every_frame=every_frame, variable_step=[Move])
    game.frame()
    log.clear()
    game.frame(0.001)
    game.frame(0.05)
    for start in lambda: game.time.freeze_for(1), game.time.pause, lambda: game.time.scale_by(0.5):
        effect = start()
        game.frame(0.04)
        effect.release()
    assert [dt for name, dt in log if name == "Move"] == [0.001, 0.05, 0, 0, 0.02]


def test_it_is_rewound_and_gets_no_time_meanwhile():
    class Golf(esper.Processor):
        played = 0

        def process(self, dt):
            self.played += dt
            shown.append((self.played, dt))

    shown, game = [], EsperGame(variable_step=[Golf])
    esper.add_processor(Golf())
    game.scene.rewind.record(seconds=5)
    for frame in range(90):
        if frame >= 60:
            game.scene.rewind.hold()
        game.frame()
    assert (len(shown), {dt for _, dt in shown[61:]}) == (90, {0})
    assert shown[-1][0] == pytest.approx(0.5, abs=0.15)


def test_what_a_pause_menu_deletes_is_gone_in_the_next_frame():
    button = esper.create_entity(Health(1))
    esper.add_processor(Once(lambda: esper.delete_entity(button)))
    game = EsperGame(every_frame=[Once])
    game.time.pause()
    game.frame()
    game.frame()
    assert esper.get_component(Health) == []


def test_with_no_dt_a_frame_is_one_step_and_slow_motion_skips_some(log):
    game = EsperGame(every_frame=Draw)
    for frame in range(200):
        if frame == 100:
            game.time.scale_by(0.25)
        game.frame()
    assert (log.count(("Move", STEP)), log.count(("Draw", STEP))) == (125, 200)


def test_the_first_frame_has_a_step_however_short_it_is(log):
    EsperGame(every_frame=[Draw]).frame(0)
    assert [name for name, _ in log] == ["Keys", "Move", "Draw"]


def test_milliseconds_go_in_and_out(log):
    EsperGame(every_frame=[Draw], step=0.02, milliseconds=True).frame(40)
    assert log[-2:] == [("Move", 20), ("Draw", 40)]


def test_arguments_go_by_name_and_each_event_is_seen_once():
    seen = []

    class Control(esper.Processor):
        def process(self, events, dt, screen):
            seen.append((events, screen))

    esper.add_processor(Control())
    game = EsperGame()
    game.frame(STEP, events=["a"], screen=1, unused=0)
    game.frame(0, events=iter("b"), screen=2)
    game.frame(2 * STEP, events=["c"], screen=3)
    assert seen == [(["a"], 1), (["b", "c"], 3), ([], 3)]
    with pytest.raises(TypeError, match=r"Control\.process.* only dt, events: missing .*'screen'"):
        game.frame(events=[])


class Echo(esper.Processor):
    def __init__(self):
        self.calls = []

    def process(self, *args, **kwargs):
        self.calls.append((*args, *kwargs.items()))


@pytest.mark.parametrize(
    ("args", "kwargs", "milliseconds", "expected"),
    [
        (("screen", 0.04), {}, False, [("screen", 0.02)] * 2),
        ((0.04, 7), {"loud": True}, False, [(0.02, 7, ("loud", True))] * 2),
        ((0.1, 0.2), {"dt": 0.04}, False, [(0.1, 0.2, ("dt", 0.02))] * 2),
        ((True, 40), {}, True, [(True, 20)] * 2),
        ((None,), {}, False, [(None,)]),
        ((True,), {}, False, [(True,)]),
        (("screen", [1, 2]), {}, False, [("screen", [1, 2])]),
    ],
)
def test_positional_arguments_keep_their_places(args, kwargs, milliseconds, expected):
    esper.add_processor(echo := Echo())
    EsperGame(step=0.02, milliseconds=milliseconds).frame(*args, **kwargs)
    assert echo.calls == expected


def test_pygames_events_wait_through_a_hit_stop_but_not_a_pause():
    class Menu(Echo):
        pass

    a, b, c, d = (pygame.Event(pygame.KEYDOWN, key=key) for key in range(4))
    esper.add_processor(echo := Echo())
    esper.add_processor(menu := Menu())
    game = EsperGame(every_frame=[Menu])
    game.frame([a], 2 * STEP)
    freeze = game.time.freeze_for(1)
    game.frame([b], STEP)
    freeze.release()
    pause = game.time.pause()
    game.frame([c], STEP)
    pause.release()
    game.frame([], STEP)
    game.frame([d], STEP)
    assert [events for events, _ in echo.calls] == [[a], [], [b], [d]]
    assert [events for events, _ in menu.calls] == [[a], [b], [c], [], [d]]


def test_drawing_and_the_loop_can_read_an_entity_that_the_last_step_deleted():
    hero, seen = esper.create_entity(Health(0)), []

    class Hud(esper.Processor):
        def process(self):
            seen.append(esper.try_component(hero, Health))

    esper.add_processor(Once(lambda: esper.delete_entity(hero)))
    esper.add_processor(Hud())
    game = EsperGame(every_frame=[Hud])
    game.frame()
    assert esper.component_for_entity(hero, Health) == Health(0)
    game.frame()
    assert seen == [Health(0), None]


def test_a_processor_switches_contexts_and_the_effects_of_the_last_one_wait(log):
    game = EsperGame()
    game.time.scale_by(0.5)
    esper.add_processor(Once(lambda: esper.switch_world("menu")))
    game.frame(0.1)
    assert (esper.current_world, game.time.effective_scale, len(log)) == ("menu", 1, 3)
    game.frame(0.1)
    esper.switch_world("level")
    assert (game.time.effective_scale, len(log)) == (0.5, 3)


def test_a_processor_deletes_its_own_context_to_start_again():
    def restart():
        esper.switch_world("menu")
        esper.delete_world("level")
        esper.switch_world("level")
        esper.create_entity(Health(9))

    esper.create_entity(Health(1))
    esper.add_processor(Once(restart))
    game = EsperGame()
    old = game.scene
    game.frame()
    assert [health for _, (health,) in game.scene.world.each(Health)] == [Health(9)]
    assert (len(old.world), esper.current_world) == (0, "level")


def test_a_new_game_takes_over_a_context_and_its_scene(log):
    scene = EsperGame().scene
    game = EsperGame(every_frame=[Draw], milliseconds=True)
    game.frame(20)
    assert (game.scene is scene, log[-1]) == (True, ("Draw", 20))
    with pytest.raises(ValueError, match="'level' already runs with step="):
        EsperGame(step=0.02).frame()


def test_effects_are_not_listed_and_clear_database_ends_them_and_starts_the_ids_again():
    game, hero = EsperGame(), esper.create_entity(Health(1))
    game.time.freeze_entity_for(hero, 9)
    game.time.scale_by(0.5)
    assert list(esper.get_entities()) == [hero]
    esper.clear_database()
    assert esper.create_entity(Health(2)) == hero
    assert (game.time.scale_for(hero), game.scene.world.get(hero, Health)) == (1, Health(2))


def test_bad_arguments_are_refused():
    with pytest.raises(TypeError, match="expected a type"):
        EsperGame(every_frame=[Draw([])])
    with pytest.raises(ValueError, match="Draw is in both"):
        EsperGame(every_frame=[Draw], variable_step=[Draw])
    with pytest.raises(ValueError, match="milliseconds=True"):
        EsperGame().frame(16)
    with pytest.raises(ValueError, match="dt must be"):
        EsperGame().frame(-1)
    with pytest.raises(TypeError, match="any of 2 numbers could be the delta time"):
        EsperGame().frame(0.1, 0.2)
