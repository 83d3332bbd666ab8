"""The systems that advance each `Animation` and show its frame."""

from collections.abc import Iterator

import numpy as np

from ecs._util.arrays import Array, Indices
from ecs.app import Tick, system
from ecs.schedule import Phase
from ecs.stock.animation.animation import Animation, AnimationEvent, AnimationFinished
from ecs.stock.animation.timeline import Timeline, timeline_of
from ecs.stock.sprite import Sprite
from ecs.stock.tables import filled_tables, timed_tables
from ecs.time import Clock
from ecs.time.delta_time import Column
from ecs.time.totals import EPSILON
from ecs.world.component import field_index
from ecs.world.table import Table

_MOST_FRAMES = 100_000  # that one entity may pass in a step
_IMAGE = field_index(Sprite, "image")


@system(clock=Clock.SIM)
def animate(tick: Tick) -> None:
    """Advance each `Animation` on its entity's own time, and send its events."""
    if tables := timed_tables(tick, (Animation,)):
        timeline = timeline_of(tick.world)
        events = [event for table, dt in tables for event in _advance(timeline, table, dt)]
        for event in sorted(events, key=lambda event: event.entity):
            tick.send(event)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def show_animations(tick: Tick) -> None:
    """Set each animated `Sprite`'s image. A new clip shows at once, even before a step."""
    for table in filled_tables(tick, (Animation, Sprite)):
        timeline = timeline_of(tick.world)
        clip, _, started, passed, *_ = table.arrays(Animation)
        image = timeline.image[timeline.slot(clip, passed * (started == clip))]
        np.copyto(table.arrays(Sprite)[_IMAGE], image, where=clip != 0)


def _advance(
    timeline: Timeline, table: Table, dt: Column
) -> Iterator[AnimationEvent | AnimationFinished]:
    clip, speed, started, passed, elapsed, ended = table.arrays(Animation)
    # A stopped entity keeps even its first frame's event until it runs again.
    running = dt > 0
    starting = (clip != started) & running
    if np.count_nonzero(starting):
        started[starting] = clip[starting]
        passed[starting] = elapsed[starting] = ended[starting] = 0
    playing = ~ended & running
    np.add(elapsed, dt * speed, out=elapsed, where=playing)
    is_due = playing & (elapsed >= timeline.seconds[timeline.slot(clip, passed)] - EPSILON)
    rows = (is_due | starting).nonzero()[0]
    if not len(rows):
        return
    clips, ids = clip[rows], table.entities()[rows]
    _check_pace(timeline, clips, elapsed[rows], ids)
    begun = passed[rows] + ~starting[rows]
    passed[rows], elapsed[rows], ended[rows] = _turn(timeline, clips, passed[rows], elapsed[rows])
    now = passed[rows] + 1
    has_news = ended[rows] | (timeline.events_in(clips, now) > timeline.events_in(clips, begun))
    news = (each[has_news].tolist() for each in (ids, clips, begun, now, ended[rows]))
    for entity, index, start, stop, has_ended in zip(*news, strict=True):
        label, events = timeline.labels[index], timeline.events[index]
        for frame in range(start, stop):
            if (name := events[frame % len(events)]) is not None:
                yield AnimationEvent(entity, label, name)
        if has_ended:
            yield AnimationFinished(entity, label)


def _turn(
    timeline: Timeline, clip: Indices, passed: Indices, elapsed: Array
) -> tuple[Indices, Array, Array]:
    """Leave behind each frame whose time is up. Returns `passed`, `elapsed` and `ended`."""
    last, size, lap = timeline.last[clip], timeline.size[clip], timeline.lap[clip]
    laps = np.minimum((elapsed // lap).astype(np.int64), (last - passed) // size)
    if np.count_nonzero(whole := laps > 0):
        passed[whole] += laps[whole] * size[whole]
        elapsed[whole] -= laps[whole] * lap[whole]
    while True:
        seconds = timeline.seconds[timeline.slot(clip, passed)]
        is_up = elapsed >= seconds - EPSILON
        turning = is_up & (passed < last)
        if not np.count_nonzero(turning):
            return np.minimum(passed, last), elapsed, is_up
        np.subtract(elapsed, seconds, out=elapsed, where=turning)
        passed += turning


def _check_pace(timeline: Timeline, clip: Indices, elapsed: Array, ids: Indices) -> None:
    frames = elapsed / timeline.lap[clip] * timeline.size[clip]
    if frames.max() > _MOST_FRAMES:
        raise ValueError(
            f"entity {ids[frames.argmax()]} would pass over {_MOST_FRAMES} frames in one step; "
            "lower its Animation.speed"
        )
