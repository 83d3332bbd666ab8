"""The rules of rebinding."""

from components.settings import Keymap
from ecs.input import CONTROLS, Input, kind_of


def can_bind(keymap: Keymap, action: str, control: str) -> bool:
    return control in CONTROLS and keymap.fixed.get(control, action) == action


def controls_of(keymap: Keymap, action: str) -> tuple[str, ...]:
    """What was chosen or else the defaults, less what cannot be used, and the fixed controls."""
    wanted = keymap.chosen.get(action, keymap.defaults[action])
    usable = [control for control in wanted if can_bind(keymap, action, control)]
    fixed = [control for control, owner in keymap.fixed.items() if owner == action]
    return tuple(dict.fromkeys((*usable, *fixed)))


def unusable(keymap: Keymap) -> list[tuple[str, str]]:
    """Each action and control that was chosen, by editing the profile, and cannot be bound."""
    pairs = ((action, each) for action in keymap.defaults for each in keymap.chosen.get(action, ()))
    return [pair for pair in pairs if not can_bind(keymap, *pair)]


def apply_keymap(keymap: Keymap, to: Input) -> None:
    for action in keymap.defaults:
        to.bind(action, *controls_of(keymap, action))


def rebind(keymap: Keymap, action: str, control: str) -> list[str]:
    """Bind the control on its device, and return the actions that lost it.

    They get the control that it replaces. Actions that share it by default keep it.
    """
    displaced = _rebindable(keymap, action, kind_of(control))
    shares = control in keymap.defaults[action]
    losers = [
        other
        for other, defaults in keymap.defaults.items()
        if other != action
        and control in controls_of(keymap, other)
        and not (shares and control in defaults)
    ]
    for other in losers:
        _exchange(keymap, other, [control], [each for each in displaced if each != control][:1])
    _exchange(keymap, action, displaced, [control])
    return losers


def restore_defaults(keymap: Keymap) -> None:
    """Keep the bindings of actions that this game does not know."""
    for action in keymap.defaults:
        keymap.chosen.pop(action, None)


def _rebindable(keymap: Keymap, action: str, kind: str) -> list[str]:
    controls = controls_of(keymap, action)
    return [each for each in controls if kind_of(each) == kind and each not in keymap.fixed]


def _exchange(keymap: Keymap, action: str, lost: list[str], gained: list[str]) -> None:
    held = keymap.chosen.get(action, keymap.defaults[action])
    kept = (control for control in held if control not in lost)
    keymap.chosen[action] = tuple(dict.fromkeys((*gained, *kept)))
