"""How widgets look and sound."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from ecs._util.checks import non_negative, positive
from ecs._util.colors import checked_color
from ecs._util.presentation import presentation
from ecs.draw import Font
from ecs.sound import Sound
from ecs.ui.words import Words


@presentation
class Feedback(Enum):
    """An event: the player moved the focus, chose a button, changed a value or went back."""

    MOVE = auto()
    CHOOSE = auto()
    CHANGE = auto()
    BACK = auto()


@dataclass(frozen=True, kw_only=True)
class Theme:
    """Colours, sizes, sounds and words. A size that is left out follows the canvas's.

    Example:
        ```python
        from ecs.ui import Menu, Theme

        Menu("Frost", {"Play": lambda: None}, theme=Theme(accent=0x6CC4FF, corner=0))
        ```
    """

    panel: int = 0x141A2B
    """The background of a panel."""
    raised: int = 0x232C45
    """The background of a button or a row."""
    line: int = 0x3E4B70
    """Outlines and tracks."""
    text: int = 0xE8ECF7
    """Labels."""
    dim: int = 0x95A1C0
    """Hints, and what is switched off."""
    accent: int = 0xFFC857
    """The focus, and values."""
    danger: int = 0xFF7A7A
    """What has gone wrong."""
    shade: float = 0.6
    """How much a menu darkens the scene that it covers, from 0 to 1."""
    font: Font | None = None
    """In place of the canvas's."""
    size: float | None = None
    """The size of text, which `row`, `padding`, `gap` and `corner` follow."""
    smallest: float | None = None
    """How small a text may get to fit, before it is cut short. By default, none shrinks."""
    row: float | None = None
    """The height of a button."""
    padding: float | None = None
    """The room between a box and its text."""
    gap: float | None = None
    """The room between widgets."""
    corner: float | None = None
    """The radius of corners."""
    sounds: Mapping[Feedback, Sound] = field(default_factory=dict)
    """What is played for each kind of feedback."""
    words: Words = field(default_factory=Words)
    """The kit's own texts."""

    def __post_init__(self) -> None:
        for name in ("panel", "raised", "line", "text", "dim", "accent", "danger"):
            object.__setattr__(self, name, checked_color(getattr(self, name), name))
        for name in ("size", "smallest", "row", "shade", "padding", "gap", "corner"):
            if (value := getattr(self, name)) is not None:
                (positive if name in ("size", "smallest", "row") else non_negative)(name, value)
