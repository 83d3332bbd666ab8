"""The world: the calls that users make on entities, components and resources."""

from __future__ import annotations

import operator
import weakref
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar, overload

from numpy.typing import ArrayLike

from ecs._util.arrays import Array, Ids, Mask
from ecs._util.checks import check_type, not_a_type
from ecs._util.sharing import shared
from ecs.world.batch import Batch, FlatBatch
from ecs.world.catalog import Catalog, Named
from ecs.world.columns import Columns, Lease, read_only, wrap_columns
from ecs.world.component import Component, ComponentType
from ecs.world.core import WorldCore
from ecs.world.digest import digest
from ecs.world.each import flatten
from ecs.world.errors import no_component, no_entity
from ecs.world.hooks import Hook
from ecs.world.id_arrays import accumulate, as_ids, encoded

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
F = TypeVar("F")
G = TypeVar("G")
H = TypeVar("H")
Column = TypeVar("Column", bound=Component)
Item = TypeVar("Item", bound=Named)

Without = Iterable[type]


@shared
class World:
    """Holds entities, their components, and resources. Each scene has one, as `scene.world`.

    Entities are rows of numpy columns, and also esper entities in a context of their own.

    Example:
        ```python
        from ecs import Position, Velocity, World

        world = World()
        ship = world.spawn(Position(0, 0), Velocity(3, 4))
        world.get(ship, Position).x += 1
        assert world.get(ship, Position) == Position(1, 0)
        ```
    """

    def __init__(self) -> None:
        self.core = core = WorldCore(self)
        # Shortcuts, since each attribute lookup adds to the cost of a call for one entity.
        self._storage, self._queries, self._resources = core.storage, core.queries, core.resources
        self._touched, self._entities = core.touched, core.entities
        self._sync, self._changing = core.sync, core.changing

    # One entity at a time

    def spawn(self, *components: object, parent: int | None = None) -> int:
        """Make an entity and return its id. Column components become live proxies for its row.

        Example:
            ```python
            from ecs import Position, World

            world = World()
            ship = world.spawn(Position(10, 20))
            turret = world.spawn(Position(), parent=ship)
            world.despawn(ship)
            assert not world.exists(turret)
            ```
        """
        return self._changing().spawn(components, parent)

    def despawn(self, entity: int) -> None:
        """Remove an entity and its descendants, if it still exists.

        Example:
            ```python
            from ecs import World

            world = World()
            ship = world.spawn()
            turret = world.spawn(parent=ship)
            world.despawn(ship)
            assert not world.exists(turret)
            ```
        """
        self._changing().despawn(operator.index(entity))

    def exists(self, entity: int) -> bool:
        """Whether the entity has been spawned and not yet despawned."""
        if self._touched:
            self._sync()
        return self._entities.made(entity) is not None or entity in self._entities

    def children(self, entity: int) -> list[int]:
        """Direct children, oldest first."""
        self._sync()
        return sorted(self.core.hierarchy.children.get(entity, ()))

    def parent(self, entity: int) -> int | None:
        """The entity that this one is a child of, if any."""
        self._sync()
        return self.core.hierarchy.parents.get(entity)

    def set_parent(self, entity: int, parent: int | None) -> None:
        """Move an entity and its descendants under another parent, or under none.

        Raises `ValueError` if that would make it its own ancestor.

        Example:
            ```python
            from ecs import World

            world = World()
            sword, knight = world.spawn(), world.spawn()
            world.set_parent(sword, knight)
            assert world.children(knight) == [sword]
            ```
        """
        parent = None if parent is None else operator.index(parent)
        self._changing().set_parent(operator.index(entity), parent)

    def get(self, entity: int, kind: type[A]) -> A:
        """The live component: `world.get(e, Position).x += 1` writes the column."""
        if self._touched:
            self._sync()
        try:
            return self._entities[entity][kind]  # type: ignore[no-any-return]
        except KeyError:
            check_type(kind)
            missing = no_component(entity, kind) if entity in self._entities else no_entity(entity)
            raise missing from None

    def try_get(self, entity: int, kind: type[A]) -> A | None:
        """As `get`, but None if the entity or the component is not there."""
        if not isinstance(kind, type):
            raise not_a_type(kind)
        if self._touched:
            self._sync()
        held = self._entities.made(entity)
        if held is None:
            is_there = entity in self._entities and self._storage.has_one(int(entity), kind)
            return self._entities[entity][kind] if is_there else None
        return held.get(kind)

    def has(self, entity: int, kind: type) -> bool:
        """Whether the entity exists and has exactly this type of component."""
        if not isinstance(kind, type):
            raise not_a_type(kind)
        if self._touched:
            self._sync()
        held = self._entities.made(entity)
        if held is None:
            return entity in self._entities and self._storage.has_one(int(entity), kind)
        return kind in held

    def add(self, entity: int, component: object) -> None:
        """Put a component on an entity, in place of any of the same type.

        Example:
            ```python
            from ecs import Velocity, World

            world = World()
            ship = world.spawn()
            world.add(ship, Velocity(x=60))
            assert world.get(ship, Velocity).x == 60
            ```
        """
        self._changing().add(operator.index(entity), type(component), component)

    def remove(self, entity: int, kind: type) -> None:
        """Take a component off an entity, if it is there."""
        if not isinstance(kind, type):
            raise not_a_type(kind)
        self._changing().remove(operator.index(entity), kind)

    def __len__(self) -> int:
        """How many entities there are."""
        self._sync()
        return len(self._entities)

    # Many at a time

    def spawn_batch(self, count: int, *components: object, parent: int | None = None) -> Ids:
        """Make `count` entities from `C.columns(...)`, or from instances that every row copies.

        Example:
            ```python
            from ecs import Position, Velocity, World

            world = World()
            ids = world.spawn_batch(3, Position.columns(x=[0, 10, 20]), Velocity(0, 5))
            assert world.read(ids, Position).x.tolist() == [0, 10, 20]
            ```
        """
        return self._changing().spawn_many(operator.index(count), components, parent)

    def despawn_batch(self, ids: ArrayLike) -> None:
        """`despawn` for each id. Repeated and dead ids are skipped."""
        structure, ids = self._changing(), as_ids(ids)
        if len(ids):
            structure.despawn_many(ids)

    def add_batch(self, ids: ArrayLike, component: object) -> None:
        """`add` for each id. Repeated and dead ids are skipped, along with their values."""
        self._changing().add_many(as_ids(ids), component)

    def remove_batch(self, ids: ArrayLike, kind: type) -> None:
        """`remove` for each id. Any kept instance of the component goes stale."""
        check_type(kind)
        self._changing().remove_many(as_ids(ids), kind)

    def has_batch(self, ids: ArrayLike, kind: type) -> Mask:
        """`has` for each id."""
        if not isinstance(kind, type):
            raise not_a_type(kind)
        if self._touched:
            self._sync()
        return self._storage.has(as_ids(ids), kind)

    def read(self, ids: ArrayLike, kind: type[Column]) -> Columns[Column]:
        """Read-only copies, a row for each id. Every id must have the component."""
        arrays = self._storage.read(self._with_component(ids, kind), kind)
        return wrap_columns(kind, read_only(arrays), Lease(self._storage.catalogs))

    def write(self, ids: ArrayLike, kind: type[Component], /, **values: Any) -> None:
        """Assign fields: one value for all, or one for each id. A repeated id gets its last."""
        ids = self._with_component(ids, kind)
        self._storage.write(ids, kind, encoded(self._storage, kind, values, ids))

    def accumulate(self, ids: ArrayLike, kind: type[Component], /, **amounts: Any) -> None:
        """Add to fields. An id that is repeated gets every one of its amounts.

        Example:
            ```python
            from ecs import Position, World

            world = World()
            a, b = world.spawn_batch(2, Position())
            world.accumulate([a, a, b], Position, x=[1, 2, 5])
            assert world.read([a, b], Position).x.tolist() == [3, 5]
            ```
        """
        accumulate(self._storage, self._with_component(ids, kind), kind, amounts)

    # Queries

    @overload
    def each(self, a: type[A], /, *, without: Without = ()) -> Iterator[tuple[int, tuple[A]]]: ...

    @overload
    def each(
        self, a: type[A], b: type[B], /, *, without: Without = ()
    ) -> Iterator[tuple[int, tuple[A, B]]]: ...

    @overload
    def each(
        self, a: type[A], b: type[B], c: type[C], /, *, without: Without = ()
    ) -> Iterator[tuple[int, tuple[A, B, C]]]: ...

    @overload
    def each(
        self, a: type[A], b: type[B], c: type[C], d: type[D], /, *, without: Without = ()
    ) -> Iterator[tuple[int, tuple[A, B, C, D]]]: ...

    @overload
    def each(
        self,
        a: type[A],
        b: type[B],
        c: type[C],
        d: type[D],
        e: type[E],
        /,
        *,
        without: Without = (),
    ) -> Iterator[tuple[int, tuple[A, B, C, D, E]]]: ...

    @overload
    def each(
        self,
        a: type[A],
        b: type[B],
        c: type[C],
        d: type[D],
        e: type[E],
        f: type[F],
        /,
        *,
        without: Without = (),
    ) -> Iterator[tuple[int, tuple[A, B, C, D, E, F]]]: ...

    @overload
    def each(
        self,
        a: type[A],
        b: type[B],
        c: type[C],
        d: type[D],
        e: type[E],
        f: type[F],
        g: type[G],
        /,
        *,
        without: Without = (),
    ) -> Iterator[tuple[int, tuple[A, B, C, D, E, F, G]]]: ...

    @overload
    def each(
        self,
        a: type[A],
        b: type[B],
        c: type[C],
        d: type[D],
        e: type[E],
        f: type[F],
        g: type[G],
        h: type[H],
        /,
        *,
        without: Without = (),
    ) -> Iterator[tuple[int, tuple[A, B, C, D, E, F, G, H]]]: ...

    @overload
    def each(self, *kinds: type, without: Without = ()) -> Iterator[tuple[int, Any]]: ...

    def each(self, *kinds: type, without: Without = ()) -> Iterator[tuple[int, Any]]:
        """Yield `(entity, components)`, skipping any entity that stops matching during the loop.

        Example:
            ```python
            from ecs import Position, Velocity, World

            world = World()
            ship = world.spawn(Position(), Velocity(3, 4))
            for entity, (position, velocity) in world.each(Position, Velocity):
                position.x += velocity.x
            assert world.get(ship, Position).x == 3
            ```
        """
        return flatten(self.core.each.stretches(kinds, without, None))

    def batches(self, *kinds: type, without: Without = ()) -> Iterator[Batch]:
        """Yield a batch of writable columns for each archetype that matches.

        Example:
            ```python
            from ecs import Position, Velocity, World

            world = World()
            ids = world.spawn_batch(2, Position(), Velocity.columns(x=[1, 2]))
            for batch in world.batches(Position, Velocity):
                batch[Position].x += batch[Velocity].x
            assert world.read(ids, Position).x.tolist() == [1, 2]
            ```
        """
        if self._touched:
            self._sync()
        return self._queries.batches(kinds, without, None)

    def arrays(
        self, kind: type[Component], field: str, /, *, without: Without = ()
    ) -> tuple[Array, ...]:
        """One field's writable array in each table. Use them at once: nothing checks them."""
        if self._touched:
            self._sync()
        return self._queries.arrays(kind, field, without)

    def count(self, *kinds: type, without: Without = ()) -> int:
        """How many entities have all of `kinds` and none of `without`."""
        if self._touched:
            self._sync()
        return self._queries.count(kinds, without)

    def gather(self, *kinds: type, without: Without = ()) -> FlatBatch:
        """One read-only batch over all the archetypes that match.

        Example:
            ```python
            from ecs import Position, Velocity, World

            world = World()
            world.spawn(Position(5, 0))
            leftmost = world.spawn(Position(-5, 0), Velocity())
            everyone = world.gather(Position)
            assert everyone.entities[everyone[Position].x.argmin()] == leftmost
            ```
        """
        if self._touched:
            self._sync()
        return self._queries.gather(kinds, without, None)

    def edit(self, *kinds: type, without: Without = ()) -> Iterator[FlatBatch]:
        """Yield one writable batch over all the archetypes that match, if any do.

        Example:
            ```python
            from ecs import Position, Velocity, World

            world = World()
            ids = [world.spawn(Position(0, 0)), world.spawn(Position(10, 0), Velocity())]
            for batch in world.edit(Position):
                batch[Position].x -= batch[Position].x.mean()
            assert world.read(ids, Position).x.tolist() == [-5, 5]
            ```
        """
        if self._touched:
            self._sync()
        return self._queries.edit(kinds, without, None)

    # Resources, catalogs and hooks

    def add_resource(self, resource: A) -> A:
        """Keep one object of its type for the whole world, in place of any other.

        Example:
            ```python
            from dataclasses import dataclass

            from ecs import World


            @dataclass
            class Score:
                points: int = 0


            world = World()
            world.add_resource(Score())
            world.resource(Score).points += 10
            assert world.resource(Score) == Score(10)
            ```
        """
        if isinstance(resource, type):
            raise TypeError(f"add an instance of {resource.__name__}, not the class")
        self._resources[type(resource)] = resource
        return resource

    def resource(self, kind: type[A]) -> A:
        """The resource of exactly this type."""
        try:
            return self._resources[kind]  # type: ignore[no-any-return]
        except (KeyError, TypeError):
            check_type(kind)
            raise KeyError(f"this world has no {kind.__name__} resource") from None

    def try_resource(self, kind: type[A]) -> A | None:
        """As `resource`, but None if there is none."""
        if not isinstance(kind, type):
            raise not_a_type(kind)
        return self._resources.get(kind)

    def remove_resource(self, kind: type) -> None:
        """Drop a resource, if it is there."""
        check_type(kind)
        self._resources.pop(kind, None)

    def catalog(self, kind: type[Item]) -> Catalog[Item]:
        """The objects that `Ref[kind]` columns index."""
        return self._storage.catalogs[kind]

    def on_add(self, kind: type, hook: Hook) -> None:
        """Call `hook(ids)` after entities gain `kind`. Replacing is a removal, then an add."""
        self.core.structure.hooks.on_add.setdefault(kind, []).append(self._then_sync(kind, hook))

    def on_remove(self, kind: type, hook: Hook) -> None:
        """Call `hook(ids)` before entities lose `kind` or despawn, while `read` still works.

        Example:
            ```python
            from ecs import Position, World

            world, craters = World(), []
            world.on_remove(Position, lambda ids: craters.extend(world.read(ids, Position).x))
            world.despawn(world.spawn(Position(7, 0)))
            assert craters == [7]
            ```
        """
        hooks = self.core.structure.hooks
        hooks.on_remove.setdefault(kind, []).append((self._then_sync(kind, hook), set()))

    # The whole world

    def digest(self) -> str:
        """A hash of every component and resource that is not marked as presentation."""
        self._sync()
        return digest(self._storage, self.core.hierarchy.parents, self._resources.values())

    def activate(self) -> None:
        """Make this world esper's current one, as it already is inside systems."""
        self.core.context.enter()
        if self._touched:
            self._sync()

    def adopt(self, name: str = "default") -> None:
        """Become the esper context of this name, with its entities, processors and handlers.

        The world must be empty. It then lasts until `close` or `esper.delete_world(name)`.

        Example:
            ```python
            import esper

            from ecs import World

            esper.switch_world("cellar")
            rat = esper.create_entity()
            world = World()
            world.adopt("cellar")
            assert world.exists(rat)
            world.close()
            ```
        """
        if not isinstance(name, str):
            raise TypeError(f"adopt takes the name of an esper context, not {name!r}")
        if len(self) or self.core.context.is_adopted:
            raise ValueError("only a new, empty world can adopt an esper context")
        self._queries.flush()
        self.core.context.adopt(name, self)
        self._sync()

    def close(self) -> None:
        """Free the esper context now instead of at collection. The world cannot be used again."""
        self.core.close()

    def _then_sync(self, kind: type, hook: Hook) -> Hook:
        """The change that runs a hook continues after it, and must see the hook's esper calls."""
        if not (isinstance(kind, type) and callable(hook)):
            raise TypeError(f"a hook needs a component type and a function, not {kind!r}, {hook!r}")
        core = weakref.proxy(self.core)  # so that a hook alone does not keep its world alive

        def run(ids: Ids) -> None:
            hook(ids)
            if core.touched:
                core.sync()

        return run

    def _with_component(self, ids: ArrayLike, kind: type) -> Ids:
        if not isinstance(kind, ComponentType):
            raise TypeError(f"{kind!r} is not a Component, so it has no columns")
        if self._touched:
            self._sync()
        ids = as_ids(ids)
        self._storage.require(ids, kind)
        return ids
