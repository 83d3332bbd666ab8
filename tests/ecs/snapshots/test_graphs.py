"""Any object graph comes back from a snapshot, a rewind and a save in the same shape."""

import random
from collections import OrderedDict, defaultdict, deque
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import msgspec
import numpy as np
import pytest

from ecs import App, CaptureError, Clock, Scene, system
from ecs.saves import SaveFormat
from ecs.world import digest as digest_module

SAVES = SaveFormat("graphs")


@dataclass(eq=False)
class Room:
    number: int
    doors: Any = None


class Portal(Room):
    pass


class Plain:
    def __init__(self, number):
        self.number, self.doors = number, None

    def __hash__(self):
        return self.number


class Cell(msgspec.Struct, eq=False):
    number: int
    doors: Any = None

    def __post_init__(self):
        assert self.number >= 0


@dataclass(frozen=True)
class Key:
    """Hashed by value, so it must be whole before it goes into a set."""

    number: int
    to: Any = None
    tags: frozenset = frozenset()


class Pair(NamedTuple):
    number: int
    to: Any


@dataclass
class Level:
    nodes: list


@dataclass
class Opened:
    doors: Any


@system(clock=Clock.SIM)
def idle(tick):
    """Makes this package the game's own."""


def empty_scene():
    scene = Scene(seed=1)
    scene.add_system(idle)
    return scene


def random_scene(seed):
    chance, scene = random.Random(seed), empty_scene()
    kinds = Room, Portal, Plain, Cell
    records = [chance.choice(kinds)(number) for number in range(chance.randint(1, 25))]
    hashable, others = list(records), []
    for number in range(100, 100 + chance.randrange(25)):
        some = chance.choices(hashable, k=2)
        made = Key(number, some[0], frozenset(some)), Pair(number, some[1]), (number, *some)
        hashable.append(chance.choice([*made, frozenset([number, *some])]))
    for _ in range(chance.randrange(20)):
        others.append(chance.choice([list, deque, set, dict, lambda: defaultdict(list)])())
    everything = hashable + others
    for holder in others:
        keys, values = chance.choices(hashable, k=3), chance.choices(everything, k=3)
        if isinstance(holder, dict):
            holder.update(zip([*keys[:2], "text"][chance.choice([0, 2]) :], values, strict=False))
        elif isinstance(holder, set):
            holder.update(keys)
        else:
            holder.extend(values)
    for record in records:
        record.doors = chance.choice(everything)
        if chance.random() < 0.4:
            scene.world.spawn(record)
    scene.world.add_resource(Level(chance.sample(everything, len(everything))))
    scene.send(Opened(chance.choice(everything)))
    return scene


def shape(scene):
    """Who holds whom, with each object known by its place in the level."""
    nodes = scene.world.resource(Level).nodes
    places = {id(node): place for place, node in enumerate(nodes)}

    def place(value):
        return places.get(id(value), value if isinstance(value, int | str) else None)

    def parts(node):
        if isinstance(node, set | frozenset):
            assert all(member in node for member in node)
            return sorted(repr((type(each).__name__, place(each))) for each in node)
        if isinstance(node, dict):
            return [(place(key), place(node[key])) for key in node]
        if isinstance(node, list | deque | tuple):
            return list(map(place, node))
        if isinstance(node, Key):
            return node.number, place(node.to), parts(node.tags)
        return node.number, place(node.doors)

    components = [
        (entity, place(component))
        for kind in (Room, Portal, Plain, Cell)
        for entity, (component,) in scene.world.each(kind)
    ]
    events = [place(event.doors) for event in scene.core.events.peek("nobody", Opened)]
    return [(type(node), parts(node)) for node in nodes], sorted(components), events


@pytest.mark.parametrize("seed", range(60))
def test_a_random_graph_keeps_its_shape_and_its_digest(seed, tmp_path):
    scene, restored, loaded = random_scene(seed), empty_scene(), empty_scene()
    restored.restore(scene.snapshot())
    SAVES.write(scene, tmp_path / "a.save")
    SAVES.read(tmp_path / "a.save").load(loaded)
    for other in restored, loaded, random_scene(seed):
        assert shape(other) == shape(scene)
        assert other.world.digest() == scene.world.digest()

    app, before = App(), scene.world.digest()
    nodes = loaded.world.resource(Level).nodes
    next(node for node in nodes if isinstance(node, Room | Plain | Cell)).doors = "shut"
    assert loaded.world.digest() != before

    app.push(loaded)
    loaded.rewind.record(1)
    app.step_once()
    then = shape(loaded)[:2]
    nodes.clear()
    loaded.rewind.back(1)
    assert shape(loaded)[:2] == then


def grid(side, holder=list):
    rooms = {(x, y): Room(0) for x in range(side) for y in range(side)}
    for (x, y), room in rooms.items():
        around = (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)
        room.doors = holder(rooms[place] for place in around if place in rooms)
    return list(rooms.values())


def line(length):
    rooms = [Room(0)]
    for _ in range(length):
        rooms.append(Room(0, (rooms[-1],)))
    return rooms[-1:]


def ladder(rungs):
    rung = ()
    for _ in range(rungs):
        rung = rung, rung
    return [rung]


@pytest.mark.parametrize(
    ("make", "objects"),
    [
        (lambda: grid(30), 1800),
        (lambda: grid(30, set), 1800),
        (lambda: line(3000), 6000),
        (lambda: ladder(3000), 3000),
    ],
)
def test_the_work_follows_the_number_of_objects(make, objects, tmp_path, monkeypatch):
    scene, loaded, visits = empty_scene(), empty_scene(), []
    scene.world.add_resource(Level(make()))
    SAVES.write(scene, tmp_path / "a.save")
    save = SAVES.read(tmp_path / "a.save")
    save.load(loaded)
    assert len(save._document.nodes) < objects + 20
    assert loaded.world.digest() == scene.world.digest()

    contents = digest_module._Hasher._contents
    monkeypatch.setattr(
        digest_module._Hasher, "_contents", lambda *given: visits.append(contents(*given))
    )
    scene.world.digest()
    assert len(visits) < objects + 3000


