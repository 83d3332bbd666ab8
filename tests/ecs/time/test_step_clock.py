"""Effects that change the dt of steps end at the same step, whatever the frame rate."""

import random
from dataclasses import dataclass, replace

import pytest

from ecs import (
    Clock,
    Component,
    Phase,
    Position,
    Scene,
    TimeEffect,
    Timer,
    Tween,
    Velocity,
    move,
)
from ecs.replay import Playback, Recorder, Replay
from ecs.saves import SaveFormat
from tests.ecs.rig import STEP, Rig, add

FRAME_RATES = 24, 50, 60, 144
SAVES = SaveFormat("step clock")


class Player(Component):
    pass


@dataclass
class Cast:
    start: object


def race(scene):
    """A player and a rock, which each move by 1 in a whole step."""
    scene.add_system(move)
    player = scene.world.spawn(Player(), Position(), Velocity(60, 0))
    return player, scene.world.spawn(Position(), Velocity(60, 0))


def run_to(rig, step, fps):
    rig.on_step(step, lambda tick: tick.time.pause())
    for _ in range(20 * fps):
        rig.run(dt=1 / fps)
        if rig.time.paused:
            return
    raise AssertionError(f"the steps stopped at {rig.time.steps}")


def distances(rig, *entities):
    return tuple(round(rig.world.get(entity, Position).x, 9) for entity in entities)


def give_duration(tick, player):
    effect = TimeEffect(0, target=player)
    tick.world.spawn(effect)
    assert tick.time.scale_for(player) == 0
    effect.duration = 0.1


# How each starts an effect of six steps, and how far the player and the rock then get in 20.
STARTS = {
    "freeze an entity": (lambda t, p: t.time.freeze_entity_for(p, 0.1), (14, 20)),
    "slow an entity": (lambda t, p: t.time.scale_entity_by(p, 0.5, 0.1), (17, 20)),
    "freeze a group": (lambda t, p: t.time.freeze_group_for(Player, 0.1), (14, 20)),
    "slow a group": (lambda t, p: t.time.scale_group_by(Player, 0.5, 0.1), (17, 20)),
    "freeze the rest": (lambda t, p: t.time.freeze_for(0.1, exclude=[p]), (20, 14)),
    "slow the rest": (lambda t, p: t.time.scale_by(0.5, 0.1, exclude=[Player]), (20, 17)),
    "speed the rest": (lambda t, p: t.time.scale_by(2, 0.05, exclude=[p]), (17, 20)),
    "spawn": (lambda t, p: t.world.spawn(TimeEffect(0, 0.1, target=p)), (14, 20)),
    "add": (lambda t, p: t.world.add(p, TimeEffect(0, 0.1, exclude=[p])), (20, 14)),
    "copy": (lambda t, p: t.world.spawn(replace(TimeEffect(0, 0.1), target=p)), (14, 20)),
    "edit": (give_duration, (14, 20)),
    "exclude nobody alive": (lambda t, p: t.time.freeze_for(0.1, exclude=[999]), (14, 14)),
    "exclude an empty group": (lambda t, p: t.time.freeze_for(0.1, exclude=[Cast]), (14, 14)),
}


@pytest.mark.parametrize("by_command", [False, True])
@pytest.mark.parametrize("name", STARTS)
def test_an_effect_from_a_step_or_a_command_counts_steps(name, by_command):
    start, expected = STARTS[name]

    def play(fps):
        rig = Rig()
        player, rock = race(rig.scene)
        rig.scene.on_command(Cast, lambda tick, cast: cast.start(tick, player))
        if by_command:
            rig.on_step(5, lambda tick: tick.scene.command(Cast(start)))
        else:
            rig.on_step(5, lambda tick: start(tick, player))
        run_to(rig, 20, fps)
        return distances(rig, player, rock), rig.time.active_labels

    assert [play(fps) for fps in FRAME_RATES] == [(expected, [])] * len(FRAME_RATES)


