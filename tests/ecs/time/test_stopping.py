"""The four ways to stop a scene: what runs, with what dt, what ages, and what ends each."""

import pytest

from ecs import Clock, Phase, Scene
from tests.ecs.rig import STEP, Rig, watch

INPUT, FIXED, UPDATE, RENDER = Phase
SIM, RAW = Clock.SIM, Clock.RAW
DT = 2 * STEP

# Each stops a rig, and returns what ends that.


def freeze(rig):
    return rig.time.freeze(owner=rig.world.spawn()).release


def zero_scale(rig):
    rig.time.scale = 0
    return lambda: setattr(rig.time, "scale", 1)


def time_stop(rig):
    return rig.time.freeze_for(9, exclude=[rig.world.spawn()]).release


def pause(rig):
    return rig.time.pause().release


def cover(rig):
    rig.app.push(Scene())
    return rig.app.pop


def overlay(rig):
    rig.app.push(Scene(), pause_below=False)
    return rig.app.pop


def halt(rig):
    rig.app.halted = True
    return lambda: setattr(rig.app, "halted", False)


def by_frame(sim, raw, phases=(INPUT, UPDATE, RENDER)):
    return {(phase, clock): [dt] for phase in phases for clock, dt in ((SIM, sim), (RAW, raw))}


RUNNING = by_frame(DT, DT) | {(FIXED, SIM): [STEP, STEP]}
FROZEN = by_frame(0, DT)
DRAWN = by_frame(0, 0, [RENDER])


@pytest.mark.parametrize("while_paused", [False, True])
@pytest.mark.parametrize(
    ("stop", "runs", "runs_if_marked"),
    [
        (freeze, FROZEN, FROZEN),
        (zero_scale, FROZEN, FROZEN),
        (time_stop, FROZEN | {(FIXED, SIM): [0, 0]}, FROZEN | {(FIXED, SIM): [0, 0]}),
        (pause, DRAWN, FROZEN),
        (cover, DRAWN, DRAWN),
        (overlay, RUNNING, RUNNING),
        (halt, DRAWN, DRAWN),
    ],
)
def test_what_runs_and_how_it_ends(stop, runs, runs_if_marked, while_paused):
    rig = Rig()
    seen = {
        (phase, clock): rig.watch(clock=clock, phase=phase, run_while_paused=while_paused)
        for phase, clock in RUNNING
    }
    end = stop(rig)
    rig.run(1, DT)
    assert {key: dts for key, dts in seen.items() if dts} == (
        runs_if_marked if while_paused else runs
    )
    for dts in seen.values():
        dts.clear()
    end()
    rig.run(1, DT)
    assert seen == RUNNING


@pytest.mark.parametrize(
    ("stop", "effects_age", "raw_elapsed"),
    [
        (freeze, True, 0.1),
        (zero_scale, True, 0.1),
        (overlay, True, 0.1),
        (pause, False, 0.1),
        (cover, False, 0),
        (halt, False, 0),
    ],
)
def test_what_ages(stop, effects_age, raw_elapsed):
    rig = Rig()
    effect = rig.time.scale_by(0.5, 0.05)
    stop(rig)
    rig.run(1, 0.1)
    assert (not effect.active, rig.time.raw_elapsed) == (effects_age, raw_elapsed)


def test_a_pause_ends_with_its_last_handle_or_with_resume():
    rig = Rig()
    owner = rig.world.spawn()
    first, owned = rig.time.pause(), rig.time.pause(owner)
    first.release()
    first.release()
    assert (rig.time.paused, rig.time.is_frozen, owned.active) == (True, True, True)
    rig.world.despawn(owner)
    assert not rig.time.paused
    handles = rig.time.pause(), rig.time.pause()
    rig.time.resume()
    assert (rig.time.paused, handles[0].active, handles[1].active) == (False, False, False)


def test_a_pause_holds_from_the_next_frame_both_ways():
    rig = Rig()
    script = iter([rig.time.pause, int, rig.time.resume, int])
    rig.add(lambda tick: next(script)(), phase=INPUT, run_while_paused=True)
    paused = rig.watch(lambda tick: tick.time.paused, phase=RENDER)
    assert rig.run(4) == [0, 0, 0, 1]
    assert paused == [False, True, True, False]


def test_a_pause_stops_the_excluded_too():
    rig = Rig()
    player = rig.world.spawn()
    rig.time.freeze_for(1, exclude=[player])
    rig.time.pause()
    assert (rig.run(), rig.time.scale_for(player)) == ([0], 0)


def test_step_once_runs_one_frame_of_one_step_and_stays_halted():
    rig = Rig()
    raw = rig.watch(clock=RAW)
    rig.app.halted = True
    rig.app.step_once()
    rig.run(3)
    assert (rig.time.steps, raw, rig.app.halted) == (1, [STEP], True)


def test_an_overlay_on_a_cover_does_not_wake_what_is_covered():
    rig, menu = Rig(), Scene()
    menu_dts = watch(menu)
    rig.app.push(menu)
    rig.app.push(Scene(), pause_below=False)
    assert (rig.run(), menu_dts) == ([0], [STEP])


@pytest.mark.parametrize("leave", [lambda app: app.pop(), lambda app: app.replace(Scene())])
def test_leaving_a_scene_releases_its_effects_and_its_pause(leave):
    rig = Rig()
    rig.app.speed = 4
    handles = rig.time.freeze(owner=rig.world.spawn()), rig.time.pause()
    leave(rig.app)
    assert [handle.active for handle in handles] == [False, False]
    rig.app.push(rig.scene)
    assert rig.run() == [4]
