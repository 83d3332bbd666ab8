"""One animation: which frames it shows, in what order and for how long."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ecs._util.checks import positive, whole
from ecs._util.sharing import shared
from ecs._util.stored_names import stored_as

if TYPE_CHECKING:
    from ecs.stock.animation.sheet import SpriteSheet

DEFAULT = "default"  # the label of the one clip of a sheet that names none

_SHORTEST = 1e-5  # seconds; well above the rounding that timers allow for
_MOST_PASSES = 2**31


@shared
@stored_as("ecs.stock.animation.Clip")
@dataclass(init=False, eq=False, repr=False)
class Clip:
    """Frames of a sheet, by number, played at `fps` or each for its own seconds in `durations`.

    It loops for ever, unless `loop` is false or `repeat` gives a number of passes. With `ping_pong`
    every other pass runs backwards. `events` names the places in `frames`, counted from 0, that
    send an `AnimationEvent` as they begin.

    Example:
        ```python
        from ecs import Clip

        slash = Clip([8, 9, 10, 11], fps=12, loop=False, events={2: "hit"})
        ```
    """

    # It is a definition, so a digest reads only its label.
    name: str = field(compare=False)
    """Its sheet's name and its label, by which a save knows it."""
    label: str
    """What its sheet calls it, such as `"run"`."""
    sheet: SpriteSheet | None = field(compare=False)
    frames: tuple[int, ...] = field(compare=False)
    durations: tuple[float, ...] = field(compare=False)
    ping_pong: bool = field(compare=False)
    repeat: int | None = field(compare=False)
    events: dict[int, str] = field(compare=False)

    def __init__(
        self,
        frames: Iterable[int],
        fps: float = 10,
        *,
        durations: Iterable[float] | None = None,
        loop: bool = True,
        ping_pong: bool = False,
        repeat: int | None = None,
        events: Mapping[int, str] | None = None,
    ) -> None:
        if not isinstance(frames, Iterable):
            raise TypeError(f"a clip takes a list or a range of frame numbers, not {frames!r}")
        self.name, self.label, self.sheet = "", "", None
        self.frames = tuple(whole("a frame number", each) for each in frames)
        count = len(self.frames)
        if not count:
            raise ValueError("a clip needs at least one frame")
        if durations is None:
            durations = [1 / positive("fps", fps)] * count
        self.durations = tuple(positive("a frame's duration", each) for each in durations)
        if len(self.durations) != count:
            raise ValueError(f"{count} frames need {count} durations, not {len(self.durations)}")
        if min(self.durations) < _SHORTEST:
            raise ValueError(f"a frame must last at least {_SHORTEST} s, not {min(self.durations)}")
        if repeat is None and not loop:
            repeat = 2 if ping_pong else 1
        if repeat is not None and not 1 <= whole("repeat", repeat) <= _MOST_PASSES:
            raise ValueError(f"repeat must be from 1 to {_MOST_PASSES}, not {repeat}")
        self.ping_pong, self.repeat, self.events = bool(ping_pong), repeat, dict(events or {})
        for place, name in self.events.items():
            if place not in range(count) or not isinstance(name, str):
                raise ValueError(
                    f"events takes a place in the clip, from 0 to {count - 1}, and a name; "
                    f"not {{{place!r}: {name!r}}}"
                )

    @property
    def cycle(self) -> list[int]:
        """The places in `frames` that it goes round. A ping-pong shows each end once."""
        forth = list(range(len(self.frames)))
        return forth + forth[-2:0:-1] if self.ping_pong else forth

    @property
    def length(self) -> int | None:
        """How many frames it shows before it ends, or None if it loops for ever."""
        if self.repeat is None:
            return None
        shared_ends = self.ping_pong and len(self.frames) > 1
        return self.repeat * len(self.frames) - (self.repeat - 1) * shared_ends

    def __repr__(self) -> str:
        return f"<Clip {self.name or list(self.frames)}>"


def sheet_of(clip: Clip | None) -> SpriteSheet:
    if clip is None or clip.sheet is None:
        raise ValueError(f'an Animation plays a clip of a sheet, such as sheet["run"], not {clip}')
    return clip.sheet