def test_other_effects_keep_the_raw_clock_and_a_named_one_stays():
    rig = Rig()
    player, _ = race(rig.scene)
    before, in_input = (TimeEffect(0.5, 9, target=player) for _ in range(2))
    plain, named = TimeEffect(0.9, 9), TimeEffect(0.5, 9, target=player, clock=Clock.RAW)
    rig.world.spawn(before)
    rig.add(lambda tick: tick.time.steps or tick.world.spawn(in_input), phase=Phase.INPUT)
    rig.on_step(1, lambda tick: [tick.world.spawn(each) for each in (plain, named)])
    rig.on_step(2, lambda tick: setattr(before, "factor", 0.25))
    rig.run(5)
    assert {each.clock for each in (before, in_input, plain, named)} == {Clock.RAW}


@pytest.mark.parametrize("factor", [0, 0.25])
def test_an_effect_lasts_its_time_when_the_one_that_it_excludes_is_despawned(factor):
    rig = Rig()
    player, rock = race(rig.scene)
    rig.on_step(1, lambda tick: tick.world.spawn(TimeEffect(factor, 0.5, exclude=[player])))
    rig.on_step(4, lambda tick: tick.world.despawn(player))
    rig.run(41)
    assert (rig.time.steps, distances(rig, rock)) == (41, (11 + 30 * factor,))


def test_two_freezes_that_stop_each_others_entity_both_end():
    rig = Rig()
    both = race(rig.scene)
    rig.on_step(1, lambda tick: [tick.time.freeze_for(0.1, exclude=[each]) for each in both])
    rig.run(10)
    assert distances(rig, *both) == (4, 4)


@pytest.mark.parametrize("fps", FRAME_RATES)
def test_an_entitys_freeze_waits_out_the_scenes_hit_stop_and_slow_motion(fps):
    rig = Rig()
    player, rock = race(rig.scene)
    rig.on_step(2, lambda tick: tick.time.freeze_entity_for(player, 0.1))
    rig.on_step(2, lambda tick: tick.time.freeze_for(0.2))
    rig.on_step(4, lambda tick: tick.time.scale_by(0.3, 0.13))
    run_to(rig, 20, fps)
    assert distances(rig, player, rock) == (14, 20)


@pytest.mark.parametrize("factor", [0.25, 4, 1000])
def test_an_effect_lasts_its_seconds_for_the_entity_that_it_excludes(factor):
    rig = Rig()
    player, _ = race(rig.scene)
    rig.scene.on_command(Cast, lambda tick, _: tick.time.scale_by(factor, 0.1, exclude=[player]))
    rig.scene.command(Cast(None))
    rig.run(5)
    assert rig.time.effective_scale == min(factor, 64)
    rig.run(1)
    assert (rig.time.effective_scale, distances(rig, player)) == (1, (6,))


@pytest.mark.parametrize("fps", FRAME_RATES)
def test_an_effect_that_masks_one_with_an_exclusion_counts_steps_too(fps):
    rig = Rig()
    player, rock = race(rig.scene)
    rig.on_step(1, lambda tick: tick.time.scale_by(0.25, 9, key="slow", exclude=[player]))
    rig.on_step(5, lambda tick: tick.time.scale_by(0.5, 0.1, key="slow"))
    run_to(rig, 15, fps)
    assert distances(rig, player, rock) == (12, 6)


def test_only_an_effect_takes_the_step_clock():
    with pytest.raises(ValueError, match="only effects"):
        Timer(1, clock=Clock.STEP)
    with pytest.raises(ValueError, match="only effects"):
        add(Scene(), print, Clock.STEP)
    with pytest.raises(TypeError, match=r"Clock\.STEP, not 'step'"):
        TimeEffect(clock="step")


