"""A world's context, and the contract: each private part of esper that the adapter relies on."""

import gc
import weakref
from types import SimpleNamespace

import esper
import pytest

from ecs import App, Position, Scene, StaleError, World


def test_only_activate_leaves_the_context_changed(world, in_system):
    other, inside = World(), []
    other.activate()
    name = esper.current_world
    entity = world.spawn(Position())
    list(world.each(Position)), list(world.batches(Position)), world.digest(), World().close()
    in_system(lambda: inside.extend(esper.get_entities()))
    with pytest.raises(ZeroDivisionError):
        in_system(lambda: 1 / 0)
    assert esper.current_world == name != "default"
    assert (inside, esper.get_component(Position)) == ([entity], [])


def test_close_frees_the_context():
    world, position = World(), Position()
    world.spawn(position)
    world.activate()
    name = esper.current_world
    world.close()
    world.close()
    assert (esper.current_world, name in esper.list_worlds()) == ("default", False)
    with pytest.raises(StaleError):
        _ = position.x


def test_collection_frees_the_context_and_its_components():
    scene, component = Scene(), {1}
    scene.world.spawn(component)
    scene.world.activate()
    name, watched = esper.current_world, weakref.ref(component)
    del scene, component
    gc.collect()
    assert (name in esper.list_worlds(), watched()) == (False, None)


@pytest.mark.parametrize("link", ["world", "scene", "view"])
@pytest.mark.parametrize(
    "leave", [lambda: World().activate(), lambda: esper.switch_world("default")]
)
def test_a_world_that_its_own_components_refer_to_is_collected(link, leave):
    scene, marker = Scene(), {1}
    world = scene.world
    view = world.get(world.spawn(Position(), marker), Position)
    world.spawn(SimpleNamespace(to={"world": world, "scene": scene, "view": view}[link]))
    assert len([batch[SimpleNamespace] for batch in world.batches(SimpleNamespace)]) == 1
    world.activate()
    name, watched = esper.current_world, weakref.ref(marker)
    leave()
    del scene, world, view, marker
    gc.collect()
    assert (name in esper.list_worlds(), watched()) == (False, None)


def test_running_a_closed_scene_makes_no_new_context(scene):
    app = App()
    app.push(scene)
    scene.world.close()
    before = set(esper.list_worlds())
    with pytest.raises(RuntimeError, match="closed"):
        app.frame(1 / 60)
    assert set(esper.list_worlds()) <= before


STATE = (
    *("_entity_count", "_components", "_entities", "_dead_entities"),
    *("_get_component_cache", "_get_components_cache", "_processors", "_processors_dict"),
    *("_cache_dirty", "process_times", "event_registry"),
)


@pytest.fixture
def spied():
    """A plain esper context with one entity, whose containers log the calls made on them."""
    calls = []

    def spy(base, name, *methods):
        def logged(method):
            def call(self, *args):
                calls.append(f"{name}.{method}")
                return getattr(base, method)(self, *args)

            return call

        return type(name, (base,), {method: logged(method) for method in methods})

    members = spy(set, "members", "add", "discard")

    class Index(dict):
        def __setitem__(self, kind, _):
            super().__setitem__(kind, members())

    entities = spy(dict, "entities", "__setitem__", "__delitem__", "clear")()
    dead = spy(set, "dead", "add", "__iter__")()
    processors = spy(list, "processors", "append")()
    state = (iter([7, 8]), Index(), entities, dead, {}, {}, processors, {}, False, {}, {})
    esper._context_map["spied"] = state
    esper.switch_world("spied")
    esper.create_entity(1.5)
    calls.clear()
    yield SimpleNamespace(calls=calls, state=state, members=members)
    esper.switch_world("default")
    esper.delete_world("spied")


def test_a_context_is_a_tuple_whose_parts_esper_adopts(spied):
    assert list(esper.get_entities()) == [7]
    esper.get_component(float)
    assert all(getattr(esper, n) is part for n, part in zip(STATE, spied.state, strict=True))
    esper.switch_world("default")
    saved = esper._context_map["spied"]
    assert all(a is b for a, b in zip(saved, spied.state, strict=True))


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda: esper.create_entity("a"), "members.add entities.__setitem__"),
        (lambda: esper.add_component(7, "a"), "members.add"),
        (lambda: esper.add_component(7, 2.5), "members.add"),
        (lambda: esper.remove_component(7, float), "members.discard"),
        (lambda: esper.try_remove_component(7, float), "members.discard"),
        (lambda: esper.delete_entity(7, immediate=True), "members.discard entities.__delitem__"),
        (
            lambda: (esper.delete_entity(7), esper.clear_dead_entities()),
            "dead.add dead.__iter__ members.discard entities.__delitem__",
        ),
        (esper.clear_database, "entities.clear"),
        (lambda: esper.add_processor(esper.Processor()), "processors.append"),
    ],
)
def test_every_change_goes_through_a_container(spied, change, expected):
    change()
    assert spied.calls == expected.split()


def test_the_index_hears_before_a_component_changes(spied):
    seen = []
    spied.members.add = spied.members.discard = lambda _, e: seen.append(esper._entities[e][float])
    esper.add_component(7, 2.5)
    esper.remove_component(7, float)
    assert seen == [1.5, 2.5]


def test_clear_database_replaces_the_counter_before_it_clears(spied):
    seen = []
    type(esper._entities).clear = lambda _: seen.append(next(esper._entity_count))
    esper.clear_database()
    assert seen == [1]


def test_a_query_asks_of_the_index_only_for_members_and_their_number(spied):
    class Members:
        def __len__(self):
            return 0  # a rough one will do

        def __iter__(self):
            return iter([7])

    type(esper._components).get = lambda *_: Members()
    assert esper.get_component(float) == [(7, 1.5)]
    assert esper.get_components(float, float) == [(7, (1.5, 1.5))]


def test_emptying_the_two_caches_refreshes_queries(spied):
    assert esper.get_component(float) == [(7, 1.5)]
    assert esper.get_components(float) == [(7, (1.5,))]
    esper._components[float].clear()
    spied.state[4].clear()
    spied.state[5].clear()
    assert esper.get_component(float) == esper.get_components(float) == []
