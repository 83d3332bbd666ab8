"""`tick.audio`, which records what systems ask to play. The mixer makes the sound."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeAlias

from ecs._util.checks import finite, non_negative, positive, whole
from ecs._util.clock import Clock, check_clock
from ecs._util.sharing import shared
from ecs.sound.sound import Sound

MASTER = "master"
MOST_PLAYS = 64
LOUDEST = 16.0
LOWEST_PITCH, HIGHEST_PITCH = 1 / 16, 16.0
# Sim time bends a sound by an octave at most, since beyond that it is a rumble or a squeak.
SLOWEST, FASTEST = 0.5, 2.0


class TimeSource(Protocol):
    """What pitch needs of a scene's time."""

    @property
    def effective_scale(self) -> float: ...


class Play(NamedTuple):
    """One call of `Audio.play`, with its clock worked into its pitch."""

    sound: Sound
    volume: float
    pan: float
    pitch: float
    group: str
    voices: int


class Loop(NamedTuple):
    """One call of `Audio.loop`, with a volume for each layer."""

    volumes: tuple[float, ...]
    pitch: float
    group: str
    fade: float


class Group(NamedTuple):
    """One call of `Audio.group`."""

    volume: float = 1.0
    muffle: float = 0.0


@dataclass(slots=True)
class Playlist:
    """`app.playlist`: all that one frame asked to hear. Loops are keyed by their layers."""

    plays: list[Play] = field(default_factory=list)
    """The sounds that were started."""
    loops: dict[tuple[Sound, ...], Loop] = field(default_factory=dict)
    """The loops that were kept going."""
    groups: dict[str, Group] = field(default_factory=dict)
    """The settings of groups, by name."""
    prepared: list[Sound] = field(default_factory=list)
    """The sounds to make ready."""
    volumes: Mapping[str, float] = field(default_factory=dict)
    """The player's own volume for each group, which multiplies the game's."""


@shared
class Audio:
    """`tick.audio`, which records into the frame's `Playlist`.

    A sound on `Clock.SIM` is pitched by the scene's time scale. While sim time stands still, a
    loop on that clock fades out and anything else plays on.
    """

    __slots__ = ("_playlist", "_time")

    def __init__(self, playlist: Playlist, time: TimeSource) -> None:
        self._playlist = playlist
        self._time = time

    def play(
        self,
        sound: Sound,
        *,
        clock: Clock,
        volume: float = 1.0,
        pan: float = 0.0,
        pitch: float = 1.0,
        group: str = "effects",
        voices: int = 4,
    ) -> None:
        """Start a sound, of which `voices` can be heard at once. `pan` is from -1 to 1.

        Example:
            ```python
            import numpy as np
            from ecs import Clock, Sound, system

            SHOT = Sound("shot", np.sin(np.arange(4000) / 10))

            @system(clock=Clock.SIM)
            def fire(tick):
                if tick.input.pressed("fire"):
                    tick.audio.play(SHOT, clock=Clock.SIM, volume=0.5)  # deeper in slow motion
            ```
        """
        _check_sound(sound)
        check_clock(clock)
        positive("voices", whole("voices", voices))
        pitch = _pitch(positive("pitch", pitch), self._speed(clock) or 1.0)
        pan = min(max(finite("pan", pan), -1), 1)
        play = Play(sound, _volume(volume), pan, pitch, _group(group), voices)
        plays = self._playlist.plays
        if len(plays) < MOST_PLAYS and sum(each.sound is sound for each in plays) < voices:
            plays.append(play)

    def loop(
        self,
        sound: Sound | Mapping[Sound, float],
        *,
        clock: Clock,
        volume: float = 1.0,
        pitch: float = 1.0,
        group: str = "music",
        fade: float = 0.5,
    ) -> None:
        """Keep a loop going for this frame: one sound, or layers in step, each at its own volume.

        It fades in, follows its volume and fades out, at `fade` seconds from 0 to 1. Asked for in
        a fixed step, it keeps going until the next step.

        Example:
            ```python
            import numpy as np
            from ecs import Clock, Phase, Sound, system

            ENGINE = Sound("engine", np.sin(np.linspace(0, 160 * np.pi, 44_100)))

            @system(clock=Clock.RAW, phase=Phase.UPDATE)
            def hum(tick):
                if tick.input.held("thrust"):  # it fades out once the calls stop
                    tick.audio.loop(ENGINE, clock=Clock.SIM, group="effects", fade=0.2)
            ```
        """
        check_clock(clock)
        layers = sound if isinstance(sound, Mapping) else {sound: 1.0}
        for layer in layers:
            _check_sound(layer)
        volume = _volume(volume)
        volumes = tuple(volume * _volume(each) for each in layers.values())
        loop = Loop(volumes, positive("pitch", pitch), _group(group), non_negative("fade", fade))
        self._loop(tuple(layers), loop, clock)

    def group(self, name: str, *, volume: float = 1.0, muffle: float = 0.0) -> None:
        """Set a group, or `"master"` for all, until it is set again. `muffle` is from 0 to 1."""
        muffle = min(non_negative("muffle", muffle), 1)
        self._playlist.groups[_group(name)] = Group(_volume(volume), muffle)

    def prepare(self, *sounds: Sound) -> None:
        """Have sounds made ready in the background, in this order, before they are played."""
        for sound in sounds:
            _check_sound(sound)
        self._playlist.prepared += sounds

    def _loop(self, layers: tuple[Sound, ...], loop: Loop, clock: Clock) -> None:
        speed = self._speed(clock)
        self._playlist.loops[layers] = loop._replace(
            volumes=loop.volumes if speed else (0.0,) * len(layers),
            pitch=_pitch(loop.pitch, speed or 1.0),
        )

    def _speed(self, clock: Clock) -> float:
        if clock is Clock.RAW:
            return 1.0
        scale = self._time.effective_scale
        return scale and min(max(scale, SLOWEST), FASTEST)


StepLoops: TypeAlias = dict[tuple[Sound, ...], tuple[Loop, Clock]]
"""The loops that a scene's last step asked for, before their clocks are worked in."""


class StepAudio(Audio):
    """`tick.audio` in a step or a command. A frame may run no step, so a step's loops are kept."""

    __slots__ = ("_loops",)

    def __init__(self, playlist: Playlist, time: TimeSource, loops: StepLoops | None) -> None:
        super().__init__(playlist, time)
        self._loops = loops

    def _loop(self, layers: tuple[Sound, ...], loop: Loop, clock: Clock) -> None:
        if self._loops is None:
            raise RuntimeError(
                "a command runs once, so it cannot keep a loop going: "
                "call audio.loop from a system, such as one in Phase.UPDATE"
            )
        self._loops[layers] = loop, clock

    def sustain(self) -> None:
        """Ask the frame's playlist for the loops of the last step."""
        for layers, (loop, clock) in (self._loops or {}).items():
            super()._loop(layers, loop, clock)


def _group(name: str) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a group is named by a string, not {name!r}")
    return name


def _check_sound(sound: object) -> None:
    if not isinstance(sound, Sound):
        raise TypeError(f"expected a Sound, not {sound!r}")


def _volume(volume: float) -> float:
    return min(non_negative("volume", volume), LOUDEST)


def _pitch(pitch: float, speed: float) -> float:
    return min(max(pitch * speed, LOWEST_PITCH), HIGHEST_PITCH)
