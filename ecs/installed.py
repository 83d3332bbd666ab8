"""What a scene remembers of the content that it was given."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Installed:
    """`settings` are the originals of those resources, which are captured only once changed."""

    settings: dict[type, object] = field(default_factory=dict)
