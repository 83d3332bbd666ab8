"""The systems that run each `Sequence`."""

from operator import itemgetter

from ecs.app import Tick, system
from ecs.app.tick import TickContext
from ecs.stock.sequence.instruction import Cursor, Turn
from ecs.stock.sequence.sequence import Sequence, SequenceFinished
from ecs.time import Clock
from ecs.time.delta_time import NO_TIME
from ecs.world import World


@system(clock=Clock.SIM)
def run_sequences(tick: Tick) -> None:
    """Advance each `Sequence` on its entity's own time."""
    if sequences := _sequences(tick.world):
        is_frozen = any(sequence.freeze for _, sequence in sequences)
        for entity, sequence in sequences:
            if sequence.clock is Clock.SIM:
                _advance(tick, entity, sequence, tick.dt_for(entity))
        if is_frozen:
            _drop_presses(tick)


@system(clock=Clock.RAW)
def run_raw_sequences(tick: Tick) -> None:
    """Advance each `Sequence` that is on `Clock.RAW`."""
    for entity, sequence in _sequences(tick.world):
        # A rewind only shows the past, where a script must not make its calls again.
        if sequence.clock is Clock.RAW and tick.scene.rewind.progress is None:
            _advance(_between_steps(tick), entity, sequence, tick.dt)


def _between_steps(tick: Tick) -> Tick:
    """A tick such as a command gets, whose random streams are saved and replayed."""
    context = TickContext(tick.app, tick.scene, NO_TIME, None, tick.input)
    return Tick(context, Clock.SIM, "run_raw_sequences")


def _sequences(world: World) -> list[tuple[int, Sequence]]:
    """Oldest entity first."""
    if not world.count(Sequence):
        return []
    return sorted(((entity, each) for entity, (each,) in world.each(Sequence)), key=itemgetter(0))


def _advance(tick: Tick, entity: int, sequence: Sequence, dt: float) -> None:
    world, turn = tick.world, Turn(tick, entity, sequence)
    cursor = sequence.cursor = sequence.cursor or Cursor()
    if dt and cursor.begun and sequence.skip_on and turn.take_press(sequence.skip_on):
        sequence.skip()
    if dt or sequence.skipping:
        left = turn.run(sequence.script, cursor, dt)
        if left is not None and not sequence.cancelled:
            sequence.done = True
            tick.send(SequenceFinished(entity, sequence.name))
    if sequence.done and world.try_get(entity, Sequence) is sequence:
        world.remove(entity, Sequence)
        if not (world.core.storage.signature(entity) or world.children(entity)):
            world.despawn(entity)


def _drop_presses(tick: Tick) -> None:
    """Or all that was pressed in a cutscene would wait for the player, and happen at its end.

    They are not consumed, since that would hide them from a pause menu too.
    """
    actions = tick.input
    for action in actions.edges:
        if actions.buffer:
            actions.buffer.pressed_at.pop(action, None)
    actions.edges = {
        action: [edge for edge in edges if not edge.is_press]
        for action, edges in actions.edges.items()
    }
