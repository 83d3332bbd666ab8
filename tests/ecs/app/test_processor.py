"""Plain esper processors as systems: their signatures, deletes, handlers and contexts."""

import gc
from dataclasses import dataclass
from types import SimpleNamespace

import esper
import pytest

from ecs import Clock, Position, Scene
from tests.ecs.rig import STEP, Rig


@dataclass
class Loot:
    coins: int


@pytest.fixture
def rig():
    rig = Rig()
    yield rig
    rig.world.close()
    esper.switch_world("default")


def annotated(screen: bytes = b"", pace: float = 1.0):
    return screen, pace


@pytest.mark.parametrize(
    ("process", "expected"),
    [
        (lambda: "nothing", "nothing"),
        (lambda seconds: seconds, STEP),
        (lambda seconds=0, /: seconds, STEP),
        (lambda *, dt: dt, STEP),
        (lambda *args: args, (STEP,)),
        (lambda *args, **kwargs: (args, kwargs), ((STEP,), {})),
        (lambda *args, dt: (args, dt), ((), STEP)),
        (lambda **kwargs: kwargs, {"dt": STEP}),
        (lambda events=(), dt=0.0: (events, dt), ((), STEP)),
        (lambda keys=None, delta_time=0.0, **rest: (keys, delta_time, rest), (None, STEP, {})),
        (annotated, (b"", 1.0)),
    ],
)
def test_dt_goes_where_the_signature_asks_for_it(rig, process, expected):
    got = []

    def record(*args, **kwargs):
        got.append(process(*args, **kwargs))

    record.__wrapped__ = process
    rig.scene.add_system(SimpleNamespace(process=record), clock=Clock.SIM)
    rig.run()
    assert got == [expected]


@pytest.mark.parametrize(
    "process", [lambda events, dt: 0, lambda dt, screen: 0, lambda *, keys: 0, lambda a, b: 0]
)
def test_a_signature_that_cannot_be_served_is_refused_at_once(rig, process):
    with pytest.raises(TypeError, match=r"process\(.*\) can be given only dt: missing"):
        rig.scene.add_system(SimpleNamespace(process=process), clock=Clock.SIM)


def test_any_object_with_process_is_ordered_found_and_removed(rig):
    ran = []

    class Late:
        def process(self):
            ran.append("late")

    class Early:
        def process(self):
            ran.append(esper.get_processor(Late))

    late = Late()
    rig.scene.add_system(late, clock=Clock.SIM)
    rig.scene.add_system(Early(), clock=Clock.SIM, priority=5)
    rig.add(lambda tick: esper.remove_processor(Late), priority=-1)
    rig.run()
    assert ran == [late, "late"]
    assert "Late" not in rig.scene.core.schedule.entries


def test_one_system_gives_espers_processors_hit_stop(rig):
    got = []
    rig.world.activate()
    esper.add_processor(SimpleNamespace(process=got.append))
    rig.add(lambda tick: esper.timed_process(tick.dt))
    rig.run()
    rig.time.freeze_for(10 * STEP)
    rig.run(5)
    assert (got, list(esper.process_times)) == ([STEP], ["SimpleNamespace"])


def test_a_deferred_delete_is_readable_until_the_step_ends(rig):
    chest, seen = rig.world.spawn(Loot(5), Position()), []
    rig.on_step(1, lambda tick: esper.delete_entity(chest))
    rig.add(lambda tick: len(tick.world))  # which syncs
    rig.add(
        lambda tick: seen.append((esper.try_component(chest, Loot), esper.entity_exists(chest)))
    )
    rig.run()
    assert not rig.world.exists(chest)
    rig.run()
    assert seen == [(Loot(5), False), (None, False)]


def test_a_delete_between_frames_is_done_before_the_next_step(rig):
    rig.world.activate()
    esper.delete_entity(rig.world.spawn(Loot(5)))
    counts = rig.watch(lambda tick: len(tick.world))
    rig.run()
    assert counts == [0]


class Ear:
    def __init__(self, heard):
        self.heard = heard
        esper.set_handler("bang", self.hear)

    def hear(self):
        self.heard.append(type(self).__name__)


def test_a_handler_that_is_collected_between_frames_is_forgotten(rig):
    heard, ears = [], []
    rig.on_step(1, lambda tick: ears.append(Ear(heard)))
    rig.add(lambda tick: esper.dispatch_event("bang"))
    rig.run()
    ears[0].cycle = ears[0]
    ears.clear()
    gc.collect()
    rig.run()
    assert (heard, rig.world.core.context.handlers) == (["Ear"], {})


@pytest.mark.parametrize("remove", [esper.delete_entity, lambda e: esper.remove_component(e, Ear)])
def test_a_component_stops_hearing_once_esper_has_let_it_go(rig, remove):
    heard = []
    rig.world.activate()
    entity = rig.world.spawn(Ear(heard))

    def play(tick):
        esper.dispatch_event("bang")
        remove(entity)
        esper.clear_dead_entities()
        esper.dispatch_event("bang")

    rig.add(play)
    rig.run()
    assert heard == ["Ear"]


def test_a_handler_may_set_and_lose_others_during_a_dispatch(rig):
    heard = []
    rig.world.activate()
    ears = [Ear(heard) for _ in range(20)]

    def replace_them():
        ears[:] = [Ear([]) for _ in range(40)]

    esper.set_handler("bang", replace_them)
    esper.dispatch_event("bang")
    assert len(ears) == 40


class Gong(Ear):
    def __init__(self, heard):
        super().__init__(heard)
        self.helper, self.closure = Ear(heard), lambda: heard.append("closure")
        esper.set_handler("bang", self.closure)

    def process(self):
        esper.dispatch_event("bang")


@pytest.mark.parametrize("activate", [False, True])
def test_a_processor_brings_the_handlers_that_it_set_and_no_others(rig, activate):
    heard, others = [], []
    gong, _stranger, _other_gong = Gong(heard), Ear(others), Gong(others)
    if activate:
        rig.world.activate()
    rig.scene.add_system(gong, clock=Clock.SIM)
    rig.run()
    assert (sorted(heard), others) == (["Ear", "Gong", "closure"], [])


def test_a_system_may_visit_another_context(rig):
    def visit(tick):
        home = esper.current_world
        esper.switch_world("attic")
        esper.create_entity(Loot(1))
        esper.switch_world(home)
        esper.delete_world("attic")

    rig.add(visit)
    rig.run(2)
    assert len(rig.world) == 0


def test_a_switch_that_the_scene_would_undo_raises_and_activate_does_not(rig):
    other = Scene()
    rig.on_step(1, lambda tick: other.world.activate())
    rig.on_step(2, lambda tick: esper.switch_world("default"))
    rig.run()
    with pytest.raises(RuntimeError, match=r"switch_world\('default'\) would be undone"):
        rig.run()


def test_delete_world_empties_the_world_which_goes_on(rig):
    rig.world.activate()
    name, ear = esper.current_world, Ear([])
    rig.world.spawn(Loot(1))
    esper.add_processor(esper.Processor())
    with pytest.raises(PermissionError):
        esper.delete_world(name)
    esper.switch_world("default")
    esper.delete_world(name)
    assert (len(rig.world), name in esper.list_worlds()) == (0, False)
    rig.add(lambda tick: (esper.process(), esper.dispatch_event("bang"), esper.create_entity()))
    rig.run()
    assert (len(rig.world), ear.heard) == (1, [])
