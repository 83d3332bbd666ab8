"""What a function of components is given, and which entities it runs for."""

from __future__ import annotations

import functools
import gc
import weakref
from dataclasses import dataclass
from typing import Any

import esper
import pytest

from ecs import (
    Clock,
    Component,
    Entity,
    Phase,
    Position,
    Res,
    Scene,
    Tick,
    TimeScale,
    World,
    system,
)
from tests.ecs.per_entity.arena import (
    Beast,
    Collar,
    Weather,
    by_hand,
    module_of,
    note,
    outcome,
    scene_of,
)

both_ways = pytest.mark.parametrize("compiled", [False, True])


class Asleep(Component):
    pass


@dataclass
class Name:
    text: str


def age(beast: Beast, dt: float) -> bool:
    beast.x += dt
    beast.n += 1
    return beast.awake


@both_ways
def test_it_runs_on_each_entitys_own_time_and_passes_over_the_stopped_and_excluded(compiled):
    calls = []
    made = system(
        clock=Clock.SIM, without=[Asleep], compiled=compiled, then=lambda _, ids: calls.append(ids)
    )(age)
    app, scene = scene_of(made)
    beasts = [Beast(awake=True) for _ in range(5)]
    extras = [(), (), (), (Asleep(),), (Collar(),)]
    ids = [scene.world.spawn(beast, *more) for beast, more in zip(beasts, extras, strict=True)]
    scene.time.freeze_entity_for(ids[0], 5)
    scene.world.add(ids[1], TimeScale(0.5))
    app.step_once()
    assert [beast.n for beast in beasts] == [0, 1, 1, 0, 1]
    assert [beast.x * 60 for beast in beasts] == pytest.approx([0, 0.5, 1, 0, 1])
    assert [sorted(each.tolist()) for each in calls] == [[ids[1], ids[2], ids[4]]]


@both_ways
def test_outside_a_step_it_runs_for_the_stopped_too(compiled):
    app, scene = scene_of(system(clock=Clock.SIM, phase=Phase.UPDATE, compiled=compiled)(age))
    scene.time.freeze_entity_for(scene.world.spawn(beast := Beast()), 5)
    app.frame(0.1)
    assert (beast.n, beast.x) == (1, 0)


@both_ways
def test_then_starts_with_no_batch_open(compiled):
    seen = []

    def breed(tick, ids):
        tick.world.spawn(Beast())
        seen.extend(map(len, tick.batches(Beast)))

    app, scene = scene_of(system(clock=Clock.SIM, compiled=compiled, then=breed)(age))
    scene.world.spawn(Beast(awake=True))
    app.step_once()
    assert seen == [2]


def test_then_is_not_called_when_nothing_was_chosen():
    app, scene = scene_of(system(clock=Clock.SIM, then=lambda *_: pytest.fail("called"))(age))
    scene.world.spawn(beast := Beast())
    app.step_once()
    assert beast.n == 1


def test_a_test_can_call_it():
    beast = Beast(awake=True)
    assert system(clock=Clock.SIM, compiled=True)(age)(beast, dt=0.5)
    assert beast.x == 0.5


def test_it_gets_ids_objects_optional_components_resources_and_the_tick():
    seen = []

    class Local(Component):
        pass

    @system(clock=Clock.SIM)
    def look(
        me: Entity,
        name: Name,
        _: Local,
        collar: Collar | None,
        weather: Res[Weather],
        missing: Res[Name] | None,
        *,
        tick: Tick,
    ) -> None:
        seen.append(
            (me, name.text, collar, weather.wind, missing, tick.world.get(me, Name) is name)
        )

    app, scene = scene_of(look)
    scene.world.add_resource(Weather())
    rex = scene.world.spawn(Name("Rex"), Local(), Collar(3))
    stray = scene.world.spawn(Name("Stray"), Local())
    scene.world.spawn(Name("Far"))
    app.step_once()
    assert sorted(seen) == [
        (rex, "Rex", Collar(3), 2, None, True),
        (stray, "Stray", None, 2, None, True),
    ]


def test_with_resources_alone_it_runs_once():
    @system(clock=Clock.SIM)
    def blow(weather: Res[Weather], dt: float) -> None:
        weather.wind += dt

    app, scene = scene_of(blow)
    with pytest.raises(KeyError, match="no Weather resource"):
        app.step_once()
    weather = scene.world.add_resource(Weather())
    app.step_once()
    assert weather.wind == 2 + 1 / 60