def bend_at_random(scene):
    entities = [*race(scene), scene.world.spawn(Position(), Velocity(0, 60))]
    scene.world.spawn(Position(), Velocity(7, 7), parent=entities[2])
    scene.on_command(Cast, lambda tick, _: bend(tick))

    def bend(tick):
        chance = random.Random(int(tick.random("bend").integers(2**32)))
        entity, spared = chance.choice(entities), chance.choice([*entities, Player, Cast])
        factor, seconds = chance.choice([0.3, 0.7, 1.5]), chance.uniform(0, 0.2)
        time, key = tick.time, chance.choice([None, "a"])
        chance.choice(
            [
                lambda: time.freeze_for(seconds / 4),
                lambda: time.scale_by(factor, seconds),
                lambda: time.freeze_for(seconds, exclude=[spared], key=key),
                lambda: time.scale_by(factor, seconds, exclude=[spared], key=key),
                lambda: time.freeze_entity_for(entity, seconds, key=key),
                lambda: time.scale_entity_by(entity, factor, seconds, key=key),
                lambda: time.freeze_group_for(Player, seconds),
                lambda: time.scale_group_by(Player, factor, seconds),
                lambda: tick.world.spawn(
                    TimeEffect(0, seconds, target=entity), Tween(0, 1, 0.2, clock=Clock.SIM)
                ),
                lambda: chance.random() < 0.2 and tick.world.despawn(entity),
            ]
        )()

    def act(tick):
        for _, (effect, fade) in tick.world.each(TimeEffect, Tween):
            fade.advance(tick)
            effect.factor = fade.value
        if (roll := tick.random("when").random()) < 0.15:
            bend(tick)
        elif roll < 0.3:
            tick.scene.command(Cast(None))

    add(scene, act)


@pytest.mark.parametrize("seed", range(8))
def test_any_mix_of_effects_gives_one_digest_at_every_frame_rate_and_speed(seed):
    def digest(fps, speed):
        rig = Rig(seed=seed)
        rig.app.speed = speed
        bend_at_random(rig.scene)
        run_to(rig, 100, fps)
        return rig.world.digest()

    assert len({digest(*each) for each in [(24, 1), (50, 2.5), (60, 1), (144, 1)]}) == 1


def hourglass(scene):
    """As in the tutorial: a hit-stop, and three seconds in which only the player keeps its pace."""
    entities = race(scene)

    def catch(tick):
        if tick.time.steps == 10:
            tick.time.freeze_for(0.04, label="gem")
            tick.time.scale_by(0.25, 3, key="hourglass", exclude=[Player])

    add(scene, catch)
    return entities


def test_the_hourglass_is_saved_rewound_and_replayed(tmp_path):
    rig, loaded = Rig(), Rig()
    entities, _ = hourglass(rig.scene), hourglass(loaded.scene)
    recorder = Recorder(rig.app, rig.scene, digest_every=10)
    rig.scene.rewind.record(seconds=5)
    rig.run(50, dt=1 / 50)
    SAVES.write(rig.scene, tmp_path / "half.save")
    rig.run(150, dt=1 / 50)
    recorder.save(tmp_path / "run.replay")

    again = Scene()
    hourglass(again)
    assert Playback(Replay.load(tmp_path / "run.replay"), again).verify() is None
    SAVES.read(tmp_path / "half.save").load(loaded.scene)
    rig.scene.rewind.back_to(120)
    assert rig.time.explain()[-1].time_left == pytest.approx(70 * STEP)
    for each, fps in (rig, 24), (loaded, 144):
        run_to(each, 250, fps)
        assert distances(each, *entities) == (250, 115)
    assert rig.world.digest() == loaded.world.digest()


def test_a_saved_effect_that_is_timed_only_later_counts_steps(tmp_path):
    rig, loaded = Rig(), Rig()
    holder = rig.world.spawn(TimeEffect(0, target=Player))
    SAVES.write(rig.scene, tmp_path / "open.save")
    SAVES.read(tmp_path / "open.save").load(loaded.scene)
    effect = loaded.world.get(holder, TimeEffect)
    loaded.on_step(1, lambda tick: setattr(effect, "duration", 1))
    loaded.run(2)
    assert effect.clock is Clock.STEP
