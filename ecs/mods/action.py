"""The base class of effects that a mod writes as TOML."""

import msgspec


class Action(msgspec.Struct, frozen=True, kw_only=True):
    """Something a definition asks for, written `{ action = "repair", hull = 25 }`."""

    def describe(self) -> str:
        """What it does, in a few words for the player."""
        return ""
