from dataclasses import dataclass
from functools import partial

import pytest

from ecs import (
    Body,
    BodyPlugin,
    Clock,
    Component,
    Position,
    Prefab,
    Scene,
    Solid,
    Sprite,
    Tick,
    TimeScale,
    Velocity,
    drawn_position,
    easing,
    system,
)
from ecs.stock.sequence import (
    Add,
    Call,
    Despawn,
    Remove,
    Repeat,
    Send,
    Sequence,
    SequenceFinished,
    SequencePlugin,
    Together,
    TweenBy,
    TweenTo,
    Wait,
    WaitForPress,
    WaitUntil,
)
from ecs.testing import Harness


@dataclass
class Said:
    word: str


class Open(Component):
    pass


class Stage(Harness):
    def __init__(self, fps=60):
        scene = Scene()
        scene.add_plugin(SequencePlugin())
        self.log = log = []

        @system(clock=Clock.RAW)
        def listen(tick: Tick) -> None:
            log.extend((tick.time.steps, each.word) for each in tick.read(Said))
            log.extend((tick.time.steps, f"end{each.name}") for each in tick.read(SequenceFinished))

        scene.add_system(listen, priority=-5000)
        super().__init__(scene, fps)

    def start(self, *script, **options):
        return self.world.spawn(Position(), Sequence(*script, **options))

    def at(self, entity):
        position = self.world.get(entity, Position)
        return position.x, position.y

    @property
    def words(self):
        return [word for _, word in self.log]


def say(word):
    return Send(Said(word))


def is_open(tick, entity):
    return tick.world.has(entity, Open)


def cancel(tick, entity):
    tick.world.get(entity, Sequence).cancel()


def follow_with(tick, entity, word):
    tick.world.add(entity, Sequence(say(word)))


def test_instructions_run_in_order_on_their_steps():
    stage = Stage()
    entity = stage.start(say("a"), Wait(0.5), [say("b"), Wait(0), say("c")], Wait(0.1), name="!")
    sequence = stage.world.get(entity, Sequence)
    stage.seconds(1)
    assert stage.log == [(1, "a"), (30, "b"), (30, "c"), (36, "end!")]
    assert sequence.done
    assert not stage.world.has(entity, Sequence)


def test_an_entity_that_is_only_a_sequence_goes_with_it():
    stage = Stage()
    stage.world.spawn(Sequence(Wait(0.1), freeze=True))
    stage.world.spawn(Sequence())
    stage.seconds(0.2)
    assert (len(stage.world), stage.words) == (0, ["end", "end"])


@pytest.mark.parametrize(
    ("period", "scale", "shots"),
    [(0.07, 1, 100), (0.007, 1, 1000), (0.07, 0.3, 30), (0.07, 50, 5000)],
)
@pytest.mark.parametrize("gate", [[], WaitUntil(is_open)])
def test_a_pattern_does_not_drift(period, scale, shots, gate):
    stage = Stage()
    pattern = Repeat(gate, Together(Wait(period / 2), Wait(period)), say("fire"))
    stage.world.spawn(Sequence(pattern), TimeScale(scale), Open())
    stage.seconds(7)
    assert len(stage.log) == shots


def test_a_lift_is_where_it_should_be_after_many_trips():
    stage = Stage()
    up, down = (TweenBy(Position, 0.11, y=y, ease=easing.in_out_sine) for y in (-64, 64))
    lift = stage.start(Repeat(up, Wait(0.03), down))
    stage.seconds(5.05)
    assert stage.at(lift) == (0, pytest.approx(-64 * easing.in_out_sine(5 / 11)))


def test_together_waits_for_its_longest_branch():
    stage = Stage()
    branches = [Wait(0.1), say("a"), Wait(0.2), say("c")], Repeat(Wait(0.2), say("b"), times=1)
    stage.start(Together(*branches), Repeat(say("d"), times=2), Repeat(say("e"), times=0))
    stage.seconds(1)
    assert stage.log == [(6, "a"), (12, "b"), (18, "c"), (18, "d"), (18, "d"), (18, "end")]


