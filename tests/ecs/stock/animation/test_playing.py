import random

import numpy as np
import pytest

from ecs import Clock, Position, Scene, Sprite, SpritePlugin, Tick, TimeScale, TimeZone, system
from ecs.stock.animation import (
    Animation,
    AnimationEvent,
    AnimationFinished,
    AnimationPlugin,
    Clip,
    SpriteSheet,
)
from ecs.testing import Harness
from tests.ecs.stock.animation.art import number, strip

HERO = SpriteSheet.grid(
    strip(8),
    2,
    2,
    {
        "idle": [0, 1],
        "run": Clip([2, 3, 4], events={0: "left", 2: "right"}),
        "slash": Clip([5, 6, 7], loop=False, events={0: "whoosh", 1: "hit"}),
    },
)


class Stage(Harness):
    def __init__(self, fps=60):
        scene = Scene()
        scene.add_plugin(AnimationPlugin())
        scene.add_plugin(SpritePlugin())
        self.heard = heard = []

        @system(clock=Clock.RAW)
        def listen(tick: Tick) -> None:
            heard.extend((each.entity, each.name) for each in tick.read(AnimationEvent))
            heard.extend((each.entity, "end") for each in tick.read(AnimationFinished))

        scene.add_system(listen)
        super().__init__(scene, fps)

    def spawn(self, clip, *others, **options):
        return self.world.spawn(Position(), Animation(clip, **options), *others)

    def shown(self, entity):
        return number(self.world.get(entity, Sprite).image)

    def names(self, entity):
        return [name for each, name in self.heard if each == entity]


def only(clip):
    return SpriteSheet.grid(strip(8), 2, 2, {"only": clip})["only"]


@pytest.mark.parametrize(
    ("clip", "frames", "ends"),
    [
        (Clip([1, 2, 3]), "123123123", False),
        (Clip([1, 2, 3], loop=False), "123333333", True),
        (Clip([1, 2, 3], repeat=2), "123123333", True),
        (Clip([1, 2, 3], ping_pong=True), "123212321", False),
        (Clip([1, 2, 3], ping_pong=True, loop=False), "123211111", True),
        (Clip([1, 2, 3], ping_pong=True, repeat=3), "123212333", True),
        (Clip([4], ping_pong=True, loop=False), "444444444", True),
        (Clip([1, 2], durations=[0.3, 0.1]), "111211121", False),
    ],
)
def test_the_order_of_frames(clip, frames, ends):
    stage, seen = Stage(), ""
    entity = stage.spawn(only(clip))
    stage.frames(3)
    for _ in frames:
        seen += str(stage.shown(entity))
        stage.frames(6)
    assert (seen, stage.names(entity)) == (frames, ["end"] * ends)
    assert stage.world.get(entity, Animation).done == ends


def test_a_frame_turns_on_its_very_step_however_long_it_has_looped():
    stage = Stage()
    entity = stage.spawn(HERO["idle"])
    for step in range(1, 600):
        stage.frames()
        assert stage.shown(entity) == step // 6 % 2


def test_the_first_picture_is_right_with_no_step():
    stage = Stage()
    stage.scene.time.pause()
    entity = stage.spawn(HERO["slash"])
    stage.frames()
    assert (stage.scene.time.steps, stage.shown(entity)) == (0, 5)


def test_asking_for_a_clip_in_every_step_does_not_restart_it():
    @system(clock=Clock.SIM)
    def choose(animation: Animation) -> None:
        animation.play("slash")

    stage = Stage()
    stage.scene.add_system(choose)
    entity = stage.spawn(HERO["idle"])
    animation = stage.world.get(entity, Animation)
    stage.frames(7)
    assert (animation.playing, animation.frame) == ("slash", 1)
    stage.seconds(1)
    assert (animation.playing, stage.names(entity)) == (None, ["whoosh", "hit", "end"])
    animation.play("slash", restart=True)
    assert (animation.done, animation.frame) == (False, 0)
    stage.seconds(1)
    assert stage.names(entity) == ["whoosh", "hit", "end"] * 2


def test_a_column_of_clips_can_be_written():
    stage = Stage()
    ids = stage.world.spawn_batch(
        2, Position(), Animation.columns(clip=[HERO["idle"], HERO["run"]])
    )
    stage.frames(7)
    stage.world.write(ids, Animation, clip=HERO["run"])
    stage.frames()
    assert [stage.shown(each) for each in ids] == [2, 3]


