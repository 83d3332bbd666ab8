"""Input on an entity's own time, and the buffer window."""

import random

import pytest

from ecs import Clock, Component, Phase, Position, Scene, TimeEffect, TimeScale, TimeZone, system
from ecs.replay import Playback, Recorder, Replay
from ecs.saves import SaveFormat
from ecs.testing import Harness
from ecs.time.timed_input import MOST_WAITING, InputState
from tests.ecs.rig import Rig, add

SAVES = SaveFormat("timed input")


class Stunned(Component):
    pass


class Game(Rig):
    """Its one system passes over the player while that is stopped, as systems do."""

    def __init__(self, ask=lambda keys, step: keys.pressed("jump")):
        super().__init__()
        self.player, self.jumps, self.ask = self.world.spawn(Position()), [], ask
        self.system = self.add(self.jump)

    def jump(self, tick):
        if tick.dt_for(self.player) and self.ask(tick.input_for(self.player), tick.time.steps):
            self.jumps.append(tick.time.steps)

    def stun(self, steps):
        self.time.freeze_entity_for(self.player, steps / 60, clock=Clock.STEP)

    def tap(self, action="jump"):
        self.app.input.tap(action)
        self.run()


def on_landing(step):
    return lambda keys, now: now >= step and keys.pressed("jump", within=0.1)


STOPS = {
    "entity": lambda player: [TimeEffect(0, target=player)],
    "group": lambda player: [TimeEffect(0, target=Position)],
    "all but another": lambda player: [Stunned(), TimeEffect(0, exclude=[Stunned])],
    "zone": lambda player: [Position(1, 0), TimeZone(0, 5)],
}


@pytest.mark.parametrize("steps_before", [0, 3])
@pytest.mark.parametrize("stop", STOPS)
def test_a_press_waits_for_a_stopped_entity_and_arrives_once(stop, steps_before):
    game = Game()
    in_scene = game.watch(lambda tick: tick.input.pressed("jump"))
    game.run(steps_before)
    cause = game.world.spawn(*STOPS[stop](game.player))
    game.tap()
    game.run(4)
    game.world.despawn(cause)
    game.run(5)
    assert game.jumps == [steps_before + 6]
    assert in_scene.index(True) == steps_before
    assert sum(in_scene) == 1


def test_taps_arrive_in_order_one_a_step_and_count_as_held():
    seen = []
    game = Game(lambda k, _: seen.append((k.pressed("jump"), k.held("jump"), k.released("jump"))))
    game.stun(3)
    game.tap()
    game.tap()
    game.run(4)
    assert seen == [(True, True, True), (True, True, True), (False, False, False)]


def test_a_stopped_entity_that_is_asked_has_no_press_yet():
    game = Game()
    seen = game.watch(lambda tick: tick.input_for(game.player).pressed("jump"))
    game.stun(2)
    game.tap()
    game.run(3)
    assert (seen, game.jumps) == ([False, False, True, False], [3])


@pytest.mark.parametrize("is_early", [False, True])
def test_no_press_is_lost_to_a_stop_that_begins_or_ends_within_a_step(is_early):
    game = Game()
    order = {"before" if is_early else "after": game.system}
    scales = {3: 0, 5: 1}
    game.add(
        lambda tick: (
            tick.time.steps in scales
            and tick.world.add(game.player, TimeScale(scales[tick.time.steps]))
        ),
        **order,
    )
    game.run(2)
    game.tap()
    game.run(1)
    game.tap()
    game.run(4)
    assert game.jumps == ([5, 6] if is_early else [3, 6])


def test_a_press_that_nobody_asks_for_while_the_entity_runs_is_gone():
    game = Game(lambda keys, step: step > 5 and keys.pressed("jump"))
    game.stun(2)
    game.tap()
    game.run(9)
    assert game.jumps == []


def test_only_presses_since_the_entity_stopped_wait_for_its_first_asking():
    game = Game(lambda keys, step: keys.pressed("jump") or keys.pressed("dash"))
    game.scene.remove_system(game.system)
    game.time.freeze_entity_for(game.world.spawn(), 9)
    game.tap()
    game.tap()
    game.stun(2)
    game.scene.add_system(game.system)
    game.tap("dash")
    game.run(5)
    assert game.jumps == [5]


@pytest.mark.parametrize("phase", [Phase.INPUT, Phase.FIXED])
def test_a_press_that_an_earlier_system_consumes_reaches_no_entity(phase):
    game = Game(on_landing(0))
    order = {"before": game.system} if phase is Phase.FIXED else {}
    game.add(lambda tick: tick.input.consume("jump"), phase=phase, **order)
    game.tap()
    game.stun(2)
    game.tap()
    game.run(4)
    assert game.jumps == []


def test_each_entity_uses_its_own_press():
    game = Game(on_landing(0))
    twin = game.world.spawn()
    seen = game.watch(lambda tick: tick.input_for(twin).pressed("jump", within=0.1))
    game.tap()
    game.run(1)
    assert (game.jumps, seen) == ([1], [True, False])


@pytest.mark.parametrize(("landing", "jumps"), [(1, [1]), (4, [4]), (7, [7]), (8, [])])
def test_a_press_counts_once_within_its_window(landing, jumps):
    game, ask = Game(on_landing(landing)), on_landing(landing)
    in_scene = game.watch(lambda tick: ask(tick.input, tick.time.steps) and tick.time.steps)
    game.tap()
    game.run(12)
    assert game.jumps == list(filter(None, in_scene)) == jumps