@pytest.mark.parametrize("script", [(), say("a"), Wait(0), Together(Repeat(Wait(1), times=0))])
def test_an_endless_loop_of_no_duration_is_refused(script):
    with pytest.raises(ValueError, match="for ever in no time"):
        Repeat(script)


def test_a_loop_of_nearly_no_duration_is_an_error_too():
    stage = Stage()
    stage.world.spawn(Sequence(Repeat(Wait(1e-6))), TimeScale(60))
    with pytest.raises(ValueError, match="put a longer Wait"):
        stage.frames()


def test_a_loop_round_a_true_condition_runs_once_a_step():
    stage = Stage()
    entity = stage.start(Repeat(WaitUntil(is_open), say("a")))
    stage.frames(2)
    stage.world.add(entity, Open())
    stage.frames(3)
    assert stage.log == [(3, "a"), (4, "a"), (5, "a")]


def test_each_press_turns_one_page():
    stage = Stage()
    stage.start(WaitForPress("ok"), say("a"), WaitForPress("ok"), say("b"))
    for words in [], ["a"], ["a", "b", "end"]:
        stage.tap("ok")
        stage.frames(2)
        assert stage.words == words


def test_a_stopped_entity_does_nothing():
    stage = Stage()
    entity = stage.start(say("a"), Wait(0.1))
    stage.scene.time.freeze_entity_for(entity, 0.5, clock=Clock.STEP)
    stage.seconds(1)
    assert stage.log == [(31, "a"), (36, "end")]


def test_the_raw_clock_runs_in_a_freeze_but_not_in_a_pause():
    stage = Stage(fps=144)
    entity = stage.start(TweenTo(Position, 1, x=10), clock=Clock.RAW, freeze=True)
    stage.seconds(0.5)
    with stage.scene.time.pause():
        stage.seconds(1)
    assert (stage.at(entity), stage.scene.time.steps) == ((pytest.approx(5), 0), 0)
    stage.seconds(0.5)
    assert (stage.at(entity), stage.scene.time.is_frozen) == ((10, 0), False)


def test_skipping_does_all_that_was_left():
    stage = Stage()
    entity = stage.start(
        TweenTo(Position, 9, x=1),
        WaitUntil(is_open),
        WaitForPress("ok"),
        Together(Repeat(TweenBy(Position, 1, y=1), times=3), [Wait(5), say("a")]),
        skip_on="esc",
    )
    stage.frames(3)
    stage.tap("esc")
    assert (stage.at(entity), stage.words) == ((1, 3), ["a", "end"])


def test_skipping_an_endless_loop_finishes_its_pass_even_when_stopped():
    stage = Stage()
    entity = stage.start(Repeat(TweenBy(Position, 1, x=1), TweenBy(Position, 1, y=1)), say("a"))
    stage.frames(3)
    stage.scene.time.freeze_entity_for(entity, 9)
    stage.world.get(entity, Sequence).skip()
    stage.frames()
    assert (stage.at(entity), stage.words) == ((1, 1), ["a", "end"])


@pytest.mark.parametrize(
    ("ending", "words"),
    [(Call(cancel), []), (Despawn(), []), (Call(follow_with, "b"), ["b", "end"])],
)
def test_a_script_can_end_itself(ending, words):
    stage = Stage()
    stage.start(Together(ending, say("a")), say("a"), freeze=True)
    stage.frames(3)
    assert (stage.words, stage.scene.time.is_frozen) == (words, False)


def test_despawning_itself_last_is_finishing_and_being_despawned_is_not():
    stage, doomed = Stage(), Sequence(say("a"))
    killer = stage.world.spawn(Position())
    stage.world.add(killer, Sequence(Despawn(stage.world.spawn(doomed)), Despawn(), name="!"))
    stage.frames()
    assert (stage.words, doomed.done, len(stage.world)) == (["end!"], True, 0)


def test_a_lift_carries_its_rider():
    stage = Stage()
    stage.scene.add_plugin(BodyPlugin())
    trip = Repeat(*(TweenBy(Position, 1, x=x, y=-x) for x in (50, -50)))
    lift = stage.world.spawn(Position(0, 10), Solid(40, 10), Sequence(Wait(0.5), trip))
    rider = stage.world.spawn(Position(), Velocity(), Body(10, 10, gravity=900))
    stage.seconds(2)
    assert stage.at(rider) == pytest.approx((25, -25))
    assert stage.world.get(rider, Body).floor == lift