def test_a_wrong_clip_is_a_clear_error():
    with pytest.raises(KeyError, match="strip has no clip 'rnu'; did you mean 'run'"):
        Animation(HERO["idle"]).play("rnu")
    with pytest.raises(KeyError, match="it has idle, run, slash"):
        HERO["fly"]
    with pytest.raises(ValueError, match="a clip of a sheet"):
        Stage().spawn(Clip([0]))


def test_a_freeze_on_the_very_frame_sends_its_event_once():
    @system(clock=Clock.SIM)
    def hit_stop(tick: Tick) -> None:
        for event in tick.read(AnimationEvent):
            tick.time.freeze_entity_for(event.entity, 0.5)

    stage = Stage()
    stage.scene.add_system(hit_stop)
    entity = stage.spawn(HERO["slash"])
    stage.seconds(1)
    assert (stage.shown(entity), stage.names(entity)) == (6, ["whoosh", "hit"])
    stage.seconds(1)
    assert stage.names(entity) == ["whoosh", "hit", "end"]


def test_a_stopped_entity_shows_a_new_clip_but_sends_nothing_until_it_runs():
    stage = Stage()
    entity = stage.spawn(HERO["idle"])
    stage.frames(7)
    with stage.scene.time.freeze_entity_for(entity, 9):
        stage.world.get(entity, Animation).play("slash")
        stage.seconds(0.5)
        assert (stage.shown(entity), stage.heard) == (5, [])
    stage.frames()
    assert stage.names(entity) == ["whoosh"]


def test_a_zone_slows_it():
    stage = Stage()
    stage.world.spawn(Position(1, 0), TimeZone(0.5, 10))
    entity = stage.spawn(HERO["run"])
    stage.frames(13)
    assert stage.shown(entity) == 3


def test_any_mix_of_clips_and_speeds_sends_what_a_walk_frame_by_frame_would():
    dice, stage, expected = random.Random(1), Stage(), {}
    for _ in range(120):
        count, repeat = dice.randint(1, 5), dice.choice([None, None, 1, 2, 3, 40])
        ticks = [dice.randint(1, 9) for _ in range(count)]  # of 1/600 s, so the model is exact
        events = {place: str(place) for place in range(count) if dice.random() < 0.6}
        ping_pong, speed = dice.random() < 0.5, dice.choice([0, 1, 2, 7, 90])
        clip = Clip(
            range(count),
            durations=[each / 600 for each in ticks],
            ping_pong=ping_pong,
            repeat=repeat,
            events=events,
        )
        entity = stage.spawn(only(clip), TimeScale(0.5), speed=speed)
        place, way, passes, left, names = 0, 1, 1, 25 * speed, [events.get(0)]
        while (left := left - ticks[place]) >= 0:
            if not 0 <= place + way < count:
                if passes == (repeat or 0):
                    names.append("end")
                    break
                passes, way = passes + 1, -way if ping_pong else way
            place = (place + way) % count
            names.append(events.get(place))
        expected[entity] = place, list(filter(None, names))
    stage.frames(5)
    assert {each: (stage.shown(each), stage.names(each)) for each in expected} == expected


def test_a_speed_past_all_reason_is_refused():
    stage = Stage()
    stage.spawn(HERO["run"], speed=1e300)
    with pytest.raises(ValueError, match="lower its Animation"):
        stage.frames()


@pytest.mark.parametrize("step", [0, 5, 6, 17, 18])
def test_a_restore_neither_repeats_nor_loses_an_event(step):
    stage = Stage()
    entity = stage.spawn(HERO["slash"])
    stage.frames(step)
    snapshot, before = stage.scene.snapshot(), list(stage.heard)
    stage.seconds(1)
    digest, stage.heard[:] = stage.world.digest(), before
    stage.scene.restore(snapshot)
    stage.seconds(1)
    assert (stage.names(entity), stage.world.digest()) == (["whoosh", "hit", "end"], digest)


def test_a_crowd_needs_no_object_for_each_entity():
    stage = Stage()
    speeds = np.arange(10_000) % 3
    ids = stage.world.spawn_batch(10_000, Animation.columns(clip=HERO["idle"], speed=speeds))
    stage.frames(7)
    images = stage.world.read(ids, Sprite).image
    assert (images == images[1]).tolist() == (speeds == 1).tolist()
    assert len(stage.world.core.entities.made_for(ids)) == 0
