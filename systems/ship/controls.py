"""Reading the player's input into the ship's `Controls`."""

from components.ship import Autopilot, Controls, Steering
from ecs import Clock, Tick, system


@system(clock=Clock.SIM)
def read_controls(tick: Tick) -> None:
    """Steer by the direction held, or toward the pointer while its button is down."""
    x, y = tick.input.axis("left", "right"), tick.input.axis("up", "down")
    if tick.input.held("click"):
        # The camera keeps the ship at the centre, so a step need not ask where it was drawn.
        (pointer_x, pointer_y), (width, height) = tick.input.pointer, tick.canvas.size
        reach = tick.world.resource(Steering).pointer_reach
        x, y = (pointer_x - width / 2) / reach, (pointer_y - height / 2) / reach
    for _, (controls,) in tick.world.each(Controls, without=[Autopilot]):
        controls.x, controls.y, controls.fire = x, y, tick.input.held("fire")
