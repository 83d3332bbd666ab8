from __future__ import annotations

import random
import subprocess
import sys
import threading
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from types import SimpleNamespace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pytest

from ecs import NO_ENTITY, Component, Entity, Ids, Position, Ref, Velocity, World, presentation

if TYPE_CHECKING:
    import asyncio
    from collections.abc import Sequence


@dataclass(frozen=True)
class Tool:
    name: str


class Aim(Component):
    target: Entity = NO_ENTITY
    tool: Ref[Tool] = None


class Tag(Component):
    pass


@presentation
class Glow(Component):
    strength: float = 0.0


@presentation
class Trail(list):
    pass


class Hit(NamedTuple):
    victim: Entity
    damage: int


@dataclass
class Ledger:
    leader: Entity | None = None
    squad: Ids | None = None
    scores: dict[Entity, int] = field(default_factory=dict)
    by_slot: dict[int, Entity] = field(default_factory=dict)
    pairs: list[tuple[Entity, int]] = field(default_factory=list)
    seen: frozenset[Entity] = frozenset()
    tally: Counter[Entity] = field(default_factory=Counter)
    hit: Hit | None = None
    cache: int = field(default=0, compare=False)


class Private:
    __slots__ = ("__secret", "_unset")
    _unset: asyncio.Queue[Sequence[int]] | None

    def __init__(self, secret):
        self.__secret = secret


class Empty:
    __slots__ = ()


def build(world):
    a = world.spawn(Position(1, 2), Tag())
    b = world.spawn(Position(3, 4), Aim(a, Tool("axe")), "text")
    world.spawn(Aim(tool=Tool("saw")), parent=a)
    ledger = Ledger(a, np.array([a, b]), {a: 100}, {100: b}, [(b, 100)], frozenset([a, b]))
    ledger.tally[a], ledger.hit = 100, Hit(b, 100)
    world.add_resource(ledger)
    return a, b


def digest_of(before=lambda w: None, after=lambda w, a, b: None):
    world = World()
    before(world)
    after(world, *build(world))
    return world.digest()


@pytest.mark.parametrize(
    "before",
    [
        lambda w: w.despawn_batch(w.spawn_batch(3000)),
        lambda w: w.despawn(w.spawn(Aim(), "text", Position())),
        lambda w: [w.catalog(Tool).add(Tool(name)) for name in ("pick", "saw")],
        lambda w: w.spawn(Glow(), Trail()),
        lambda w: w.add_resource(Trail([1])),
    ],
)
def test_ids_tables_catalogs_and_presentation_do_not_count(before):
    assert digest_of(before) == digest_of()


@pytest.mark.parametrize(
    "after",
    [
        lambda w, a, b: w.add(a, Glow(1)),
        lambda w, a, b: (w.add(a, Velocity()), w.gather(), w.remove(a, Velocity)),
        lambda w, a, b: (w.remove(a, Tag), w.gather(), w.add_batch([a], Tag())),
        lambda w, a, b: setattr(w.resource(Ledger), "cache", 5),
    ],
)
def test_layout_and_uncompared_fields_do_not_count(after):
    assert digest_of(after=after) == digest_of()


def test_everything_else_counts():
    def ledger(**values):
        return lambda w, a, b: vars(w.resource(Ledger)).update(values)

    changes = [
        lambda w, a, b: None,
        lambda w, a, b: w.write([a], Position, x=np.nextafter(1, 2)),
        lambda w, a, b: w.write([b, a], Position, x=[1, 3], y=[2, 4]),
        lambda w, a, b: w.remove(a, Tag),
        lambda w, a, b: (w.remove(a, Tag), w.add(b, Tag())),
        lambda w, a, b: w.add(b, "other"),
        lambda w, a, b: w.spawn(Tag()),
        lambda w, a, b: w.spawn(Tag(), parent=a),
        lambda w, a, b: w.spawn(Tag(), parent=b),
        *(lambda w, a, b, e=e: w.write([b], Aim, target=e) for e in (2, 99, NO_ENTITY)),
        *(lambda w, a, b, t=t: w.write([b], Aim, tool=t) for t in (Tool("saw"), None)),
        lambda w, a, b: w.remove_resource(Ledger),
        ledger(leader=2),
        ledger(squad=np.array([2, 1])),
        ledger(scores={1: 101}),
        ledger(by_slot={101: 2}),
        ledger(pairs=[(2, 101)]),
        ledger(seen=frozenset([1])),
        ledger(tally=Counter({1: 101})),
        ledger(hit=Hit(2, 101)),
    ]
    assert len({digest_of(after=change) for change in changes}) == len(changes)


def looped(value):
    node = SimpleNamespace(value=value)
    node.next = node
    return node


def test_any_ordinary_object_is_digested_by_value():
    def digests():
        resources = [(), {}, [], set(), Empty(), object(), [Ledger()], [Tool], [Hit]]
        for n in 1, 2:
            resources += [Private(n), looped(n), random.Random(n), np.random.default_rng(n)]
            resources += [
                Decimal(n),
                range(n),
                complex(n),
                np.arange(n),
                {"a": {n}},
                Position(n, 0),
            ]
        return [digest_of(lambda w, each=each: w.add_resource(each)) for each in resources]

    first = digests()
    assert first == digests()
    assert len(set(first)) == len(first)


def test_an_opaque_object_is_named():
    with pytest.raises(TypeError, match="cannot digest a lock"):
        digest_of(lambda w: w.add_resource([threading.Lock()]))


@pytest.mark.parametrize("base", [Component, object])
def test_namesakes_from_different_modules_differ(base):
    a, b = (type(base)("Same", (base,), {"__module__": module}) for module in "ab")
    assert digest_of(lambda w: w.spawn(a())) != digest_of(lambda w: w.spawn(b()))


def test_the_hash_seed_does_not_count(displayless_env):
    program = (
        "from ecs import *\n"
        "w = World()\n"
        "for n in range(9): w.spawn(*[Position(n, 0), set('abcdef'), Velocity(), 'a'][: n % 5])\n"
        "w.add_resource(dict.fromkeys(set('abcdef')))\n"
        "print(w.digest(), w.gather().entities)"
    )
    command = [sys.executable, "-c", program]
    envs = [displayless_env | {"PYTHONHASHSEED": seed} for seed in "12"]
    assert len({subprocess.check_output(command, env=env) for env in envs}) == 1
