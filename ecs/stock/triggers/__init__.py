"""Areas that report who enters and leaves them."""

from ecs.stock.triggers.events import TriggerEntered, TriggerLeft
from ecs.stock.triggers.tracking import TriggerPlugin, detect_triggers, entities_inside
from ecs.stock.triggers.trigger import Trigger

__all__ = [
    "Trigger",
    "TriggerEntered",
    "TriggerLeft",
    "TriggerPlugin",
    "detect_triggers",
    "entities_inside",
]
