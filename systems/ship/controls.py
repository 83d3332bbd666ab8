"""Reading the player's input into the ship's `Controls`."""

from components.ship import Autopilot, Controls, Steering
from ecs import Clock, Entity, Tick, system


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
    controls.fire = tick.input_for(ship).held("fire")
