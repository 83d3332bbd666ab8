"""Effects: channels, products, limits, durations, readings and bad input."""

import math

import numpy as np
import pytest

from ecs import Clock, Factor, Position, Scene, TimeEffect, TimeScale
from tests.ecs.rig import STEP, Rig


@pytest.fixture
def rig():
    return Rig()


def test_a_masked_effect_keeps_ageing_and_applies_again(rig):
    older = rig.time.scale_by(0.2, 0.35, key="a")
    rig.time.scale_by(0.6, 0.15, key="a")
    scales = rig.watch(lambda tick: tick.time.effective_scale, Clock.RAW)
    assert older.active
    rig.run(4, 0.1)
    assert scales == [0.6, 0.2, 0.2, 1]
    assert not older.active


def test_an_effect_with_no_key_is_a_channel_of_its_own(rig):
    rig.time.scale_by(0.5)
    rig.time.scale_by(0.5)
    assert rig.time.effective_scale == 0.25


def test_each_entity_has_its_own_channels(rig):
    a, b = rig.world.spawn(), rig.world.spawn()
    rig.time.scale_by(0.5, key="slow")
    rig.time.scale_entity_by(a, 0.9, key="slow")
    rig.time.scale_entity_by(a, 0.25, key="slow")
    rig.time.scale_entity_by(b, 4, key="slow")
    assert [rig.time.scale_for(a), rig.time.scale_for(b)] == [0.125, 2]


def test_the_scale_is_a_capped_product_and_effects_write_no_setting(rig):
    rig.app.speed, rig.time.scale = 4, 0.5
    rig.time.scale_by(3)
    assert rig.time.effective_scale == 6
    for _ in range(3):
        rig.time.scale_by(1e300)
    assert rig.time.effective_scale == 64
    rig.time.freeze_for(1)
    assert (rig.time.effective_scale, rig.app.speed, rig.time.scale) == (0, 4, 0.5)


def test_a_masked_effect_does_not_step_in_for_an_excluded_entity(rig):
    player = rig.world.spawn()
    rig.time.scale_by(0.5, key="a")
    rig.time.scale_by(0.25, key="a", exclude=[player])
    rig.time.scale_by(3, key="b")
    assert (rig.time.effective_scale, rig.time.scale_for(player)) == (0.75, 3)


def test_descendants_share_effects_and_exclusions_even_if_spawned_later(rig):
    boss = rig.world.spawn()
    rig.time.freeze_for(1, exclude=[boss])
    rig.time.scale_entity_by(boss, 0.5)
    turret = rig.world.spawn(parent=boss)
    barrel = rig.world.spawn(parent=turret)
    rig.time.scale_entity_by(turret, 0.5)
    assert list(map(rig.time.scale_for, (boss, turret, barrel))) == [0.5, 0.25, 0.25]


@pytest.mark.parametrize(("own", "dts"), [(0.5, 1), (1000, 64)])
def test_time_scale_multiplies_last_into_every_form_of_dt(rig, own, dts):
    entity = rig.world.spawn(Position(), TimeScale(own))
    rig.time.scale_entity_by(entity, 2)
    seen = rig.watch(
        lambda tick: {
            tick.dt_for(entity),
            *tick.dt_for(np.array([entity])),
            *tick.gather(Position).dt,
            *next(tick.batches(Position)).dt,
        }
    )
    rig.run()
    assert seen == [{STEP * dts}]
    assert rig.time.scale_for(entity) == 2


def test_a_limit_holds_for_entity_channels_and_for_effects_already_live(rig):
    entity = rig.world.spawn()
    rig.time.freeze_entity_for(entity, 1, key="chill")
    assert rig.time.scale_for(entity) == 0
    rig.time.limit_channel("chill", 0.25, 1)
    assert rig.time.scale_for(entity) == 0.25


def test_raw_durations_age_by_the_capped_dt_whatever_the_speed(rig):
    rig.app.speed = 8
    rig.time.scale_by(0.5, 1)
    rig.run(1, 5.0)
    assert rig.time.explain()[-1].time_left == 0.9


