"""Playing a replay, and finding the first desync."""

from dataclasses import dataclass

import msgspec

from ecs._util.checks import non_negative, positive
from ecs._util.stored_names import stored_name
from ecs.app import App, Scene
from ecs.collector import Collector
from ecs.input import Actions
from ecs.replay.checksums import BY_FORMAT, state_digest, step_sum
from ecs.replay.file import from_plain
from ecs.replay.frames import HeldState
from ecs.replay.plugin import ReplayPlugin
from ecs.replay.replay import Replay
from ecs.sound import Playlist
from ecs.time.totals import EPSILON
from ecs.ui import Options


@dataclass(frozen=True, slots=True)
class Difference:
    """The first `step` that is not as recorded. What a digest finds may date from `since`."""

    step: int
    since: int
    cause: str

    def __str__(self) -> str:
        matched = f", and it last was at step {self.since}" if self.since < self.step else ""
        return f"first at step {self.step}, where {self.cause}{matched}"


class Playback(App):
    """An app that takes its frames from a replay. `scene` is built as the recorded one was.

    `frame` and `run` play it in real time, times `rate`, and it quits at the end. Whatever
    exception ended the recording is raised again by the system that raised it.
    """

    def __init__(self, replay: Replay, scene: Scene, rate: float = 1.0) -> None:
        header = replay.core.header
        super().__init__(
            header.step, header.max_frame, header.seed, header.size, pixel_art=header.pixel_art
        )
        self._rate = positive("rate", rate)
        self._scene = scene
        self._frames = replay.core.frames()
        self._next = next(self._frames, None)
        self._due = 0.0
        self._held = HeldState()
        # Format 1 was recorded with every effect on the raw clock, unless it named another.
        scene.time.core.effect_index.defaults_to_steps = replay.core.format > 1
        self._verifier = scene.add_plugin(_Verifier(replay))
        self.push(scene)

    @property
    def difference(self) -> Difference | None:
        """Where the playing first parted from the recording, if it has."""
        return self._verifier.difference

    @property
    def finished(self) -> bool:
        """Whether every frame has been played."""
        return self._next is None

    def push(self, scene: Scene, pause_below: bool = True) -> None:
        """`App.push`, but `Options` closes at once: its frames were recorded as halted."""
        super().push(scene, pause_below)
        if isinstance(scene, Options):
            self.pop()

    def frame(self, raw_dt: float) -> None:
        """Play the frames that fall due in `raw_dt` seconds. The player's input reaches none."""
        if self.host:
            self.host(raw_dt)
            return
        self.input.begin_frame()
        if self.halted:
            self.run_frame(0.0, halted=True, actions=Actions())
            return
        self._due += min(non_negative("raw_dt", raw_dt), self.max_frame) * self._rate
        if self.finished:
            self.quit()
        # All that a frame asks once is heard once, however many frames fall due.
        heard = Playlist(loops=self.playlist.loops)
        while self._has_more and self._due > EPSILON:
            self._due -= self._play_next()
            heard.plays += self.playlist.plays
            heard.prepared += self.playlist.prepared
            heard.groups |= self.playlist.groups
            heard.loops = self.playlist.loops
        self.playlist = heard

    def step_once(self) -> None:
        """Play the next recorded frame, even while halted."""
        if self._has_more:
            self._play_next()

    def verify(self) -> Difference | None:
        """Play as fast as possible, to the end or to the first difference."""
        with Collector() as collector:
            while self._has_more and self.difference is None:
                self._play_next()
                collector.after_frame()
        return self.difference

    @property
    def _has_more(self) -> bool:
        return not self.finished and self._scene in self.scenes

    def _play_next(self) -> float:
        """Returns the frame's length."""
        frame, held_state, scene = self._next, self._held, self._scene
        assert frame is not None
        self._next = next(self._frames, None)
        self._verifier.is_last_frame = self.finished
        held_state.follow(frame)
        self.speed = held_state.speed
        if held_state.paused and not scene.time.paused:
            scene.time.pause()
        elif not held_state.paused:
            scene.time.resume()
        for name, fields in frame.commands:
            self._command(name, fields)
        fullscreen = self.fullscreen  # the viewer's, whatever a recorded menu does
        self.run_frame(min(frame.dt, self.max_frame), held_state.halted, held_state.actions(frame))
        self.fullscreen = fullscreen
        if scene not in self.scenes and not self.finished:
            self._verifier.report(scene, "the scene ends early")
        return frame.dt

    def _command(self, name: str, fields: object) -> None:
        scene = self._scene
        kinds = {stored_name(kind): kind for kind in scene.core.handlers}
        try:
            scene.command(from_plain(fields, kinds[name]))
        except (KeyError, msgspec.ValidationError):
            self._verifier.report(scene, f"the game no longer takes the command {name} {fields}")


class _Verifier(ReplayPlugin):
    """Steps are matched by how many have run, since a rewind turns the step clock back."""

    def __init__(self, replay: Replay) -> None:
        self.difference: Difference | None = None
        self.is_last_frame = False
        self._header = replay.core.header
        self._hashing = BY_FORMAT[replay.core.format]
        self._checks = (
            (step_total, frame.digests.get(at))
            for frame in replay.core.frames()
            for at, step_total in enumerate(frame.sums)
        )
        self._steps = 0
        self._last_match = 0

    def report(self, scene: Scene, cause: str, since: int | None = None) -> None:
        if self.difference is None:
            step = scene.time.steps
            self.difference = Difference(step, step if since is None else since, cause)

    def end_step(self, scene: Scene) -> None:
        header = self._header
        self._steps += 1
        if self.difference is None and (check := next(self._checks, None)):
            if step_sum(scene.world, self._hashing) != check[0]:
                self.report(scene, "the state is not the one recorded")
            elif check[1] is not None:
                self._compare(scene, check[1])
        # Whoever made the recording may have stopped it at an exact step.
        if self.is_last_frame and self._steps == header.steps and header.crash is None:
            scene.time.pause()

    def after_frame(self, scene: Scene, *, completed: bool) -> None:
        header = self._header
        if not (completed and self.is_last_frame):
            return
        if self._steps < header.steps or (self._steps > header.steps and header.crash is None):
            cause = f"the frames ran {self._steps} steps, and were recorded running {header.steps}"
            self.report(scene, cause)
        elif header.digest is not None:
            scene.rewind.finish()  # as saving the game will have done
            self._compare(scene, header.digest)

    def on_live_edit(self, scene: Scene, cause: str) -> str:
        self.report(scene, f"it was changed by {cause}")
        return "From here on, this is not the run that was recorded."

    def on_leave(self, scene: Scene) -> None:
        scene.remove_plugin(self)

    def _compare(self, scene: Scene, recorded: str) -> None:
        if state_digest(scene.world, self._hashing) == recorded:
            self._last_match = scene.time.steps
        else:
            self.report(scene, "the digest is not the one recorded", self._last_match)
