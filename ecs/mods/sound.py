"""The sound files of mods."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Sound:
    """The bytes of a WAV or Ogg file, named by its stem."""

    name: str
    data: bytes = field(repr=False)