def test_an_effect_made_during_a_frame_first_ages_in_the_next(rig):
    rig.on_step(1, lambda tick: tick.time.freeze_for(0.5))
    left = rig.watch(lambda tick: tick.time.explain()[-1].time_left, Clock.RAW)
    rig.run(2, 0.1)
    assert left == [0.5, 0.4]


@pytest.mark.parametrize("speed", [0.5, 1, 4])
def test_a_stun_counts_scene_time_on_steps(rig, speed):
    rig.app.speed = speed
    entity = rig.world.spawn()
    rig.on_step(1, lambda tick: tick.time.freeze_entity_for(entity, 0.5, clock=Clock.SIM))
    rig.on_step(5, lambda tick: tick.time.freeze_for(0.2))
    dts = rig.watch(lambda tick: tick.dt_for(entity))
    rig.run(100)
    assert dts[:32] == [STEP, *[0] * 30, STEP]


def test_duration_0_and_a_dead_owner_or_target_give_inactive_handles(rig):
    time, dead = rig.time, rig.world.spawn()
    rig.world.despawn(dead)
    handles = [
        time.freeze_for(0),
        time.freeze(owner=dead),
        time.scale_entity_by(dead, 2),
        time.pause(owner=dead),
    ]
    assert [handle.active for handle in handles] == [False] * 4
    assert (time.effective_scale, len(rig.world)) == (1, 0)


def test_dead_entities_leave_exclusions(rig):
    player = rig.world.spawn()
    effect = TimeEffect(0, exclude=[player])
    rig.world.spawn(effect)
    assert rig.run() == [1]
    rig.world.despawn(player)
    assert rig.run() == [0]
    assert effect.exclude == ()


def test_a_handle_releases_once_and_on_leaving_a_with(rig):
    other = rig.time.scale_by(2)
    with rig.time.scale_by(0.25) as handle:
        assert (handle.active, rig.time.effective_scale) == (True, 0.5)
    handle.release()
    assert (handle.active, other.active, rig.time.effective_scale) == (False, True, 2)


def test_labels_come_oldest_first_with_masked_and_entity_effects(rig):
    rig.time.scale_by(2, key="a")
    rig.time.scale_entity_by(rig.world.spawn(), 2)
    rig.time.scale_by(2, key="a", label="rush")
    assert rig.time.active_labels == ["a", "anonymous", "rush"]


def test_the_clocks(rig):
    rig.app.speed = 0.5
    stamps = rig.watch(lambda tick: (tick.time.steps, tick.time.fixed_elapsed))
    rig.run(5)
    assert stamps == [(1, STEP), (2, 2 * STEP)]
    time = rig.time
    assert (time.elapsed, time.raw_elapsed, time.alpha) == pytest.approx((2.5 / 60, 5 / 60, 0.5))


def test_clocks_start_at_0_whenever_a_scene_is_entered(rig):
    rig.run(3)
    rig.app.replace(Scene())
    rig.app.push(rig.scene)
    time = rig.time
    assert (time.steps, time.elapsed, time.fixed_elapsed, time.raw_elapsed) == (0, 0, 0, 0)


def test_explain_lists_every_factor_behind_a_dt(rig):
    parent = rig.world.spawn()
    entity = rig.world.spawn(TimeScale(3), parent=parent)
    rig.app.speed = 2
    rig.time.scale_by(0.5, 1, key="slow")
    rig.time.scale_by(0.25, key="slow", exclude=[parent])
    rig.time.scale_entity_by(parent, 4, 2, label="haste")
    rig.time.scale_entity_by(rig.world.spawn(), 9)
    rig.time.pause()
    assert rig.time.explain(entity) == [
        Factor("app.speed", 2),
        Factor("scene.time.scale", 1),
        Factor("pause", 0),
        Factor("slow", 0.5, 1, "masked"),
        Factor("slow", 0.25, None, "excluded"),
        Factor("haste", 4, 2),
        Factor("TimeScale", 3),
    ]


