"""The rules of rebinding."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ecs._util.presentation import presentation
from ecs.input.controls import CONTROLS, kind_of
from ecs.input.input import Input


@presentation
@dataclass(slots=True)
class Keymap:
    """The controls of each action, and what the player has `chosen` instead.

    A `fixed` control stays with its action and goes to no other. The actions that have `titles`
    are those that a menu offers to rebind.

    Example:
        ```python
        from ecs.input import Keymap

        keymap = Keymap({"jump": ("key:space", "pad:a"), "fire": ("key:x",)})
        assert keymap.rebind("jump", "key:x") == ["fire"]
        assert keymap.controls_of("fire") == ("key:space",)
        ```
    """

    defaults: Mapping[str, tuple[str, ...]]
    fixed: Mapping[str, str] = field(default_factory=dict)
    titles: Mapping[str, str] = field(default_factory=dict)
    chosen: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def can_bind(self, action: str, control: str) -> bool:
        """Whether the control exists, and is not fixed to another action."""
        is_free = self.fixed.get(control, action) == action
        return control in CONTROLS and (is_free or control in self.defaults[action])

    def controls_of(self, action: str) -> tuple[str, ...]:
        """What was chosen or else the defaults, less what cannot be bound, and its fixed ones."""
        wanted = self.chosen.get(action, self.defaults[action])
        usable = [control for control in wanted if self.can_bind(action, control)]
        fixed = [control for control, owner in self.fixed.items() if owner == action]
        return tuple(dict.fromkeys((*usable, *fixed)))

    def unusable(self) -> list[tuple[str, str]]:
        """Each action and control that was chosen, by editing a file, and cannot be bound."""
        pairs = ((action, each) for action in self.defaults for each in self.chosen.get(action, ()))
        return [pair for pair in pairs if not self.can_bind(*pair)]

    def apply(self, to: Input) -> None:
        """Bind every action."""
        for action in self.defaults:
            to.bind(action, *self.controls_of(action))

    def rebind(self, action: str, control: str) -> list[str]:
        """Bind the control in place of those on its device, and return the actions that lost it.

        They get the control that it replaces. Actions that share it by default keep it.
        """
        displaced = [each for each in self._on(action, kind_of(control)) if each not in self.fixed]
        shares = control in self.defaults[action]
        losers = [
            other
            for other, defaults in self.defaults.items()
            if other != action
            and control in self.controls_of(other)
            and not (shares and control in defaults)
        ]
        for other in losers:
            self._exchange(other, [control], [each for each in displaced if each != control][:1])
        self._exchange(action, displaced, [control])
        return losers

    def stranded_by(self, action: str, control: str) -> list[str]:
        """The actions that `rebind` would leave with no control on the pad, or none off it."""
        trial = replace(self, chosen=dict(self.chosen))
        on_pad = kind_of(control) == "pad"
        return [
            other
            for other in trial.rebind(action, control)
            if all((kind_of(each) == "pad") != on_pad for each in trial.controls_of(other))
        ]

    def reset(self) -> None:
        """Go back to the defaults. What was chosen for actions that this game lacks is kept."""
        for action in self.defaults:
            self.chosen.pop(action, None)

    def _on(self, action: str, kind: str) -> list[str]:
        return [each for each in self.controls_of(action) if kind_of(each) == kind]

    def _exchange(self, action: str, lost: list[str], gained: list[str]) -> None:
        held = self.chosen.get(action, self.defaults[action])
        kept = (control for control in held if control not in lost)
        self.chosen[action] = tuple(dict.fromkeys((*gained, *kept)))
