import gc
import weakref
from dataclasses import dataclass

import numpy as np
import pytest

from ecs import (
    App,
    Clock,
    Component,
    Position,
    Rewound,
    Scene,
    Velocity,
    move,
    not_rewound,
    presentation,
)
from ecs.rewind import rewind as rewind_module
from tests.ecs.rig import STEP, Rig


@not_rewound
@dataclass
class Charges:
    left: int = 3


@not_rewound
class Scar(Component):
    depth: int = 0


@not_rewound
@dataclass
class Memory:
    of: str


@dataclass
class Ping:
    step: int


class Game(Rig):
    """A runner that goes one unit a step, and sparks that chance throws and events put out."""

    def __init__(self, seconds=10, **recording):
        super().__init__(move)
        self.rewind = self.scene.rewind
        self.runner = self.world.spawn(Position(), Velocity(60, 0))
        self.add(self._put_out)
        self.add(self._throw)
        self.rewind.record(seconds, **recording)

    @property
    def x(self):
        return self.world.get(self.runner, Position).x

    def to_step(self, step, dt=STEP):
        while self.time.steps < step:
            self.app.frame(dt)
        return self

    def _put_out(self, tick):
        for ping in tick.read(Ping):
            if ping.step % 3 == 0:
                tick.world.despawn_batch(np.sort(tick.world.gather(Position).entities)[1:3])

    def _throw(self, tick):
        tick.world.spawn(Position(), Velocity(*tick.random("sparks").normal(size=2)))
        tick.send(Ping(tick.time.steps))


@pytest.mark.parametrize("duration", [0, 0.3])
def test_the_past_is_as_it_was_and_leads_to_the_same_future(duration):
    unbroken, game = Game(), Game().to_step(83)
    unbroken.rewind.stop()
    unbroken.to_step(60)
    arrivals = game.watch(lambda tick: tick.read(Rewound))
    assert game.rewind.back_to(60, duration=duration)
    while game.rewind.progress is not None:
        game.app.frame(STEP / 10)
    assert game.world.digest() == unbroken.world.digest()
    assert game.to_step(120).world.digest() == unbroken.to_step(120).world.digest()
    assert [each for read in arrivals for each in read] == [Rewound(23)]


def test_it_goes_at_least_as_far_as_asked_and_stops_at_the_oldest():
    game = Game(seconds=1, every=10).to_step(125)
    assert game.rewind.recorded == pytest.approx(65 / 60)
    game.rewind.back(0.3)
    assert game.time.steps == 100
    for _ in range(2):
        assert game.rewind.back(1e300)
        assert (game.time.steps, game.rewind.recorded) == (60, 0)


def test_with_nothing_recorded_nothing_happens():
    unpushed = Scene()
    assert not unpushed.rewind.back(1)
    game = Game().to_step(20)
    game.rewind.clear()
    game.rewind.stop()
    assert not game.to_step(30).rewind.back(1)
    assert (game.time.steps, game.rewind.nbytes) == (30, 0)


@pytest.fixture
def captures(monkeypatch):
    taken, capture = [], rewind_module.capture

    def counted(scene):
        taken.append(scene.time.steps)
        return capture(scene)

    monkeypatch.setattr(rewind_module, "capture", counted)
    return taken


def crowded(count, seconds=1):
    app, scene = App(), Scene()
    scene.world.spawn_batch(count, Position())
    app.push(scene)
    scene.rewind.record(seconds, every=1, budget=200_000)
    return app, scene


def test_a_small_budget_still_holds_the_seconds_and_says_how(caplog, captures):
    app, scene = crowded(1000)
    assert "cannot hold 1 s at a snapshot every 1 steps" in caplog.text
    for _ in range(300):
        app.step_once()
        assert 0 < scene.rewind.nbytes <= 200_000
    assert scene.rewind.recorded >= 1
    assert len(captures) <= 300 / 60 * 8, "as many a second as there is room for"
    assert len(caplog.records) == 1


def test_a_world_that_grows_keeps_its_oldest_snapshot():
    app, scene = crowded(10)
    for _ in range(120):
        scene.world.spawn_batch(20, Position())
        app.step_once()
        assert scene.rewind.nbytes <= 200_000
        assert scene.rewind.recorded >= min(1, (scene.time.steps - 1) / 60) - 1e-9


def test_no_snapshot_is_taken_that_could_not_be_kept(caplog, captures):
    app, scene = crowded(10_000)
    app.frame(0.1)
    assert (captures, scene.rewind.back(1)) == ([], False)
    assert "It takes none" in caplog.text
    scene.world.despawn_batch(scene.world.gather(Position).entities)
    app.frame(0.1)
    assert scene.rewind.back(1)


def test_objects_that_are_too_large_are_measured_ever_more_seldom(captures):
    app, scene = crowded(0, seconds=0.1)
    scene.world.add_resource([np.zeros(100_000)])
    for _ in range(400):
        app.step_once()
    assert len(captures) <= 7


