from dataclasses import dataclass

import pytest

from ecs import Phase
from tests.ecs.rig import Rig


@dataclass
class Pick:
    card: int


@pytest.fixture
def rig():
    return Rig()


@pytest.mark.parametrize("stop", [lambda time: time.freeze_for(9), lambda time: time.pause()])
def test_commands_apply_in_order_with_no_dt_even_when_stopped(rig, stop):
    applied = []
    rig.scene.on_command(Pick, lambda tick, pick: applied.append((pick.card, tick.dt)))
    rig.run(2)
    stop(rig.time)
    rig.scene.command(Pick(1))
    rig.scene.command(Pick(2))
    assert applied == []
    rig.run()
    assert applied == [(1, 0), (2, 0)]
    assert rig.scene.command_log == [(2, Pick(1)), (2, Pick(2))]


def test_a_command_from_a_step_applies_between_it_and_the_next(rig):
    order = rig.watch(lambda tick: tick.time.steps)
    rig.scene.on_command(Pick, lambda tick, pick: order.append(pick))
    rig.on_step(1, lambda tick: tick.scene.command(Pick(0)))
    rig.add(lambda tick: order.append("end"))
    rig.run(1, 1 / 30)
    assert order == [1, "end", Pick(0), 2, "end"]


def test_a_command_from_input_can_thaw_its_own_frame(rig):
    screen = rig.world.spawn()
    rig.time.freeze(owner=screen)
    rig.scene.on_command(Pick, lambda tick, pick: tick.world.despawn(screen))
    rig.add(lambda tick: tick.scene.command(Pick(0)), phase=Phase.INPUT)
    assert rig.run() == [1]


def test_a_command_that_fails_is_named_and_not_logged_and_the_rest_wait(rig):
    rig.scene.on_command(Pick, lambda tick, pick: 1 / pick.card)
    rig.scene.command(Pick(0))
    rig.scene.command(Pick(1))
    with pytest.raises(ZeroDivisionError, match=r"Pick\(card=0\)"):
        rig.run()
    rig.run()
    assert rig.scene.command_log == [(0, Pick(1))]


def test_a_type_has_exactly_one_handler(rig):
    with pytest.raises(TypeError, match="Pick has no handler"):
        rig.scene.command(Pick(0))
    rig.scene.on_command(Pick, print)
    with pytest.raises(ValueError, match="already"):
        rig.scene.on_command(Pick, print)


def test_a_pending_command_is_cancelled_by_identity(rig):
    rig.scene.on_command(Pick, lambda tick, pick: None)
    picks = [Pick(1), Pick(2), Pick(1)]
    for pick in picks:
        rig.scene.command(pick)
    rig.scene.cancel_command(picks[2])
    assert rig.scene.pending_commands == [Pick(1), Pick(2)]
    rig.run()
    assert (rig.scene.pending_commands, len(rig.scene.command_log)) == ([], 2)
    with pytest.raises(ValueError, match="not pending"):
        rig.scene.cancel_command(picks[0])
