"""When the readouts are on show."""

from components.screens import RunPhase
from ecs import Tick
from systems.screens import phase_of


def hud_is_up(tick: Tick) -> bool:
    """It gives way to a death, the victory and the results."""
    return phase_of(tick.world) < RunPhase.COMPLETE
