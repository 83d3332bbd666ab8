"""The fixed timestep: an accumulator turns each frame's raw time into steps."""

import math
from dataclasses import dataclass

import esper

from ecs._util.clock import Clock
from ecs.time.delta_time import StepTiming, Timing
from ecs.time.scales import STOPPED, Scales
from ecs.time.scene_time import SceneTime
from ecs.time.stacking import Rules, winners
from ecs.time.totals import EPSILON, Totals

_SIM, _RAW, _STEP = Clock.SIM, Clock.RAW, Clock.STEP  # looking a member up is slow
_WHOLE_STEP = 1 - EPSILON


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
        self._core = time.core
        self._effect_index = time.core.effect_index
        self._world = time.core.world
        self.step_scales = STOPPED
        self._accumulator = 0.0  # in steps
        self._shows_last_step = False
        self._step_timing = StepTiming(self._world, STOPPED, 0.0)
        self._just_restored = False
        self.in_step = False
        self.frame_scales = STOPPED  # as the last frame began

    def process(self, raw_dt: float) -> None:
        """Begin a frame: decide whether it is paused, then age effects and clocks."""
        core, effect_index = self._core, self._effect_index
        core.paused_this_frame = paused = bool(core.pauses)
        self._just_restored = False
        if not paused:
            effect_index.begin_ageing(_RAW)
            if effect_index.effects:
                effect_index.age(_RAW, raw_dt)
        self.frame_scales = core.scales()
        core.totals.raw_elapsed += raw_dt
        core.totals.elapsed += raw_dt * self.frame_scales.scene.scale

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

    def accumulate(self, raw_dt: float) -> bool:
        """Add a frame's time. Returns whether a step is due."""
        if (scales := self._core.scales()) is not self.step_scales:
            self._adopt(scales)
        self._accumulator += raw_dt * scales.pace / self._core.step
        if not scales.pace:
            self._shows_last_step = True
        return self._accumulator >= _WHOLE_STEP and not self._core.pauses

    def begin_step(self) -> Timing:
        self._accumulator -= 1
        self._shows_last_step, self.in_step = False, True
        totals = self._core.totals
        totals.steps += 1
        totals.scaled_steps += self.step_scales.scene.share
        # An effect made during the step holds from the next, so it does not age in this one.
        self._effect_index.begin_ageing(_SIM)
        self._step_timing.sample_zones()
        return self._step_timing

    def end_step(self) -> None:
        self.in_step = False
        effect_index = self._effect_index
        if effect_index.effects:
            effect_index.age(_SIM, self._step_timing.dt)
            effect_index.age(_STEP, self._core.step * self.step_scales.step_clock_share)
        effect_index.refresh()

    def rescale_accumulator(self) -> bool:
        """If the last step changed the pace, the rest of the frame runs at the new one.

        Returns whether another step is due.
        """
        if (scales := self._core.scales()) is not self.step_scales:
            if scales.pace != (before := self.step_scales.pace):
                # A step may start up to EPSILON early, and a tiny pace would magnify that debt.
                raw_steps = self._accumulator / before if self._accumulator > EPSILON else 0.0
                self._accumulator = raw_steps * scales.pace
            self._adopt(scales)
        return self._accumulator >= _WHOLE_STEP and not self._core.pauses

    def end_steps(self, scales: Scales) -> float:
        """Drop the steps that a pause, a scene change or an error cut off. Returns `alpha`."""
        self.in_step = False
        core, is_cut_off = self._core, self._accumulator + EPSILON >= 1
        if is_cut_off:
            self._accumulator -= math.floor(self._accumulator + EPSILON)
        # Once the last step has been drawn with an alpha of 1, interpolating towards it again
        # would move things backwards.
        if is_cut_off or not scales.pace or self._shows_last_step:
            self._shows_last_step, core.alpha = True, 1.0
        else:
            core.alpha = self._accumulator if self._accumulator > 0 else 0.0
        return core.alpha

    def end_frame(self) -> None:
        self._core.paused_this_frame = None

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
        self._accumulator, self.step_scales = 0.0, STOPPED

    def release_all(self) -> None:
        self._effect_index.end_all()
        self._time.resume()

    def _adopt(self, scales: Scales) -> None:
        self.step_scales = scales
        self._step_timing = StepTiming(self._world, scales, self._core.step)