@pytest.mark.parametrize("has_source", [True, False])
def test_a_turn_may_change_the_entities_that_follow(tmp_path, has_source):
    text = """
def act(me: Entity, beast: Beast, collar: Collar | None, tick: Tick):
    world = tick.world
    if beast.m:
        world.despawn(me + 1)
        world.remove(me + 2, Beast)
        world.add(me + 3, Collar(7))
        esper.delete_entity(me + 4, immediate=True)
        world.spawn_batch(100, Beast())
        for batch in tick.batches(Beast):
            batch[Beast].y += 1
    beast.x += collar.size if collar else 1
    world.resource(list).append(me)
"""
    module = module_of(tmp_path, text)
    module.esper = esper
    if not has_source:
        (tmp_path / "rules.py").write_text("", encoding="utf-8")
    app, scene = scene_of(system(clock=Clock.SIM)(module.act))
    visited = scene.world.add_resource([])
    ids = [scene.world.spawn(Beast(m=n == 0)) for n in range(7)]
    scene.time.freeze_entity_for(ids[5], 1)
    app.step_once()
    assert visited == [ids[0], ids[3], ids[6]]
    assert [(b.x, b.y) for b in (scene.world.get(e, Beast) for e in visited)] == [
        (1, 1),
        (7, 1),
        (1, 1),
    ]


@both_ways
def test_source_that_was_edited_since_it_ran_is_not_used(tmp_path, compiled):
    text = "def act(beast: Beast):\n    beast.x += {}\n"
    act = module_of(tmp_path, text.format(1)).act
    module_of(tmp_path, text.format(200))
    app, scene = scene_of(system(clock=Clock.SIM, compiled=compiled)(act))
    scene.world.spawn(beast := Beast())
    app.step_once()
    assert beast.x == 1


def test_closures_rebinding_and_deferred_reads_mean_what_they_do_in_python():
    later, total = [], 0

    @system(clock=Clock.SIM)
    def act(beast: Beast, at: Position) -> None:
        nonlocal total
        later.append(lambda: beast.n)
        beast.x, (beast.y, type) = beast.y, (beast.x, 4)
        beast.m = beast.n = beast.n + type
        at = Position(at.x + 1)
        at.x += 1
        total += at.x + sum([beast.x for _ in range(2)])

    app, scene = scene_of(act)
    ids = [scene.world.spawn(Beast(1, 2, n=n), Position(10)) for n in range(2)]
    app.step_once()
    assert ([read() for read in later], total) == ([4, 5], 32)
    assert scene.world.get(ids[1], Beast) == Beast(2, 1, n=5, m=5)
    assert scene.world.get(ids[1], Position).x == 10


def test_returns_from_loops_end_one_turn_and_no_variable_outlives_it():
    def act(beast: Beast) -> bool:
        for turn in range(3):
            while beast.x < 2:
                beast.x += 1
                if beast.n == turn:
                    return turn == 0
            else:
                if beast.n == 3:
                    return True
        try:
            if beast.n == 4:
                late = 7
            beast.y = late
        except UnboundLocalError:
            return True
        finally:
            beast.m += 1

    def fill(world):
        for n in range(6):
            world.spawn(Beast(n=n))

    expected = outcome(by_hand(act), fill, 1)
    assert outcome(system(clock=Clock.SIM, then=note)(act), fill, 1) == expected
    assert expected[2] == [[1, 2, 3, 4, 6]]


def test_a_component_that_its_own_turn_removes_or_replaces_keeps_its_values():
    def act(me: Entity, beast: Beast, collar: Collar | None, tick: Tick):
        beast.y += 1
        if beast.n:
            tick.world.add(me, Beast(x=99))
            beast.x += 1
            tick.world.spawn(Collar(beast.x))
        elif collar:
            tick.world.remove(me, Collar)
            collar.size += 5
            tick.world.spawn(collar)

    app, scene = scene_of(system(clock=Clock.SIM)(act))
    first = scene.world.spawn(Beast(n=1))
    scene.world.spawn(Beast(), Collar(1))
    app.step_once()
    assert scene.world.get(first, Beast) == Beast(x=99)
    assert sorted(scene.world.gather(Collar)[Collar].size) == [1, 6]


