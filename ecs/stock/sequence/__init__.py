"""Scripts as data, for cutscenes, attack patterns and moving platforms."""

from ecs.stock.sequence.actions import Add, Call, Despawn, Remove, Send
from ecs.stock.sequence.flow import Repeat, Together
from ecs.stock.sequence.plugin import SequencePlugin
from ecs.stock.sequence.running import run_raw_sequences, run_sequences
from ecs.stock.sequence.sequence import Sequence, SequenceFinished
from ecs.stock.sequence.tweens import TweenBy, TweenTo
from ecs.stock.sequence.waits import Wait, WaitForPress, WaitUntil

__all__ = [
    "Add",
    "Call",
    "Despawn",
    "Remove",
    "Repeat",
    "Send",
    "Sequence",
    "SequenceFinished",
    "SequencePlugin",
    "Together",
    "TweenBy",
    "TweenTo",
    "Wait",
    "WaitForPress",
    "WaitUntil",
    "run_raw_sequences",
    "run_sequences",
]
