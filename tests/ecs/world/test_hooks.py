import esper
import pytest

from ecs import Position, Velocity


@pytest.fixture
def log(world):
    """("+" or "-", the x of each entity) for every call of a hook on Position."""
    log = []
    world.activate()
    world.on_add(Position, lambda ids: log.append(("+", world.read(ids, Position).x.tolist())))
    world.on_remove(
        Position, lambda ids: log.append(("-", [world.get(e, Position).x for e in ids]))
    )
    return log


REMOVALS = {
    "remove": lambda w, e: w.remove(e, Position),
    "remove_batch": lambda w, e: w.remove_batch([e, e], Position),
    "despawn": lambda w, e: w.despawn(e),
    "despawn_batch": lambda w, e: w.despawn_batch([e, e]),
    "esper remove": lambda w, e: (esper.remove_component(e, Position), len(w)),
    "esper delete": lambda w, e: (esper.delete_entity(e), esper.clear_dead_entities(), len(w)),
    "esper delete now": lambda w, e: (esper.delete_entity(e, immediate=True), len(w)),
}
REPLACEMENTS = {
    "add": lambda w, e: w.add(e, Position(2, 0)),
    "add_batch": lambda w, e: w.add_batch([e], Position(2, 0)),
    "esper add": lambda w, e: (esper.add_component(e, Position(2, 0)), len(w)),
}
CHANGES = REMOVALS | REPLACEMENTS


def test_a_batch_is_one_call(world, log):
    world.despawn_batch(world.spawn_batch(3, Position.columns(x=[1, 2, 3])))
    world.despawn(world.spawn(Velocity()))
    assert log == [("+", [1, 2, 3]), ("-", [1, 2, 3])]


@pytest.mark.parametrize("change", CHANGES)
def test_hooks_see_the_old_value_and_then_any_new_one(world, log, change):
    CHANGES[change](world, world.spawn(Position(1, 0)))
    assert log == [("+", [1]), ("-", [1]), *[("+", [2])] * (change in REPLACEMENTS)]


@pytest.mark.parametrize("inner", REMOVALS)
@pytest.mark.parametrize("outer", REMOVALS)
def test_every_hook_hears_once_though_one_removes_again(world, log, outer, inner):
    late = []
    world.on_remove(Position, lambda ids: REMOVALS[inner](world, int(ids[0])))
    world.on_remove(Position, late.extend)
    entity = world.spawn(Position(1, 0))
    REMOVALS[outer](world, entity)
    assert (log, late) == ([("+", [1]), ("-", [1])], [entity])
    assert len(world.gather(Position)) == len(esper.get_component(Position)) == 0


@pytest.mark.parametrize("change", REPLACEMENTS)
def test_a_hook_may_despawn_what_is_being_replaced(world, log, change):
    world.on_remove(Position, world.despawn_batch)
    REPLACEMENTS[change](world, world.spawn(Position(1, 0)))
    assert (log, len(world)) == ([("+", [1]), ("-", [1])], 0)


def test_values_stay_aligned_when_a_hook_despawns_some(world):
    ids = world.spawn_batch(3, Position())
    world.on_remove(Position, lambda _: world.despawn(ids[0]))
    world.add_batch(ids, Position.columns(x=[1, 2, 3]))
    assert [world.get(e, Position).x for e in ids[1:]] == [2, 3]


def test_an_add_hook_may_despawn_newcomers(world):
    heard = []
    world.on_add(Position, lambda ids: world.despawn(ids[0]))
    world.on_add(Velocity, heard.extend)
    ids = world.spawn_batch(3, Position(), Velocity())
    assert heard == ids[1:].tolist() == sorted(world.gather(Position).entities)


def test_what_a_hook_adds_to_the_dying_is_announced_too(world, log):
    def last_words(ids):
        world.spawn(Position(1, 0), parent=ids[0])
        esper.add_component(ids[0], Position(2, 0))

    world.on_remove(Velocity, last_words)
    world.despawn(world.spawn(Velocity()))
    assert log == [("+", [1]), ("+", [2]), ("-", [2, 1])]
    assert (len(world), esper.get_component(Position)) == (0, [])


@pytest.mark.parametrize("change", CHANGES)
def test_a_remove_hook_that_raises_stops_the_change(world, change):
    failures = [ZeroDivisionError()]

    def fail_once(ids):
        if failures:
            raise failures.pop()

    world.activate()
    world.on_remove(Position, fail_once)
    entity = world.spawn(Position(1, 0))
    with pytest.raises(ZeroDivisionError):
        CHANGES[change](world, entity)
    assert esper.get_component(Position) == [(entity, Position(1, 0))]
    assert world.gather(Position)[Position].x.tolist() == [1]
    CHANGES[change](world, entity)
    assert world.try_get(entity, Position) != Position(1, 0)
