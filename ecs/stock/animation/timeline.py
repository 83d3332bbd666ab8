"""All of a world's clips as arrays, so that any mix of entities is animated at once."""

from weakref import WeakKeyDictionary

import numpy as np

from ecs._util.arrays import Array, Indices
from ecs.draw import Image
from ecs.math import fsum, inf
from ecs.stock.animation.clip import Clip, sheet_of
from ecs.world import World
from ecs.world.catalog import Catalog

_ENDLESS = 2**62


class Timeline:
    """Each clip's cycle, laid end to end as slots. Slot 0 stands for no clip, and never ends."""

    def __init__(self, clips: list[Clip | None], images: Catalog[Image]) -> None:
        self.clips = list(clips)
        first, last, lap = [0], [_ENDLESS], [inf]
        seconds, shown = [inf], [0]
        self.labels = [""]
        self.events: list[list[str | None]] = [[None]]  # round each clip's cycle
        for clip in filter(None, clips):
            frames, cycle = sheet_of(clip).frames, clip.cycle
            first.append(len(seconds))
            last.append(clip.length - 1 if clip.length else _ENDLESS)
            seconds += [clip.durations[place] for place in cycle]
            lap.append(fsum(seconds[first[-1] :]))
            shown += [images.index(frames[clip.frames[place]]) for place in cycle]
            self.labels.append(clip.label)
            self.events.append([clip.events.get(place) for place in cycle])
        # By clip: its first slot and how many it has, its last frame, and a cycle's seconds.
        self.first, self.size = np.array(first), np.diff([*first, len(seconds)])
        self.last, self.lap = np.array(last), np.array(lap)
        # By slot.
        self.seconds, self.image = np.array(seconds), np.array(shown, np.int32)
        sends = [name is not None for cycle in self.events for name in cycle]
        self._events_before = np.cumsum([0, *sends])

    def slot(self, clip: Array, passed: Array) -> Indices:
        slot: Indices = self.first[clip] + passed % self.size[clip]
        return slot

    def events_in(self, clip: Array, frames: Array) -> Indices:
        """How many events each clip sends in its first so many frames."""
        first, size, before = self.first[clip], self.size[clip], self._events_before
        laps, rest = np.divmod(frames, size)
        in_a_lap = before[first + size] - before[first]
        count: Indices = laps * in_a_lap + before[first + rest] - before[first]
        return count


_timelines = WeakKeyDictionary[Catalog[Clip], Timeline]()


def timeline_of(world: World) -> Timeline:
    clips = world.catalog(Clip)
    timeline = _timelines.get(clips)
    if timeline is None or timeline.clips != clips.items:
        timeline = _timelines[clips] = Timeline(clips.items, world.catalog(Image))
    return timeline
