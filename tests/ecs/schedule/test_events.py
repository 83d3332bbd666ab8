import weakref
from dataclasses import dataclass

import pytest

from ecs import Clock, Phase, Scene
from ecs.schedule.events import KEEP_EVENTS, KEEP_FRAMES
from tests.ecs.rig import STEP, Rig


@dataclass
class Ping:
    number: int


@pytest.fixture
def rig():
    return Rig()


def reader(rig, clock=Clock.SIM, **options):
    heard = []

    def listen(tick):
        heard.extend(ping.number for ping in tick.read(Ping))

    rig.add(listen, clock, **options)
    return heard


def send(rig, numbers):
    for number in numbers:
        rig.scene.send(Ping(number))


@pytest.mark.parametrize("sender", [Clock.SIM, Clock.RAW])
@pytest.mark.parametrize("dt", [STEP / 7, STEP, 5 * STEP])
def test_each_reader_gets_each_event_once_in_order_whatever_its_clock(rig, sender, dt):
    numbers = iter(range(12))
    readers = [reader(rig, phase=phase) for phase in Phase]
    rig.add(lambda tick: send(rig, [n for _, n in zip("ab", numbers, strict=False)]), sender)
    readers += [reader(rig), reader(rig, Clock.RAW)]
    rig.on_step(2, lambda tick: tick.time.freeze_for(3 * dt))
    rig.run(70, dt)
    assert readers == [list(range(12))] * 6


def test_types_have_queues_of_their_own_and_a_second_read_is_empty(rig):
    seen = rig.watch(lambda tick: (tick.read(str), tick.read(Ping), tick.read(Ping)))
    rig.scene.send(Ping(1))
    rig.scene.send("text")
    rig.run()
    assert seen == [(["text"], [Ping(1)], [])]


def test_a_reader_that_run_if_turns_off_skips_events(rig):
    heard = reader(rig, run_if=lambda tick: tick.time.steps in (2, 5))
    for step in range(1, 7):
        send(rig, [step])
        rig.run()
    assert heard == [2, 5]


def test_a_condition_that_reads_events_leaves_them_for_its_system(rig):
    heard = reader(rig, run_if=lambda tick: Ping(2) in tick.read(Ping))
    for numbers in [1], [2, 3], [4]:
        send(rig, numbers)
        rig.run()
    assert heard == [2, 3]


def test_a_long_pause_alone_loses_nothing(rig, caplog):
    heard = reader(rig)
    with rig.time.pause():
        send(rig, range(10))
        rig.run(3 * KEEP_FRAMES)
    rig.run()
    assert (heard, caplog.messages) == (list(range(10)), [])


def test_a_burst_alone_loses_nothing(rig, caplog):
    heard = reader(rig)
    rig.time.freeze_for(0.5)
    send(rig, range(5 * KEEP_EVENTS))
    rig.run(40)
    assert (heard, caplog.messages) == (list(range(5 * KEEP_EVENTS)), [])


def test_a_flood_through_a_long_pause_is_bounded_with_one_warning(rig, caplog):
    heard, awake = reader(rig), reader(rig, Clock.RAW, run_while_paused=True)
    rig.run()
    with rig.time.pause():
        for frame in range(500):
            send(rig, range(20 * frame, 20 * frame + 20))
            rig.run()
    rig.run()
    assert heard == list(range(10_000 - KEEP_EVENTS, 10_000))
    assert awake == list(range(10_000))
    assert caplog.messages == ["dropping the oldest Ping events, unread by listen"]


def is_dropped_after_a_frame(rig):
    event = Ping(0)
    alive = weakref.ref(event)
    rig.scene.send(event)
    del event
    rig.run()
    return alive() is None


def test_an_event_is_dropped_once_all_have_read_it_or_had_the_chance(rig):
    rig.watch()
    assert is_dropped_after_a_frame(rig)
    reader(rig)
    assert is_dropped_after_a_frame(rig)


def test_a_reader_that_removes_itself_holds_nothing_back(rig):
    once = rig.add(lambda tick: (tick.scene.remove_system(once), tick.read(Ping)))
    rig.run()
    assert is_dropped_after_a_frame(rig)


def test_mixing_up_an_event_and_its_type_is_refused(rig):
    with pytest.raises(TypeError, match="instance of Ping"):
        Scene().send(Ping)
    rig.add(lambda tick: tick.read("Ping"))
    with pytest.raises(TypeError, match="by type"):
        rig.run()


def test_a_reader_that_was_skipped_while_none_waited_gets_the_next(rig):
    due = [True]
    heard = reader(rig, run_if=lambda tick: due[0])
    for is_due, numbers in [(True, [0]), (False, []), (False, [1]), (False, []), (True, [2])]:
        due[0] = is_due
        send(rig, numbers)
        rig.app.frame(STEP)
    assert heard == [0, 2]
    assert not rig.scene.core.events.waiting