def test_a_target_that_despawns_changes_no_timing():
    stage = Stage()
    door = stage.world.spawn(Position())
    slide = TweenBy(Position, 0.5, x=5, entity=door)
    gone = Add(Open(), entity=door), Remove(Open, entity=door), Despawn(door)
    stage.start(Together(slide, [Wait(0.1), Despawn(door)]), slide, gone)
    stage.seconds(2)
    assert stage.log == [(60, "end")]


def test_a_target_that_never_had_the_component_is_an_error():
    stage = Stage()
    stage.start(TweenTo(Velocity, 1, x=1))
    with pytest.raises(KeyError, match="Velocity"):
        stage.frames()


def test_a_script_cannot_call_into_the_engine():
    stage = Stage()
    stage.start(Call(drawn_position))
    with pytest.raises(TypeError, match="the game's functions, not drawn_position"):
        stage.frames()


def test_ints_round_colours_blend_and_limits_hold():
    stage = Stage()
    script = Together(
        TweenTo(Sprite, 1, tint=(0, 0, 255), layer=7),
        TweenTo(
            TimeScale, 1, factor=0, ease=easing.out_back, entity=stage.world.spawn(TimeScale())
        ),
    )
    entity = stage.world.spawn(Sprite(tint=0xFF0000), Sequence(script))
    stage.seconds(0.6)
    sprite = stage.world.get(entity, Sprite)
    assert (sprite.tint, sprite.layer) == (0x660099, 4)
    assert stage.world.gather(TimeScale)[TimeScale].factor.tolist() == [0]


def test_tweening_a_sprite_leaves_its_looks_out_of_the_digest():
    digests = set()
    for opacity in 0.2, 0.9:
        stage = Stage()
        stage.world.spawn(Sprite(opacity=opacity), Sequence(TweenTo(Sprite, 1, opacity=0)))
        stage.frames(3)
        digests.add(stage.world.digest())
    assert len(digests) == 1


def test_one_sequence_or_prefab_serves_many_entities():
    stage, walk = Stage(), Sequence(Add(Said("x")), TweenBy(Position, 1, x=60), freeze=False)
    ids = [stage.world.spawn(Position(), walk)]
    stage.seconds(0.5)
    ids += stage.world.spawn(Position(), walk), Prefab("p", (Position(), walk)).spawn(stage.world)
    ids += stage.world.spawn_batch(2, Position(), walk).tolist()
    stage.seconds(0.25)
    assert [round(stage.at(each)[0]) for each in ids] == [45, 15, 15, 15, 15]
    assert len({id(stage.world.get(each, Said)) for each in ids}) == 5


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: WaitUntil(lambda tick, entity: True), "Define it with `def` at the top level"),
        (lambda: Call(partial(follow_with, word="a")), "pass what it needs as arguments"),
        (lambda: Call(follow_with, [lambda: 1]), "cannot hold .*lambda"),
        (lambda: Send(Said(lambda: 1)), "cannot hold .*lambda"),
        (lambda: TweenTo(Position, 1, x=1, ease=lambda t: t), "cannot hold .*lambda"),
        (lambda: Sequence(cancel), r"use Call\(function\)"),
        (lambda: Sequence(Despawn), r"did you mean Despawn\("),
        (lambda: Sequence(Said("a")), "holds instructions"),
        (lambda: Sequence(exclude=[Open]), "needs freeze=True"),
        (lambda: Sequence(clock=Clock.STEP), "Clock.STEP"),
        (lambda: Send(Said), "not the class"),
        (lambda: Wait(-1), "at least 0"),
        (lambda: TweenTo(Position, 1), "name the fields"),
        (lambda: TweenTo(Sprite, 1, opactiy=0), "did you mean 'opacity'"),
        (lambda: TweenBy(Sprite, 1, tint=1), "is a colour"),
        (lambda: TweenTo(TimeScale, 1, factor=-1), "at least 0"),
        (lambda: TweenTo(Sprite, 1, blend=1), "not a number"),
    ],
)
def test_mistakes_are_refused_at_once(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()
