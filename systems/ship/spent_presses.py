"""Keeping the presses that a screen used out of play."""

from ecs import Clock, Phase, Tick, system


@system(clock=Clock.RAW, phase=Phase.INPUT)
def spend_presses(tick: Tick) -> None:
    """Runs after every screen. A key that one used must come up before it does anything else.

    Space both confirms and fires, and a click both picks and steers.
    """
    keys, devices = tick.input, tick.app.input
    used = [action for action, edges in keys.edges.items() if any(it.consumed for it in edges)]
    if not used:
        return
    # The whole frame's, since a replay does not know which of its presses shared a key.
    spent = {*used, *filter(keys.consume, keys.edges)}
    keys.readings = {action: it for action, it in keys.readings.items() if action not in spent}
    for action in used:
        for control in devices.bindings.get(action, ()):
            if control in keys.controls_pressed:
                devices.claim(control)
