"""An input buffer, which lets a press count for a short while after it was made."""

from dataclasses import dataclass, field

from ecs._util.checks import non_negative

_ROUNDING = 1e-7  # of a sum of dts, so that a window of 0.1 s takes in six steps of 1/60


@dataclass(slots=True)
class InputBuffer:
    """The last unconsumed press of each action, on a scene's or an entity's own time."""

    now: float = 0.0
    pressed_at: dict[str, float] = field(default_factory=dict)

    def holds(self, action: str, within: float) -> bool:
        oldest = self.now - non_negative("within", within) - _ROUNDING
        return action in self.pressed_at and self.pressed_at[action] >= oldest

    def copy(self) -> "InputBuffer":
        return InputBuffer(self.now, self.pressed_at.copy())