def test_cosmetic_entities_do_not_decide_where_a_rewind_ends():
    @presentation
    class Spark(Component):
        age: float = 0.0

    ends = set()
    for sparks in 0, 50_000:
        app, scene = crowded(1000)
        scene.world.spawn_batch(sparks, Spark())
        for _ in range(100):
            app.step_once()
        scene.rewind.back(0.5)
        ends.add(scene.time.steps)
    assert len(ends) == 1


def test_the_way_back_is_smooth_though_snapshots_are_sparse():
    game = Game(every=20).to_step(130)
    pings = game.watch(lambda tick: tick.read(Ping), Clock.RAW)
    game.run()
    game.rewind.back_to(20, duration=1)
    places, steps = [game.x], game.watch()
    for _ in range(119):
        game.app.frame(1 / 120)
        assert (game.time.is_frozen, game.time.active_labels) == (True, ["rewind"])
        places.append(game.x)
    assert all(0 < gap < 1.5 for gap in -np.diff(places))
    assert (places[-1], steps, any(pings[1:])) == (pytest.approx(20, abs=0.1), [], False)
    game.app.frame(1 / 120)
    assert (game.rewind.progress, game.time.active_labels, game.time.steps) == (None, [], 20)


def test_a_pause_holds_the_way_back():
    game = Game().to_step(60)
    game.rewind.back(0.5, duration=1)
    game.run(15)
    with game.time.pause():
        game.run(100)
    assert game.rewind.progress == pytest.approx(0.25)


@pytest.mark.parametrize("duration", [0, 0.25])
def test_a_rewind_that_a_step_asks_for_gives_one_digest_at_any_frame_rate(duration):
    def digest(dt):
        game = Game()
        charges = game.world.add_resource(Charges(2))

        def spend(tick):
            if tick.time.steps == 50 and charges.left:
                charges.left -= tick.scene.rewind.back(0.4, duration=duration)
            if tick.time.steps == 70:
                tick.time.pause()

        game.add(spend)
        steps = game.watch()
        game.to_step(70, dt)
        assert (len(steps), game.world.resource(Charges).left) == (70 + 2 * 26, 0)
        return game.world.digest()

    assert len({digest(dt) for dt in (1 / 144, 1 / 60, 0.1)}) == 1


@pytest.mark.parametrize("duration", [0, 0.2])
def test_marked_state_is_not_rewound_but_is_in_a_snapshot(duration):
    game = Game()
    world = game.world
    healed, hurt, gone = world.spawn(Scar(1)), world.spawn(), world.spawn(Scar(2))
    world.add(game.runner, Scar(3))
    saved = game.to_step(12).scene.snapshot()
    world.get(gone, Scar).depth = 20
    game.to_step(30)
    world.add_resource(Charges(1))
    world.remove(healed, Scar)
    world.add(hurt, Scar(5)), world.add(hurt, Memory("the fall"))
    world.get(game.runner, Scar).depth = 7
    world.despawn(gone)
    late = world.spawn(Scar(9), Memory("nothing"))

    game.rewind.back_to(12, duration=duration)
    game.run(15)
    scars = {entity: scar.depth for entity, (scar,) in world.each(Scar)}
    assert scars == {hurt: 5, game.runner: 7, gone: 2}
    assert (world.get(hurt, Memory).of, world.exists(late)) == ("the fall", False)
    assert world.resource(Charges).left == 1

    game.scene.restore(saved)
    assert (world.try_resource(Charges), world.get(game.runner, Scar).depth) == (None, 3)


def test_a_command_or_a_snapshot_on_the_way_back_finds_it_arrived():
    game, applied = Game().to_step(60), []
    game.scene.on_command(Ping, lambda tick, _: applied.append((tick.time.steps, round(game.x))))
    game.rewind.back_to(48, duration=1)
    game.run(5)
    game.scene.command(Ping(0))
    game.app.frame(0.1)
    assert (applied, game.rewind.progress) == ([(48, 48)], None)
    game.rewind.back_to(24, duration=1)
    assert (game.scene.snapshot().steps, game.time.is_frozen) == (24, False)


@pytest.mark.parametrize(
    "leap", [lambda game: game.app.reset(), lambda game: game.scene.restore(game.scene.snapshot())]
)
def test_a_past_that_did_not_lead_here_is_forgotten(leap):
    game = Game().to_step(30)
    leap(game)
    assert not game.rewind.back(1)


def test_a_recording_scene_is_freed_without_a_collection():
    rig = Rig()
    rig.scene.rewind.record(1)
    rig.run(20)
    scene = weakref.ref(rig.scene)
    gc.disable()
    try:
        del rig
        assert scene() is None
    finally:
        gc.enable()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda rewind: rewind.record(0), "seconds"),
        (lambda rewind: rewind.record(1, every=0), "every"),
        (lambda rewind: rewind.record(1, budget=-1), "budget"),
        (lambda rewind: rewind.back(-1), "seconds"),
        (lambda rewind: rewind.back(1, duration=float("nan")), "duration"),
    ],
)
def test_a_bad_number_is_named(call, cause):
    scene = Scene()
    with pytest.raises(ValueError, match=cause):
        call(scene.rewind)
