"""The base of effects that are written as data."""

import msgspec


class Action(msgspec.Struct, frozen=True, kw_only=True):
    """Something a definition asks for, written `{ action = "repair", hull = 25 }`."""

    def describe(self) -> str:
        """What it does, in a few words for the player."""
        return ""