@pytest.mark.parametrize("holder", [list, set])
def test_the_digest_tells_graphs_of_alike_objects_apart(holder):
    def digest(change):
        scene, rooms = Scene(), grid(8, holder)
        change(rooms)
        scene.world.add_resource(Level(rooms))
        return scene.world.digest()

    def rewire(room, door):
        return lambda rooms: setattr(rooms[room], "doors", holder([rooms[door]]))

    changes = [lambda rooms: None, *(rewire(a, b) for a in (0, 9, 40) for b in (1, 8, 63))]
    changes += [lambda rooms, at=at: setattr(rooms[at], "number", 1) for at in (1, 8, 63)]
    assert len(set(map(digest, changes))) == len(changes)


def restored(value):
    scene = Scene()
    scene.world.add_resource(Opened(value))
    scene.restore(scene.snapshot())
    return scene.world.resource(Opened).doors


def test_arrays_that_share_memory_still_do():
    cells = np.zeros((3, 4))
    row, column, backwards = restored([cells[1], cells[:, 2], cells[::-1]])
    row[2] = 5
    assert (column.tolist(), backwards[1, 2], cells.any()) == ([0, 5, 0], 5, False)


@pytest.mark.parametrize(
    ("cells", "view"),
    [
        (np.zeros((3, 4), order="F"), lambda cells: cells[0]),
        (np.zeros((2, 3, 4)).transpose(1, 0, 2) * 2, lambda cells: cells[1]),
        (np.zeros(4, [("hp", "f4"), ("kind", "i4")]), lambda cells: cells["kind"]),
        (np.zeros(4, np.uint32), lambda cells: cells.view(np.uint8)),
        (np.zeros((3, 3), object), lambda cells: cells[::-1, 1]),
    ],
)
def test_any_kind_of_view_is_still_one_after_two_saves(cells, view, tmp_path):
    scene = Scene()
    scene.world.add_resource(Opened([cells, view(cells)]))
    for _ in range(2):
        SAVES.write(scene, tmp_path / "a.save")
        SAVES.read(tmp_path / "a.save").load(scene)
    whole, part = scene.world.resource(Opened).doors
    part[...] = view(cells)[...] = np.arange(part.size).reshape(part.shape)
    assert (whole.dtype, whole.tolist()) == (cells.dtype, cells.tolist())


def test_a_snapshots_size_counts_each_cell_and_each_view_once():
    scene, cells = Scene(), np.zeros(100_000)
    scene.world.add_resource(Opened([cells[1:] for _ in range(100)]))
    assert 800_000 <= scene.snapshot().nbytes < 900_000
    scene.world.add_resource(Opened([0] * 100_000))
    assert scene.snapshot().nbytes >= 800_000


def test_arrays_and_generators_keep_what_is_not_in_their_values():
    locked, words = np.zeros(2), np.array(["a"], np.dtypes.StringDType())
    locked.flags.writeable = False
    locked, again, chance = restored([locked, words, np.random.default_rng(5)])
    assert (locked.flags.writeable, again.dtype) == (False, words.dtype)
    assert chance.spawn(1)[0].random() == np.random.default_rng(5).spawn(1)[0].random()


def test_attributes_come_back_as_they_were_stored():
    class Wing(Room):
        __slots__ = ("span",)

    class Doubled:
        hull = property(lambda self: 2 * vars(self)["hull"])

    wing, doubled = Wing(1), Doubled()
    wing.span = vars(doubled)["hull"] = 5
    wing, doubled = restored([wing, doubled])
    assert (wing.span, doubled.hull) == (5, 10)


def test_a_generic_class_is_plain_data():
    T = TypeVar("T")

    @dataclass(frozen=True, slots=True)
    class Order(Generic[T]):
        what: T

    class Holder(Protocol[T]): ...

    class Crate(Holder[T]): ...

    class Stack(list, Generic[T]): ...

    crate = Crate()
    crate.what = 2
    order, crate, stack = restored([Order(1), crate, Stack([3])])
    assert (order, crate.what, stack, type(stack)) == (Order(1), 2, [3], Stack)


def test_a_key_whose_hash_reads_a_set_is_found_from_within_a_cycle():
    class Region:
        def __hash__(self):
            return hash(frozenset(self.cells))

    region = Region()
    region.cells = {(1, 2)}
    region.owners = {region: 1}
    vars(region)["cells"] = vars(region).pop("cells")  # now it is met after its owners
    region = restored(region)
    assert region.owners[region] == 1


def test_a_small_slice_does_not_bring_its_array_along():
    scene, cells = Scene(), np.zeros(100_000)
    scene.world.add_resource(Opened([cells[:2], cells[-2:]]))
    assert scene.snapshot().nbytes < 10_000


def test_a_field_that_was_never_set_stays_so():
    @dataclass
    class Lazy:
        later: int = field(init=False)

    assert not hasattr(restored(Lazy()), "later")


def test_a_dict_that_holds_more_than_items_and_attributes_is_refused_and_not_emptied():
    class Recent(OrderedDict):
        pass

    class Dotted(dict):
        def __init__(self):
            self.__dict__ = self

    for kind in Recent, Dotted:
        with pytest.raises(CaptureError, match=f"a {kind.__name__} is not plain data"):
            restored(kind())