@pytest.mark.parametrize(("landing", "jumps"), [(23, [23]), (24, [])])
def test_the_window_is_on_the_entitys_own_time(landing, jumps):
    game = Game(on_landing(landing))
    game.time.scale_entity_by(game.player, 0.5)
    game.tap()
    game.stun(10)
    game.run(30)
    assert game.jumps == jumps


def test_a_first_asking_sees_a_press_in_the_window():
    game = Game(on_landing(0))
    game.scene.remove_system(game.system)
    game.tap()
    game.run(2)
    game.scene.add_system(game.system)
    game.run(5)
    assert game.jumps == [4]


def test_consume_empties_the_buffer():
    game = Game(lambda keys, step: keys.consume("jump") if step == 2 else on_landing(3)(keys, step))
    game.tap()
    game.run(5)
    assert game.jumps == []


@pytest.mark.parametrize("steps_before", [0, 1])
@pytest.mark.parametrize("saved_at", [3, 8])
def test_waiting_and_buffered_presses_are_saved_and_rewound(tmp_path, steps_before, saved_at):
    game, loaded = Game(on_landing(10)), Game(on_landing(10))
    game.scene.rewind.record(seconds=1, every=1)
    game.run(steps_before)
    game.stun(6 - steps_before)
    game.tap()
    game.run(saved_at - game.time.steps)
    SAVES.write(game.scene, tmp_path / "game.save")
    loaded.app.pop()
    SAVES.read(tmp_path / "game.save").load(loaded.scene)
    loaded.app.push(loaded.scene)
    loaded.run(12)
    for _ in range(2):
        game.run(12)
        game.scene.rewind.back_to(saved_at)
    assert (game.jumps, loaded.jumps) == ([10, 10], [10])


def test_a_rewind_forgets_a_later_press():
    game = Game()
    game.scene.rewind.record(seconds=1, every=1)
    game.stun(6)
    game.run(2)
    game.tap()
    game.scene.rewind.back_to(2)
    game.run(9)
    assert game.jumps == []


def test_entering_a_scene_again_forgets_its_presses():
    game = Game(on_landing(0))
    game.stun(6)
    game.tap()
    game.app.replace(game.scene)
    game.run(9)
    assert game.jumps == []


def brawl(scene):
    player = scene.world.spawn(Position())

    def fight(tick):
        at, roll = tick.world.get(player, Position), tick.random("hits").random()
        if tick.dt_for(player):
            keys = tick.input_for(player)
            at.x += keys.pressed("punch")
            at.y += roll < 0.3 and keys.pressed("jump", within=0.05)
        if roll > 0.9:
            tick.time.freeze_entity_for(player, 0.07)
            tick.time.freeze_for(0.02)

    add(scene, fight)
    return player


def test_every_press_arrives_once_at_any_frame_rate_and_is_replayed(tmp_path):
    rig, chance, punches = Rig(), random.Random(3), 0
    player = brawl(rig.scene)
    recorder = Recorder(rig.app, rig.scene, digest_every=5)
    for _ in range(300):
        action = chance.choice(["punch", "jump", "other", "other"])
        punches += action == "punch"
        rig.app.input.tap(action)
        rig.run(dt=chance.choice([1 / 144, 1 / 60, 1 / 20]))
    rig.run(60)
    recorder.save(tmp_path / "brawl.replay")
    assert rig.world.get(player, Position).x == punches
    again = Scene()
    brawl(again)
    assert Playback(Replay.load(tmp_path / "brawl.replay"), again).verify() is None


def test_nothing_is_kept_for_the_despawned_and_little_for_the_stopped():
    game = Game()
    game.run()
    game.world.add(game.player, TimeScale(0))
    for _ in range(MOST_WAITING):
        game.tap()
    state = game.scene.core.timed_input.capture()
    assert len(state.missed) == len(state.followers[game.player].waiting["jump"]) == MOST_WAITING
    game.world.despawn(game.player)
    game.run()
    state = game.scene.core.timed_input.capture()
    assert state == InputState(state.buffer)


@pytest.mark.parametrize(
    "ask", [lambda tick: tick.input_for(1), lambda tick: tick.input.pressed("jump", within=1)]
)
def test_outside_a_step_it_is_an_error(ask):
    rig = Rig()
    rig.add(ask, phase=Phase.UPDATE)
    with pytest.raises(RuntimeError, match=r"Phase\.FIXED"):
        rig.run()


def test_a_negative_window_is_an_error():
    with pytest.raises(ValueError, match="within"):
        Game(lambda keys, _: keys.pressed("jump", within=-1)).run()


@pytest.mark.parametrize("alone", [True, False])
def test_a_release_and_a_new_press_in_a_freeze_arrive_in_separate_steps(alone):
    seen = []

    @system(clock=Clock.SIM)
    def watch(tick):
        keys = tick.input_for(archer)
        seen.append((keys.pressed("fire"), keys.released("fire")))

    scene = Scene()
    scene.add_system(watch)
    archer, game = scene.world.spawn(), Harness(scene)
    game.press("fire")
    game.frames(2)
    scene.time.freeze_entity_for(archer, 0.3) if alone else scene.time.freeze_for(0.3)
    for change in (game.release, game.press):
        game.frames(2)
        change("fire")
    game.seconds(1)
    assert list(filter(any, seen)) == [(True, False), (False, True), (True, False)]
