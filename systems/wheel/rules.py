"""Opening, spinning and leaving the wheel."""

from numpy.random import Generator

from components.screens import Refused, RunPhase
from components.wheel import (
    LeaveWheel,
    QueueWheel,
    Slice,
    SliceDef,
    SpinWheel,
    Wheel,
    WheelQueue,
    WheelRules,
    WheelSpun,
)
from ecs import NO_ENTITY, Clock, Tick, World, system
from systems.screens import open_screen, phase_of

_SHUT = "the wheel is not open"


def wheel_screen(world: World) -> int:
    """The open wheel's entity, or `NO_ENTITY`."""
    return next((screen for screen, _ in world.each(Wheel)), NO_ENTITY)


@system(clock=Clock.SIM)
def open_wheel(tick: Tick) -> None:
    """Run it before rewards open and the sector ends, and neither can pass a waiting wheel by."""
    world, queue = tick.world, tick.world.resource(WheelQueue)
    queue.waiting += len(tick.read(QueueWheel))
    if queue.waiting and phase_of(world) is RunPhase.PLAYING:
        queue.waiting -= 1
        slices = _deal(world.resource(WheelRules), tick.random("wheel"))
        open_screen(world, RunPhase.LEVELUP, "wheel", Wheel(slices))


def spin_wheel(tick: Tick, command: SpinWheel) -> None:
    wheel = tick.world.try_get(wheel_screen(tick.world), Wheel)
    if wheel is None or not wheel.prizes_left:
        tick.send(Refused(command, _SHUT if wheel is None else "the wheel has no prize left"))
        return
    random = tick.random("wheel")
    landed = wheel.slices[random.integers(len(wheel.slices))]
    wheel.landed.append(landed)
    if landed.is_prize:
        penalty = _rarest(tick.world.resource(WheelRules).penalties, wheel, random)
        wheel.slices[landed.place] = Slice(landed.place, penalty, is_prize=False)
    tick.send(WheelSpun(landed))


def leave_wheel(tick: Tick, command: LeaveWheel) -> None:
    screen = wheel_screen(tick.world)
    if screen == NO_ENTITY:
        tick.send(Refused(command, _SHUT))
        return
    for landed in tick.world.get(screen, Wheel).landed:
        for action in landed.kind.actions:
            tick.send(action)
    tick.world.despawn(screen)


def _deal(rules: WheelRules, random: Generator) -> list[Slice]:
    """The penalties are spread evenly round the wheel, and the pointer starts on a prize."""
    count, bad = rules.slices, rules.first_penalties
    prizes = _draw(rules.prizes, count - bad, random)
    penalties = _draw(rules.penalties, bad, random)
    unlucky = {count - 1 - each * count // bad for each in range(bad)}
    return [
        Slice(place, (penalties if place in unlucky else prizes).pop(), place not in unlucky)
        for place in range(count)
    ]


def _rarest(kinds: tuple[SliceDef, ...], wheel: Wheel, random: Generator) -> SliceDef:
    """One of those that the wheel has fewest of, so that it does not fill up with one penalty."""
    held = [each.kind.name for each in wheel.slices]
    return min(_draw(kinds, len(kinds), random), key=lambda kind: held.count(kind.name))


def _draw(kinds: tuple[SliceDef, ...], count: int, random: Generator) -> list[SliceDef]:
    """None comes twice until all have come once."""
    order = random.permutation(len(kinds))
    return [kinds[order[each % len(kinds)]] for each in range(count)]
