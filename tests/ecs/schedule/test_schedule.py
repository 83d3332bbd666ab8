import esper
import pytest

from ecs import Clock, Phase, Position, Scene, StaleError, System, system
from ecs.schedule import SystemInfo
from tests.ecs.rig import STEP, Rig


@pytest.fixture
def rig():
    return Rig()


def idle(tick):
    pass


def test_a_system_class_is_declared_by_its_attributes(rig):
    class Menu(System):
        clock = Clock.RAW
        run_while_paused = True
        run_if = lambda tick: tick.time.paused  # noqa: E731

        def process(self, tick):
            dts.append(tick.dt)

    dts = []
    rig.scene.add_system(Menu())
    rig.run()
    rig.time.pause()
    rig.run(1, 0.05)
    assert dts == [0.05]
    assert isinstance(Menu(), esper.Processor)
    assert isinstance(system(clock=Clock.SIM)(idle), esper.Processor)


def test_plain_processors_get_scene_time_and_their_worlds_context(rig):
    class WithDt(esper.Processor):
        clock = "a pygame clock"

        def process(self, dt):
            for _, position in esper.get_component(Position):
                position.x += dt

    class Without(esper.Processor):
        def process(self):
            esper.create_entity(Position())

    first, context = rig.world.spawn(Position()), esper.current_world
    rig.scene.add_system(WithDt(), clock=Clock.SIM)
    rig.scene.add_system(Without(), clock=Clock.SIM)
    counts = rig.watch(lambda tick: len(tick.gather(Position)))
    rig.time.scale = 0.5
    rig.run(4)
    assert (rig.world.get(first, Position).x, counts) == (2 * STEP, [2, 3])
    assert esper.current_world == context


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (TypeError, "clock", lambda add: system()),
        (TypeError, "clock", lambda add: system(clock="sim")),
        (TypeError, "phase", lambda add: system(clock=Clock.SIM, phase="fixed")),
        (ValueError, "FIXED", lambda add: system(clock=Clock.RAW, phase=Phase.FIXED)),
        (ValueError, "FIXED", lambda add: add(System(), clock=Clock.RAW, phase=Phase.FIXED)),
        (TypeError, "needs a clock", lambda add: add(System())),
        (TypeError, "needs a clock", lambda add: add(esper.Processor())),
        (TypeError, "idle is not a system", lambda add: add(idle)),
        (TypeError, "pass an instance", lambda add: add(System)),
        (TypeError, "'afer'", lambda add: add(System(), clock=Clock.SIM, afer="x")),
    ],
)
def test_a_bad_declaration_is_refused(error, message, call):
    scene = Scene()
    with pytest.raises(error, match=message):
        call(scene.add_system)
    assert scene.systems == []


def test_a_system_is_added_once_and_namesakes_are_numbered(rig):
    first = rig.add(idle)
    rig.add(idle)
    with pytest.raises(ValueError, match="already"):
        rig.scene.add_system(first)
    assert rig.scene.systems == ["idle", "idle#2"]


def test_a_stage_is_removed_whole(rig):
    rig.add(idle, stage="extras")
    rig.add(print)
    rig.add(repr, stage="extras")
    rig.scene.remove_system("extras")
    assert rig.scene.systems == ["print"]


@pytest.mark.parametrize("steps_a_frame", [1, 4])
def test_a_system_added_in_a_step_starts_with_the_next_at_any_frame_rate(rig, steps_a_frame):
    seen = []
    rig.on_step(1, lambda tick: rig.add(lambda tick: seen.append(tick.time.steps)))
    rig.run(4 // steps_a_frame, steps_a_frame * STEP)
    assert seen == [2, 3, 4]


def test_a_removed_system_stops_at_once_even_if_a_namesake_takes_its_place(rig):
    def recording(mark):
        def record(tick):
            seen.append(mark)

        return record

    seen = []
    rig.on_step(2, lambda tick: (rig.scene.remove_system("record"), rig.add(recording("new"))))
    rig.add(recording("old"))
    rig.run(1, 3 * STEP)
    assert seen == ["old", "new"]


def test_an_exception_names_the_system_and_its_mod_and_abandons_the_frame(rig):
    def explode(tick):
        for batch in tick.batches(Position):
            kept.append(batch)
            if tick.time.steps == 2:
                tick.world.spawn(Position())
                raise KeyError("boom")

    kept, context = [], esper.current_world
    rig.world.spawn(Position())
    rig.add(explode, mod="fireworks")
    later, drawn = rig.watch(lambda tick: tick.time.steps), rig.watch(phase=Phase.RENDER)
    with pytest.raises(KeyError, match="boom") as error:
        rig.run(1, 0.1)
    assert error.value.__notes__ == ["in system 'explode' of mod 'fireworks'"]
    assert (later, drawn, esper.current_world) == ([1], [], context)
    with pytest.raises(StaleError):
        kept[-1][Position].x.sum()

    with rig.time.pause():
        assert rig.time.paused
    assert (rig.run(), later, len(rig.world)) == ([1], [1, 3], 2)


def test_an_exception_in_a_condition_names_the_system_too(rig):
    rig.add(idle, run_if=lambda tick: 1 / 0)
    with pytest.raises(ZeroDivisionError, match="system 'idle'"):
        rig.run()


def test_a_profile_has_a_total_for_each_system_that_ran(rig):
    rig.add(idle)
    seconds = rig.scene.profile()
    rig.run()
    assert list(seconds) == ["idle"]


def test_a_world_activated_by_one_system_is_not_current_in_the_next(rig):
    upcoming = Scene().world
    rig.add(lambda tick: upcoming.activate())
    rig.add(lambda tick: esper.create_entity(Position()))
    rig.run()
    assert (len(rig.world), len(upcoming)) == (1, 0)


def test_a_function_whose_body_would_never_run_is_refused(rig):
    async def waits(tick):
        pass

    class Yields(esper.Processor):
        def process(self):
            yield

    with pytest.raises(TypeError, match="waits is async or a generator"):
        rig.add(waits)
    with pytest.raises(TypeError, match="waits is async or a generator"):
        rig.scene.on_command(Position, waits)
    with pytest.raises(TypeError, match=r"Yields\.process is async or a generator"):
        rig.scene.add_system(Yields(), clock=Clock.SIM)


def test_constraints_given_as_an_iterator_hold_in_every_scene():
    last = system(clock=Clock.SIM, after=iter(["first"]))(idle)
    for scene in Scene(), Scene():
        scene.add_system(last)
        scene.add_system(system(clock=Clock.SIM)(lambda tick: None), stage="first")
        assert scene.systems == ["<lambda>", "idle"]


@pytest.mark.parametrize("wrong", [idle, [idle], Phase.INPUT])
def test_what_names_no_system_is_refused_where_it_is_written(rig, wrong):
    with pytest.raises(TypeError, match="expected a system"):
        system(clock=Clock.SIM, after=wrong)
    with pytest.raises(TypeError, match="expected a system"):
        rig.scene.remove_system(wrong)


def test_the_schedule_lists_each_system_in_order_with_all_that_places_it():
    rig = Rig()
    rig.add(lambda tick: None, Clock.RAW, phase=Phase.RENDER)
    rig.add(print, stage="engines", mod="rockets")
    assert rig.scene.schedule == [
        SystemInfo("print", Clock.SIM, Phase.FIXED, "engines", "rockets"),
        SystemInfo("<lambda>", Clock.RAW, Phase.RENDER, None, None),
    ]
