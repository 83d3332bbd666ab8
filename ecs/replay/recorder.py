"""Recording a scene, frame by frame."""

import logging
import operator
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from os import PathLike
from pathlib import Path

import msgspec

from ecs._util.stored_names import stored_name
from ecs._util.text import describe
from ecs.app import App, Frame, Scene
from ecs.input import Actions
from ecs.replay import file as replay_file
from ecs.replay.checksums import state_digest, step_sum
from ecs.replay.file import Header, from_plain, to_plain
from ecs.replay.frames import HeldState, StoredFrame
from ecs.replay.plugin import ReplayPlugin
from ecs.snapshots.migrations import Migrations, Renames
from ecs.ui import Options
from ecs.world.digest import digest_without_ids

logger = logging.getLogger(__name__)

# The part of the size limit that frames may fill. The rest is for the header and the last frame.
_FILL = 0.9


class Recorder:
    """Records `scene` from its first frame until it leaves `app`.

    `setup` is plain data from which the game can build the scene again. A digest is stored after
    every `digest_every` steps. With None, steps are not checked and recording is nearly free.
    `migrations` are the game's, as for its saves, and give the replay its version.

    Example:
        ```python
        from ecs import App, Scene
        from ecs.replay import Playback, Recorder, Replay

        app, scene = App(), Scene()
        recorder = Recorder(app, scene)
        app.push(scene)
        app.frame(0.1)
        recorder.save("run.replay")
        assert Playback(Replay.load("run.replay"), Scene()).verify() is None
        ```
    """

    def __init__(
        self,
        app: App,
        scene: Scene,
        setup: object = None,
        *,
        digest_every: int | None = 300,
        migrations: Sequence[Renames] = (),
    ) -> None:
        if digest_every is not None and operator.index(digest_every) < 1:
            raise ValueError(f"digest_every must be at least 1 or None, not {digest_every}")
        if scene.time.raw_elapsed:
            raise ValueError("this scene has already run; record it from before its first frame")
        header = Header(
            versions=Migrations(migrations, scene.core.setup.migrations).latest,
            step=app.step,
            max_frame=app.max_frame,
            seed=app.seed,
            size=app.canvas.size,
            pixel_art=app.canvas.pixel_art,
            setup=to_plain(setup),
        )
        self._plugin = scene.add_plugin(_RecordingPlugin(app, scene, header, digest_every))

    def save(self, file: str | PathLike[str], crash: BaseException | None = None) -> None:
        """Write the frames so far, and any `crash` that ended them. Raises `ReplayError`."""
        plugin = self._plugin
        plugin.note_digest()
        header = plugin.header
        header.crash = None if crash is None or header.stopped_by else _encodable(describe(crash))
        replay_file.write(Path(file), header, plugin.lines)


class _RecordingPlugin(ReplayPlugin):
    """Turns each frame into one of `lines`."""

    def __init__(self, app: App, scene: Scene, header: Header, digest_every: int | None) -> None:
        self.header = header
        self.lines = bytearray()
        self._app = app
        self._scene: Scene | None = scene
        self._digest_every = digest_every
        self._encoder = msgspec.json.Encoder(enc_hook=replay_file.from_numpy)
        self._frames = 0
        self._held = HeldState()
        self._frame = StoredFrame(0.0)
        self._input, self._steps_before = Actions(), (0, 0)
        self._cut_short = self._is_refused = False
        # Commands that the scene queued by itself will be queued again when it is played back.
        self._own_commands = len(scene.core.commands.waiting)

    def before_frame(self, scene: Scene, frame: Frame) -> None:
        self._frame = stored = StoredFrame.of(frame.raw_dt, frame.input)
        self._input, self._steps_before = frame.input, (self.header.steps, scene.time.steps)
        stored.speed, stored.paused = self._app.speed, scene.time.paused
        stored.halted = bool(frame.halted) or self._is_under_options(scene)
        self._held.drop_unchanged(stored)
        try:
            given = islice(scene.core.commands.waiting, self._own_commands, None)
            stored.commands = tuple(map(_stored, given))
            replay_file.check_playable(stored)
        except Exception as error:  # a command's own code may raise anything
            self.on_live_edit(scene, f"a frame that cannot be stored ({describe(error)})")
            self._is_refused = True

    def _is_under_options(self, scene: Scene) -> bool:
        """A playback skips that screen, whose rows and effects are each player's own."""
        app = self._app
        return scene not in app.running_scenes and any(isinstance(s, Options) for s in app.scenes)

    def end_step(self, scene: Scene) -> None:
        frame, header = self._frame, self.header
        header.steps += 1
        if self._digest_every is not None:
            with self._checking(scene):
                if header.steps % self._digest_every == 0:
                    frame.digests[len(frame.sums)] = state_digest(scene.world)
                frame.sums.append(step_sum(scene.world))

    def after_frame(self, scene: Scene, *, completed: bool) -> None:
        if self._is_refused:
            return
        if call := self._input.unrecorded:  # this frame could not be played again
            self.header.steps, step = self._steps_before
            self._stop(scene, step, f"a call of {call}, whose answer a replay does not hold")
            return
        self._own_commands, self._cut_short = len(scene.core.commands.waiting), not completed
        if aims := [(*turn, aim) for turn, aim in self._input.aims.items() if aim]:
            own = self._app.scenes.index(scene)
            self._frame.aims = tuple(((at - own, name, nth), aim) for at, name, nth, aim in aims)
        self._encoder.encode_into(self._frame, self.lines, -1)
        self.lines += b"\n"
        self._frames += 1
        is_full = len(self.lines) > _FILL * replay_file.SIZE_LIMIT
        if is_full or self._frames == replay_file.MOST_FRAMES:
            logger.warning("the replay is full, and ends at step %d", scene.time.steps)
            self.on_leave(scene)

    def on_live_edit(self, scene: Scene, cause: str) -> str:
        return self._stop(scene, scene.time.steps, cause)

    def _stop(self, scene: Scene, step: int, cause: str) -> str:
        scene.remove_plugin(self)
        self._scene = self.header.digest = None
        self.header.stopped_by = cause = _encodable(cause)
        notice = f"The replay ends at step {step}, before {cause}."
        logger.warning(notice)
        return notice

    def on_leave(self, scene: Scene) -> None:
        self.note_digest()
        scene.remove_plugin(self)
        self._scene = None

    def note_digest(self) -> None:
        if self._scene is not None and self._digest_every is not None:
            is_midway = self._cut_short or self._scene.rewind.progress is not None
            with self._checking(self._scene):
                self.header.digest = None if is_midway else state_digest(self._scene.world)

    @contextmanager
    def _checking(self, scene: Scene) -> Iterator[None]:
        """Reading a game's objects runs their code, which must not end the game."""
        try:
            yield
        except Exception as error:
            self._digest_every = self.header.digest = None
            step = scene.time.steps
            logger.warning("the replay has no checks from step %d: %s", step, describe(error))


def _stored(command: object) -> tuple[str, object]:
    kind = type(command)
    try:
        plain = msgspec.json.decode(msgspec.json.encode(to_plain(command)))
        again = from_plain(plain, kind)
        is_alike = digest_without_ids(again) == digest_without_ids(command)
        if not (is_alike or again == command or kind.__eq__ is object.__eq__):
            raise ValueError("it would not be read back as it is")
    except (TypeError, ValueError, msgspec.ValidationError) as error:
        raise TypeError(f"the command {kind.__name__} is not plain data: {error}") from None
    return stored_name(kind), plain


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
