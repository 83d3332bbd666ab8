"""Numbers as cards write them."""


def tidy(number: float) -> str:
    """A number for a card: two decimals at most, and fewer as it grows."""
    decimals = 0 if abs(number) >= 100 else 1 if abs(number) >= 1 else 2
    return f"{round(number, decimals):.10g}"


def percent(share: float) -> str:
    return f"{tidy(share * 100)}%"


def lasting(duration: float) -> str:
    return f" for {tidy(duration)}s" if duration else ""
