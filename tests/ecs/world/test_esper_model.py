"""Random esper programs give the same transcript in worlds as in plain esper."""

import random
from dataclasses import dataclass

import esper
import pytest

from ecs import EsperGame, World

NAMES = "hall", "cave", "roof"
EVENTS = "ring", "knock"


@dataclass
class Coin:
    value: int


@dataclass
class Key:
    value: int


class Skeleton(Key):
    pass


class Listener:
    """A component that hears an event for as long as something holds it."""

    def __init__(self, value, log):
        self.value, self.log = value, log
        esper.set_handler(EVENTS[value % 2], self.hear)

    def hear(self, word):
        self.log.append((self.value, word))


KINDS = Coin, Key, Listener


class Scripted(esper.Processor):
    def __init__(self, player, script):
        self.player, self.script = player, script

    def process(self, dt):
        self.player.transcript.append((type(self).__name__, dt))
        script, self.script = self.script, []
        self.player.play(script)


PROCESSORS = [type(name, (Scripted,), {}) for name in ("Ann", "Bob", "Cat")]


class PlainEsper:
    """Plays a program. Each method that has no underscore, but for `play`, is an instruction."""

    def __init__(self):
        self.transcript, self.heard = [], []
        self.issued = {name: [] for name in NAMES}
        self.functions = [lambda word, n=n: self.heard.append((-n, word)) for n in (1, 2)]
        self.switch(0, 0)

    def play(self, program):
        for name, *arguments in program:
            try:
                result = getattr(self, name)(*arguments)
            except (KeyError, PermissionError) as error:
                result = type(error)
            self.transcript.append((name, result))

    def _context(self, name):
        return name

    def _id(self, entity):
        return entity

    def _here(self):
        return next(name for name in NAMES if self._context(name) == esper.current_world)

    def _close(self):
        esper.switch_world("default")
        for name in {*NAMES} & {*esper.list_worlds()}:
            esper.delete_world(name)

    def _any(self, pick):
        issued = self.issued[self._here()] or [10**6]
        return issued[pick % len(issued)]

    def _living(self, pick):
        """esper corrupts itself if it is asked to change any other."""
        living = list(filter(esper.entity_exists, sorted(esper.get_entities())))
        return living[pick % len(living)] if living else self._make([])

    def _make(self, components):
        self.issued[self._here()].append(entity := esper.create_entity(*components))
        return entity

    def _component(self, pick):
        kind, value = KINDS[pick % 3], len(self.transcript)
        return Listener(value, self.heard) if kind is Listener else kind(value)

    def _shown(self, found):
        if isinstance(found, tuple | list):
            return list(map(self._shown, found))
        return found and (type(found), found.value)

    def create(self, a, b):
        return self._id(self._make([self._component(a), self._component(b)][: a % 5]))

    def add(self, a, b):
        esper.add_component(self._living(a), self._component(b))

    def alias(self, a, b):
        esper.add_component(self._living(a), Skeleton(b), type_alias=Key)

    def remove(self, a, b):
        remove = esper.remove_component if a % 2 else esper.try_remove_component
        return self._shown(remove(self._living(a), KINDS[b % 3]))

    def delete(self, a, b):
        esper.delete_entity(self._living(a), immediate=b % 3 == 0)

    def clear(self, a, b):
        if a % 4:
            (esper.clear_dead_entities if a % 2 else esper.clear_cache)()
        else:
            esper.clear_database()
            self.issued[self._here()].clear()

    def read(self, a, b):
        entity, kind, other = self._any(a), KINDS[b % 3], KINDS[a % 3]
        self.transcript.append(esper.entity_exists(entity))
        self.transcript.append(self._shown(esper.try_component(entity, kind)))
        self.transcript.append(self._shown(esper.try_components(entity, kind, other)))
        self.transcript.append(sorted(map(repr, self._shown(esper.components_for_entity(entity)))))
        self.transcript.append(esper.has_component(entity, kind))
        self.transcript.append(esper.has_components(entity, kind, other))
        return self._shown(esper.component_for_entity(entity, kind))

    def query(self, a, b):
        found = esper.get_component(KINDS[a % 3]), esper.get_components(KINDS[a % 3], KINDS[b % 3])
        rows = [{self._id(e): self._shown(held) for e, held in each} for each in found]
        return rows, sorted(map(self._id, esper.get_entities()))

    def handle(self, a, b):
        (esper.set_handler if a % 3 else esper.remove_handler)(EVENTS[a % 2], self.functions[b % 2])

    def dispatch(self, a, b):
        esper.clear_cache()
        esper.get_component(object)  # so that no stale query keeps a listener alive
        self.heard.clear()
        esper.dispatch_event(EVENTS[a % 2], b)
        return sorted(self.heard)

    def switch(self, a, b):
        esper.switch_world(self._context(NAMES[a % 3]))
        return self._here()

    def drop(self, a, b):
        name = NAMES[a % 3]
        if self._context(name) in esper.list_worlds() and b % 2:
            self._drop(name)
            self.issued[name].clear()
        return [each for each in NAMES if self.issued[each]]

    def _drop(self, name):
        esper.delete_world(name)

    def look(self, a, b):
        """Where a world is told to catch up."""

    def add_processor(self, kind, priority, script):
        esper.add_processor(PROCESSORS[kind % 3](self, script), priority % 3)

    def remove_processor(self, a, b):
        esper.remove_processor(PROCESSORS[a % 3])
        return [getattr(esper.get_processor(kind), "priority", None) for kind in PROCESSORS]

    def process(self, a, b):
        (esper.process if a % 2 else esper.timed_process)(1 / 60)


class InWorlds(PlainEsper):
    """Each context is a world's own. It never gives an id twice, so ids count by their age."""

    def __init__(self):
        self.worlds = {name: World() for name in NAMES}
        super().__init__()

    def _context(self, name):
        return self.worlds[name].core.context.name

    def _id(self, entity):
        return self.issued[self._here()].index(entity) + 1

    def _drop(self, name):
        esper.delete_world(self._context(name))

    def _close(self):
        for world in self.worlds.values():
            world.close()

    def look(self, a, b):
        world = self.worlds[self._here()]
        assert {e: held for e, (held,) in world.each(Coin)} == dict(esper.get_component(Coin))
        assert len(world) == len(list(esper.get_entities()))


class InEsperGame(PlainEsper):
    """A context is adopted whenever the game first meets it."""

    def __init__(self):
        self.game = EsperGame()
        super().__init__()

    def look(self, a, b):
        assert len(self.game.scene.world) == len(list(esper.get_entities()))

    def process(self, a, b):
        self.game.frame()


ANYWHERE = (
    *("create", "create", "create", "add", "alias", "remove", "delete", "delete", "clear"),
    *("read", "query", "handle", "dispatch", "dispatch", "switch", "drop", "look"),
    "remove_processor",
)
IN_THE_LOOP = (*ANYWHERE, "add_processor", "add_processor", "process", "process", "process")


def random_program(dice, names, length):
    return [
        (name, dice.randrange(60), dice.randrange(60))
        + ((random_program(dice, ANYWHERE, 8),) if name == "add_processor" else ())
        for name in dice.choices(names, k=length)
    ]


def transcript(kind, program):
    player = kind()
    try:
        player.play(program)
    finally:
        player._close()
    return player.transcript


@pytest.mark.parametrize("kind", [InWorlds, InEsperGame])
def test_a_program_does_what_it_does_in_plain_esper(kind):
    for seed in range(30):
        program = random_program(random.Random(seed), IN_THE_LOOP, 200)
        assert transcript(kind, program) == transcript(PlainEsper, program), seed