@pytest.mark.parametrize("bad", [math.nan, math.inf, -1])
@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("factor", lambda rig, e, bad: rig.time.scale_by(bad)),
        ("duration", lambda rig, e, bad: rig.time.scale_by(2, bad)),
        ("duration", lambda rig, e, bad: rig.time.freeze_for(bad)),
        ("factor", lambda rig, e, bad: rig.time.scale_entity_by(e, bad)),
        ("duration", lambda rig, e, bad: rig.time.freeze_entity_for(e, bad)),
        ("factor", lambda rig, e, bad: rig.world.spawn(TimeEffect(bad))),
        ("factor", lambda rig, e, bad: rig.world.spawn(TimeScale(bad))),
        ("factor", lambda rig, e, bad: setattr(rig.world.get(e, TimeEffect), "factor", bad)),
        ("duration", lambda rig, e, bad: setattr(rig.world.get(e, TimeEffect), "duration", bad)),
        ("factor", lambda rig, e, bad: setattr(rig.world.get(e, TimeScale), "factor", bad)),
        ("low", lambda rig, e, bad: rig.time.limit_channel("a", bad, 1)),
        ("high", lambda rig, e, bad: rig.time.limit_channel("a", 0, bad)),
        ("scale", lambda rig, e, bad: setattr(rig.time, "scale", bad)),
        ("speed", lambda rig, e, bad: setattr(rig.app, "speed", bad)),
        ("raw_dt", lambda rig, e, bad: rig.app.frame(bad)),
    ],
)
def test_a_bad_number_is_named_and_changes_nothing(rig, name, call, bad):
    entity = rig.world.spawn(TimeEffect(0.5, key="a"), TimeScale(2))
    before = rig.time.explain(entity), rig.world.digest()
    with pytest.raises(ValueError, match=name):
        call(rig, entity, bad)
    assert (rig.time.explain(entity), rig.world.digest()) == before


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "freeze_for", lambda time, e: time.scale_by(0)),
        (ValueError, "freeze_entity_for", lambda time, e: time.scale_entity_by(e, 0)),
        (ValueError, "clock", lambda time, e: time.freeze_for(1, clock=Clock.SIM)),
        (ValueError, "clock", lambda time, e: TimeEffect(0, 1, clock=Clock.SIM)),
        (ValueError, "owner", lambda time, e: time.freeze(owner=None)),
        (ValueError, "exclude", lambda time, e: time.scale_entity_by(e, 2, exclude=[e])),
        (ValueError, "high", lambda time, e: time.limit_channel("a", 0, 0)),
        (ValueError, "above high", lambda time, e: time.limit_channel("a", 2, 1)),
        (TypeError, "owner", lambda time, e: time.freeze()),
        (TypeError, "duration", lambda time, e: time.freeze_for(None)),
        (TypeError, "exclude", lambda time, e: time.scale_by(2, exclude=e)),
        (TypeError, "key", lambda time, e: time.scale_by(2, key=["a"])),
        (TypeError, "clock", lambda time, e: time.scale_by(2, clock="sim")),
    ],
)
def test_misuse_is_refused(rig, error, message, call):
    with pytest.raises(error, match=message):
        call(rig.time, rig.world.spawn())
    assert (rig.time.active_labels, len(rig.world)) == ([], 1)


@pytest.mark.parametrize("as_array", [False, True])
def test_a_bad_time_scale_written_straight_into_its_column_is_caught(rig, as_array):
    entity = rig.world.spawn(TimeScale())
    next(rig.world.batches(TimeScale))[TimeScale].factor[:] = -1
    rig.add(lambda tick: tick.dt_for(np.array([entity]) if as_array else entity))
    with pytest.raises(ValueError, match="factor"):
        rig.run()


def test_what_would_quietly_have_no_effect_is_refused(rig):
    with pytest.raises(TypeError, match="HitStop would not affect time"):
        type("HitStop", (TimeEffect,), {})
    with pytest.raises(TypeError, match="key must be a string"):
        rig.time.limit_channel(None, 0.1, 1)
    with pytest.raises(ValueError, match="entity must be an entity"):
        rig.time.scale_for(None)
