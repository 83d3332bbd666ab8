"""Formatting numbers for the text on cards."""


def format_number(number: float) -> str:
    """A number for a card: two decimals at most, and fewer as it grows."""
    decimals = 0 if abs(number) >= 100 else 1 if abs(number) >= 1 else 2
    return f"{round(number, decimals):.10g}"


def percent(share: float) -> str:
    return f"{format_number(share * 100)}%"


def duration_suffix(duration: float) -> str:
    return f" for {format_number(duration)}s" if duration else ""
