"""Formatting numbers for the text on cards."""

import math

from ecs.i18n import number, pgettext, tr

# So that 0.1 * 1.25 * 100 is taken for 12.5, on whichever side of it the product falls.
_NUDGE = 1e-9


def round_for_card(value: float, decimals: int | None = None) -> float:
    """A half goes up. Unless told, it keeps two decimals below 1, one below 10, and then none."""
    size = abs(value)
    if decimals is None:
        decimals = 0 if size >= 10 else 1 if size >= 1 else 2
    scale = (1, 10, 100)[decimals]
    whole = (size * scale + 0.5 + _NUDGE) // 1
    return math.copysign(whole / scale, value) if whole else 0.0


def format_number(value: float, decimals: int | None = None) -> str:
    """With no trailing zeros."""
    return number(round_for_card(value, decimals), ".10g")


def percent(share: float) -> str:
    return pgettext("percentage", "{number}%", number=format_number(share * 100))


def lasting(effect: str, duration: float) -> str:
    """An effect's line, with its duration if it has one."""
    if not duration:
        return effect
    # Translators: as in "+10% damage for 5s".
    return tr("{effect} for {seconds}s", effect=effect, seconds=format_number(duration))
