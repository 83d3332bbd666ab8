"""The fixed timestep: an accumulator turns each frame's raw time into steps."""

import math
from dataclasses import dataclass

import esper

from ecs._util.clock import Clock
from ecs.time.delta_time import ScaledTiming, StepTiming, Timing
from ecs.time.scales import STOPPED, Scales
from ecs.time.scene_time import SceneTime
from ecs.time.stacking import Rules, winners
from ecs.time.totals import EPSILON, Totals


@dataclass(frozen=True, slots=True)
class TimeState:
    """What a snapshot keeps of a scene's time. `effects` are their entities, oldest first."""

    steps: int
    scaled_steps: float
    elapsed: float
    scale: float
    limits: dict[str, tuple[float, float]]
    effects: list[int]


class TimeSystem(esper.Processor):
    """Every scene has one. It runs first in each frame and between steps, and needs no calls."""

    def __init__(self, time: SceneTime) -> None:
        self._time = time
        self._effect_index = time.core.effect_index
        self._world = time.core.world
        self._scales = STOPPED
        self._accumulator = 0.0  # in steps
        self._shows_last_step = False
        self._step_timing = StepTiming(self._world, STOPPED, 0.0)
        self._just_restored = False
        self.in_step = False

    def process(self, raw_dt: float) -> None:
        """Begin a frame: decide whether it is paused, then age effects and clocks."""
        time = self._time
        time.core.paused_this_frame, self._just_restored = time.paused, False
        if not time.paused:
            self._effect_index.begin_ageing(Clock.RAW)
            self._effect_index.age(Clock.RAW, raw_dt)
        time.core.totals.raw_elapsed += raw_dt
        time.core.totals.elapsed += raw_dt * time.effective_scale

    def frame_timing(self, raw_dt: float) -> Timing:
        return ScaledTiming.for_frame(self._world, self._time.core.scales(), raw_dt)

    @property
    def awaits_player(self) -> bool:
        """Whether something with no duration, such as a menu, has stopped the steps."""
        time = self._time
        if time.paused or time.core.scales().pace:
            return time.paused
        lasting = [effect for effect in self._effect_index.on_scene() if effect.duration is None]
        rules = Rules.of(
            self._world, (time.core.speed, time.scale), winners(lasting, time.core.limits)
        )
        return not Scales.of(rules, self._world.core.storage).pace

    def accumulate(self, raw_dt: float) -> None:
        self._adopt_scales()
        self._accumulator += raw_dt * self._scales.pace / self._time.core.step
        self._shows_last_step |= not self._scales.pace

    def begin_step(self) -> Timing | None:
        """The next step's timing, or None if this frame has no more."""
        if self._accumulator < 1 - EPSILON or self._time.core.pauses:
            return None
        self._accumulator -= 1
        self._shows_last_step, self.in_step = False, True
        self._time.core.totals.steps += 1
        self._time.core.totals.scaled_steps += self._scales.scene.share
        # An effect made during the step holds from the next, so it does not age in this one.
        self._effect_index.begin_ageing(Clock.SIM)
        self._step_timing.sample_zones()
        return self._step_timing

    def end_step(self) -> None:
        self.in_step = False
        self._effect_index.age(Clock.SIM, self._step_timing.dt)
        self._effect_index.age(Clock.STEP, self._time.core.step * self._scales.step_clock_share)
        self._effect_index.refresh()

    def rescale_accumulator(self) -> None:
        """If the last step changed the pace, the rest of the frame runs at the new one."""
        pace = self._scales.pace
        self._adopt_scales()
        if self._scales.pace != pace:
            # A step may start up to EPSILON early, and a tiny pace would magnify that debt.
            raw_steps = self._accumulator / pace if self._accumulator > EPSILON else 0.0
            self._accumulator = raw_steps * self._scales.pace

    def end_steps(self) -> None:
        """Drop the steps that a pause, a scene change or an error cut off, and fix `alpha`."""
        self.in_step = False
        cut_off = math.floor(self._accumulator + EPSILON)
        self._accumulator -= max(cut_off, 0)
        # Once the last step has been drawn with an alpha of 1, interpolating towards it again
        # would move things backwards.
        self._shows_last_step |= cut_off > 0 or not self._time.core.scales().pace
        self._time.core.alpha = 1.0 if self._shows_last_step else max(self._accumulator, 0.0)

    def end_frame(self) -> None:
        self._time.core.paused_this_frame = None

    def capture(self) -> TimeState:
        time, totals = self._time, self._time.core.totals
        counted = totals.steps, totals.scaled_steps, totals.elapsed
        return TimeState(
            *counted, time.core.scale, dict(time.core.limits), list(self._effect_index.effects)
        )

    def restore(self, state: TimeState) -> None:
        """Call this after the entities are restored. Raw time is not rewound."""
        time, totals = self._time, self._time.core.totals
        totals.steps, totals.scaled_steps = state.steps, state.scaled_steps
        totals.elapsed = state.elapsed
        time.core.scale, time.core.limits = state.scale, dict(state.limits)
        self._effect_index.reindex(state.effects)
        self._just_restored = True

    def enter(self, step: float) -> None:
        """Start the scene's clocks at 0, unless a snapshot has just been restored into it."""
        restored = self.capture() if self._just_restored else None
        self.reset(step)
        if restored is not None:
            self.restore(restored)

    def reset(self, step: float) -> None:
        time = self._time
        self._shows_last_step |= time.steps > 0
        time.core.totals = time.core.world.add_resource(Totals())
        time.core.step, time.core.alpha = step, float(self._shows_last_step)
        self._accumulator, self._scales = 0.0, STOPPED

    def release_all(self) -> None:
        self._effect_index.end_all()
        self._time.resume()

    def _adopt_scales(self) -> None:
        scales = self._time.core.scales()
        if scales is not self._scales:
            self._scales = scales
            self._step_timing = StepTiming(self._world, scales, self._time.core.step)
