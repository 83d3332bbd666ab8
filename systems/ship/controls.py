"""Reading the player's input into the ship's `Controls`."""

from components.ship import Autopilot, Controls, Steering
from ecs import Clock, Entity, Tick, system
from systems.weapons.offers import mounted


@system(clock=Clock.SIM, without=[Autopilot])
def read_controls(controls: Controls, ship: Entity, tick: Tick) -> None:
    """Steer by the direction held, or toward the pointer while its button is down.

    The trigger is on the ship's own time, so a tap during a stun fires when the stun is over.
    """
    keys = tick.input
    controls.x, controls.y = keys.axis("left", "right"), keys.axis("up", "down")
    if keys.held("click"):
        # The camera keeps the ship at the centre, so a step need not ask where it was drawn.
        (x, y), (width, height) = keys.pointer, tick.canvas.size
        reach = tick.world.resource(Steering).pointer_reach
        controls.x, controls.y = (x - width / 2) / reach, (y - height / 2) / reach
    triggers = tick.input_for(ship)
    controls.fire = triggers.held("fire")
    for slot, weapon in enumerate(mounted(tick.world)):
        weapon.pulled = triggers.held(trigger_of(slot))


def trigger_of(slot: int) -> str:
    """The action that fires one slot, counted from 0. No control is bound to it."""
    return f"fire_{slot + 1}"