def test_a_decorator_runs_round_each_call():
    calls = []

    @functools.wraps(age)
    def counted(*args, **kwargs):
        calls.append(age(*args, **kwargs))

    app, scene = scene_of(system(clock=Clock.SIM)(counted))
    scene.world.spawn(beast := Beast())
    app.step_once()
    assert (calls, beast.n) == ([False], 1)
    with pytest.raises(TypeError, match="no decorator"):
        scene_of(system(clock=Clock.SIM, compiled=True)(counted))


def test_a_stopped_entity_that_is_despawned_stays_stopped_for_that_system():
    seen = []

    @system(clock=Clock.SIM)
    def shatter(tick):
        for _ in tick.world.batches(Beast):
            tick.world.despawn(frozen)
        seen.extend(each for batch in tick.batches(Beast) for each in batch.entities)

    app, scene = scene_of(shatter)
    frozen, free = scene.world.spawn(Beast()), scene.world.spawn(Beast())
    scene.time.freeze_entity_for(frozen, 9)
    app.step_once()
    assert seen == [free]


@pytest.mark.parametrize("value", ["3", None, [1.0]])
def test_a_wrong_value_is_refused_with_the_fields_name(value):
    @system(clock=Clock.SIM)
    def act(beast: Beast) -> None:
        beast.x = value

    app, scene = scene_of(act)
    scene.world.spawn(Beast())
    with pytest.raises(TypeError, match=r"Beast\.x takes float"):
        app.step_once()


def test_a_function_of_one_loosely_annotated_tick_still_gets_the_tick():
    seen = []

    def bare(tick):
        seen.append(tick)

    def loose(t: Any, scale: float = 2):
        seen.append(t)

    def unknown(t: engine.Tick):  # noqa: F821
        seen.append(t)

    app, _ = scene_of(
        *map(system(clock=Clock.SIM), [bare, loose, unknown, lambda t: seen.append(t)])
    )
    app.step_once()
    assert list(map(type, seen)) == [Tick] * 4


@pytest.mark.parametrize(
    ("signature", "options", "error"),
    [
        ("beast: Beast, speed: float", {}, "'speed' of act must be annotated"),
        ("beast: Beast, other", {}, "'other' of act must be annotated"),
        ("beast: Beast, me: int", {}, "'me' of act must be annotated"),
        ("a: Beast | Collar, dt: float", {}, "'a' of act must be annotated"),
        ("a: Beast, b: Beast", {}, "takes Beast twice"),
        ("beast: 'Missing'", {}, "needs its type at run time"),
        ("beast: Beast, world: 'World'", {}, "take a Tick, which has the World"),
        ("beast: Beast, label: str = 'x'", {}, "cannot have a default"),
        ("self, beast: Beast", {}, "is a method"),
        ("", {}, "needs parameters"),
        ("tick: Tick", {"without": [Beast]}, "takes no component"),
        ("beast: Beast, tick: Tick", {"compiled": True}, "use the tick in `then=`"),
    ],
)
def test_a_signature_that_cannot_be_served_is_refused(tmp_path, signature, options, error):
    module = module_of(tmp_path, f"def act({signature}): pass")
    module.World = World
    with pytest.raises((TypeError, NameError), match=error):
        Scene().add_system(system(clock=Clock.SIM, **options)(module.act))


def test_a_resource_that_is_asked_for_as_a_component_gets_a_warning():
    @system(clock=Clock.SIM)
    def act(beast: Beast, weather: Weather | None) -> None: ...

    app, scene = scene_of(act)
    scene.world.add_resource(Weather())
    with pytest.warns(UserWarning, match=r"Res\[Weather\]"):
        app.step_once()


@both_ways
def test_scenes_share_a_system_and_it_keeps_none_alive(compiled):
    made, tables = system(clock=Clock.SIM, compiled=compiled)(age), []
    for count in (1, 2):
        app, scene = scene_of(made)
        ids = scene.world.spawn_batch(count, Beast())
        app.step_once()
        assert scene.world.read(ids, Beast).n.tolist() == [1] * count
        tables.append(weakref.ref(scene.world.core.storage.archetype_of(int(ids[0]))))
    del app, scene
    gc.collect()
    gc.collect()
    assert [table() for table in tables] == [None, None]
