"""One frame as it is stored: its length, what reached it from outside, and what came of it."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from ecs.input import Actions
from ecs.input.actions import Aim, Edge, Reading, Turn

Amount: TypeAlias = Annotated[float, Meta(ge=0)]
Travel: TypeAlias = Annotated[float, Meta(ge=0, le=1)]


class StoredFrame(Struct, omit_defaults=True, gc=False):
    """A field that is None is as it was in the frame before.

    `sums` has one for each step of the frame, and `digests` are by position among those steps.
    `aims` are by turn, in which a scene's depth counts from the recorded one.
    """

    dt: Amount
    speed: Amount | None = None
    paused: bool | None = None
    halted: bool | None = None
    pointer: tuple[float, float] | None = None
    held: dict[str, tuple[Travel, bool]] | None = None
    edges: dict[str, list[tuple[bool, Travel]]] = {}
    pointer_moved: bool = False
    controls: tuple[str, ...] = ()
    controls_held: tuple[str, ...] | None = None
    text: str = ""
    focus_lost: bool = False
    aims: tuple[tuple[Turn, Aim], ...] = ()
    commands: tuple[tuple[str, Any], ...] = ()
    sums: list[int] = []
    digests: dict[int, str] = {}

    @classmethod
    def of(cls, raw_dt: float, actions: Actions) -> "StoredFrame":
        return cls(
            raw_dt,
            pointer=actions.pointer,
            held={name: (each.value, each.held) for name, each in actions.readings.items()},
            edges={
                name: [(edge.is_press, edge.value) for edge in edges]
                for name, edges in actions.edges.items()
            },
            pointer_moved=actions.pointer_moved,
            controls=actions.controls_pressed,
            controls_held=tuple(sorted(actions.controls_held)),
            text=actions.text,
            focus_lost=actions.focus_lost,
        )


class HeldState:
    """The parts of a frame that are stored only when they change."""

    def __init__(self) -> None:
        self.speed = 1.0
        self.paused = self.halted = False
        self.pointer = (0.0, 0.0)
        self.held: dict[str, tuple[float, bool]] = {}
        self.controls_held: tuple[str, ...] = ()

    def follow(self, frame: StoredFrame) -> None:
        for name in vars(self):
            if (value := getattr(frame, name)) is not None:
                setattr(self, name, value)

    def drop_unchanged(self, frame: StoredFrame) -> None:
        """Take out of a full frame whatever has not changed, and follow the rest."""
        for name, value in vars(self).items():
            if getattr(frame, name) == value:
                setattr(frame, name, None)
        self.follow(frame)

    def actions(self, frame: StoredFrame) -> Actions:
        readings = {name: Reading(*each) for name, each in self.held.items()}
        edges = {name: [Edge(*edge) for edge in each] for name, each in frame.edges.items()}
        actions = Actions(self.pointer, frame.pointer_moved, readings, edges, frame.controls)
        actions.text, actions.controls_held = frame.text, frozenset(self.controls_held)
        actions.focus_lost = frame.focus_lost
        actions.recorded_aims = dict(frame.aims)
        return actions
