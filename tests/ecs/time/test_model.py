"""Time against a naive model, under any order of actions, between frames and inside them."""

from collections import Counter
from functools import partial

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from ecs import App, Clock, Component, Phase, Position, Scene, TimeEffect, TimeScale, TimeZone
from tests.ecs.rig import add
from tests.ecs.time.naive_time import CAP, MAX_FRAME, STEP, Effect, NaiveApp, Pause, Zone

SCENES = 3


class Red(Component):
    pass


class Blue:
    """Not a column component."""


class Side:
    """Carries out actions. An action names things by number, so it suits either side."""

    def __init__(self):
        self.asked = []
        self.handles = []
        self.begin_frame({})

    def begin_frame(self, script):
        self.script, self.log, self.turns = script, [], Counter()

    def take_turn(self, phase, scene, dts):
        self.log.append((phase, scene, dts))
        for action in self.script.get((phase, self.turns[phase]), ()):
            self.act(*action)
        self.turns[phase] += 1

    def act(self, name, depth, arguments):
        """Act on the scene that is `depth` below the top, or else on one that is off the stack."""
        order = [scene for scene, _ in reversed(self.asked)]
        spare = [scene for scene in range(SCENES) if scene not in order]
        if name == "pop" and len(order) > 1:
            self.asked.pop()
            self.pop()
        elif name == "push" and spare:
            self.asked.append((spare[0], arguments["covers"]))
            self.push(*self.asked[-1])
        elif name == "replace":
            self.asked[-1] = ([*spare, order[0]][-depth % (len(spare) + 1)], self.asked[-1][1])
            self.replace(*self.asked[-1])
        elif name == "release" and self.handles:
            self.release(self.handles[-1 - arguments["age"] % len(self.handles)])
        elif name not in ("pop", "push", "release"):
            scene = (order + spare)[depth]
            entity = partial(self.entity, scene)
            named = {k: entity(v) for k, v in arguments.items() if k in ("entity", "owner")}
            if "exclude" in arguments:
                named["exclude"] = tuple(
                    each if isinstance(each, type) else entity(each)
                    for each in arguments["exclude"]
                )
            getattr(self, name)(self.scenes[scene], **(arguments | named))

    def set_speed(self, scene, value):
        self.app.speed = value

    def halt(self, scene, value):
        self.app.halted = value


class Real(Side):
    def __init__(self):
        super().__init__()
        self.app, self.scenes = App(STEP, MAX_FRAME), [Scene() for _ in range(SCENES)]
        self.ids = {scene: [] for scene in self.scenes}
        for scene in self.scenes:
            for phase in Phase.INPUT, Phase.FIXED, Phase.UPDATE:
                add(scene, partial(self.system, phase), phase=phase)

    def system(self, phase, tick):
        dts = [tick.dt]
        if phase is Phase.FIXED:
            living = self.living(tick.scene)
            dts += map(tick.dt_for, living)
            assert tick.dt_for(living).tolist() == dts[1:]
            for batch in tick.batches():
                assert batch.dt.tolist() == list(map(tick.dt_for, batch.entities))
        self.take_turn(phase.name, self.scenes.index(tick.scene), dts)
        everyone = tick.gather()
        assert everyone.dt.tolist() == list(map(tick.dt_for, everyone.entities))

    def living(self, scene):
        return list(filter(scene.world.exists, self.ids[scene]))

    def entity(self, scene, age):
        ids = self.ids[self.scenes[scene]]
        return None if age is None else ids[-1 - age % len(ids)]

    def spawn(self, scene, entity=None):
        if entity is None or scene.world.exists(entity):
            self.ids[scene].append(scene.world.spawn(parent=entity))

    def despawn(self, scene, entity):
        scene.world.despawn(entity)

    def scene_effect(self, scene, factor, duration, sim, **options):
        time, options["label"] = scene.time, str(len(self.handles))
        if factor:
            handle = time.scale_by(factor, duration, clock=_clock(sim), **options)
        elif duration is not None:
            handle = time.freeze_for(duration, clock=Clock.RAW, **options)
        elif options["owner"] is not None:
            handle = time.freeze(**options)
        else:
            return
        self.handles.append(handle)

    def entity_effect(self, scene, entity, factor, duration, sim, **options):
        options |= {"label": str(len(self.handles)), "clock": _clock(sim)}
        if factor:
            self.handles.append(scene.time.scale_entity_by(entity, factor, duration, **options))
        elif duration is not None:
            self.handles.append(scene.time.freeze_entity_for(entity, duration, **options))

    def group_effect(self, scene, group, factor, duration, sim, **options):
        options |= {"label": str(len(self.handles)), "clock": _clock(sim)}
        if factor:
            self.handles.append(scene.time.scale_group_by(group, factor, duration, **options))
        elif duration is not None:
            self.handles.append(scene.time.freeze_group_for(group, duration, **options))

    def join(self, scene, entity, group):
        if scene.world.exists(entity):
            scene.world.add(entity, group())

    def leave(self, scene, entity, group):
        scene.world.remove(entity, group)

    def place(self, scene, entity, x):
        if x is None:
            scene.world.remove(entity, Position)
        elif scene.world.exists(entity):
            scene.world.add(entity, Position(x, 0))

    def zone(self, scene, entity, factor, radius, only):
        if radius is None:
            scene.world.remove(entity, TimeZone)
        elif scene.world.exists(entity):
            scene.world.add(entity, TimeZone(factor, radius, only=only))

    def component(self, scene, entity, factor, duration, key):
        if scene.world.exists(entity):
            effect = TimeEffect(factor, duration, key=key, label="component", clock=Clock.RAW)
            scene.world.add(entity, effect)

    def time_scale(self, scene, entity, value):
        if scene.world.exists(entity):
            scene.world.add(entity, TimeScale(value))

    def limit(self, scene, key, bounds):
        scene.time.limit_channel(key, *bounds)

    def set_scale(self, scene, value):
        scene.time.scale = value

    def pause(self, scene, owner):
        self.handles.append(scene.time.pause(owner))

    def resume(self, scene):
        scene.time.resume()

    def release(self, handle):
        handle.release()

    def reset(self, scene):
        self.app.reset()

    def push(self, scene, covers):
        self.app.push(self.scenes[scene], covers)

    def pop(self):
        self.app.pop()

    def replace(self, scene, covers):
        self.app.replace(self.scenes[scene])

    def readings(self, scene):
        time = scene.time
        clocks = time.steps, time.elapsed, time.fixed_elapsed, time.raw_elapsed
        scales = [time.effective_scale, *map(time.scale_for, self.living(scene))]
        zoned = [
            sorted(each.factor for each in time.explain(entity) if each.label == "TimeZone")
            for entity in self.living(scene)
        ]
        return clocks, scales, zoned, time.paused, time.active_labels


class Naive(Side):
    def __init__(self):
        super().__init__()
        self.app = NaiveApp(SCENES)
        self.scenes = self.app.scenes

    def system(self, phase, scene, dts):
        self.take_turn(phase, self.scenes.index(scene), dts)

    def entity(self, scene, age):
        count = len(self.scenes[scene].parents)
        return None if age is None else count - 1 - age % count

    def spawn(self, scene, entity=None):
        if scene.alive(entity):
            scene.parents.append(entity)

    def despawn(self, scene, entity):
        scene.dead.add(entity)

    def scene_effect(self, scene, factor, duration, sim, **options):
        if factor or duration is not None or options["owner"] is not None:
            self.start(scene, factor, duration, sim=sim and factor > 0, **options)

    def entity_effect(self, scene, entity, factor, duration, **options):
        if factor or duration is not None:
            self.start(scene, factor, duration, target=entity, **options)

    def group_effect(self, scene, group, **options):
        self.entity_effect(scene, group, **options)

    def join(self, scene, entity, group):
        scene.memberships.add((entity, group))

    def leave(self, scene, entity, group):
        scene.memberships.discard((entity, group))

    def place(self, scene, entity, x):
        scene.places[entity] = x
        if x is None:
            del scene.places[entity]

    def zone(self, scene, entity, factor, radius, only):
        scene.zones[entity] = Zone(factor, radius, only)
        if radius is None:
            del scene.zones[entity]

    def start(self, scene, factor, duration, **options):
        scene.all_effects.append(Effect(factor, duration, str(len(self.handles)), **options))
        self.handles.append((scene, scene.all_effects[-1]))

    def component(self, scene, entity, factor, duration, key):
        for effect in scene.all_effects:
            effect.released |= effect.holder == entity
        scene.all_effects.append(Effect(factor, duration, "component", key, holder=entity))

    def time_scale(self, scene, entity, value):
        scene.time_scales[entity] = value

    def limit(self, scene, key, bounds):
        scene.limits[key] = bounds

    def set_scale(self, scene, value):
        scene.scale = value

    def pause(self, scene, owner):
        scene.all_pauses.append(Pause(owner))
        self.handles.append((scene, scene.all_pauses[-1]))

    def resume(self, scene):
        for pause in scene.all_pauses:
            pause.released = True

    def release(self, handle):
        handle[1].released = True

    def reset(self, scene):
        self.app.speed = 1
        self.app.changes.append(("reset", None, None))

    def push(self, scene, covers):
        self.app.changes.append(("push", self.scenes[scene], covers))

    def pop(self):
        self.app.changes.append(("pop", None, None))

    def replace(self, scene, covers):
        self.pop()
        self.push(scene, covers)

    def readings(self, scene):
        clocks = scene.steps, scene.elapsed, scene.fixed_elapsed, scene.raw_elapsed
        scales = [scene.level(), *(scene.level(e) * min(scene.own(e), CAP) for e in scene.living())]
        gated = [0 if scene.paused() else scale for scale in scales]
        zoned = [sorted(scene.zoned(entity)) for entity in scene.living()]
        return clocks, gated, zoned, scene.paused(), [effect.label for effect in scene.effects()]


def _clock(sim):
    return Clock.SIM if sim else Clock.RAW


def action(name, **arguments):
    return st.tuples(st.just(name), one_of(0, 0, 0, 0, 1, 2), st.fixed_dictionaries(arguments))


def one_of(*values):
    return st.sampled_from(values)


entities = st.integers(0, 4)
owners = st.none() | entities
groups = one_of(Red, Blue)
rates = one_of(1, 0.5, 2, 0.25, 4, 0)
timing = {
    "factor": one_of(0.5, 0, 2, 0, 0.25, 4, 128),
    "duration": one_of(None, STEP, 2.5 * STEP, 8 * STEP, None, 0),
    "key": one_of("a", None, "a", "b"),
}
options = timing | {"sim": st.booleans(), "owner": owners}
effects = st.one_of(
    action("scene_effect", **options, exclude=st.lists(groups | entities, max_size=2)),
    action("entity_effect", **options, entity=entities),
    action("group_effect", **options, group=groups),
    action("component", **timing, entity=entities),
)
endings = action("release", age=entities) | action("despawn", entity=entities) | action("resume")
settings_ = st.one_of(
    action("spawn", entity=owners),
    action("time_scale", entity=entities, value=rates),
    action("limit", key=one_of("a", "b"), bounds=one_of((0.5, 1), (0, 0.5), (2, 2))),
    action("set_scale", value=rates),
    action("set_speed", value=rates),
)
surroundings = st.one_of(
    action(
        "zone", entity=entities, factor=rates, radius=one_of(2, 1, 0, None), only=st.none() | groups
    ),
    action("place", entity=entities, x=one_of(0, 1, 2, 3, None)),
    action("join", entity=entities, group=groups),
    action("leave", entity=entities, group=groups),
)
stops = st.one_of(
    action("pause", owner=owners),
    action("halt", value=one_of(False, False, True)),
    action("push", covers=st.booleans()),
    action("pop"),
    action("replace"),
    action("reset"),
)
kinds = one_of(effects, effects, surroundings, endings, settings_, stops)
actions = kinds.flatmap(lambda kind: kind)
turns = one_of(("FIXED", 0), ("FIXED", 1), ("FIXED", 2), ("INPUT", 0), ("UPDATE", 0))
scripts = st.dictionaries(turns, st.lists(actions, min_size=1, max_size=2), max_size=2)
frame_lengths = st.integers(0, 20).map(lambda quarters: (quarters + 12) % 21 * STEP / 4)


class TimeMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.sides = self.real, self.naive = Real(), Naive()
        for side in self.sides:
            for index, scene in enumerate(side.scenes):
                side.spawn(scene)
                side.spawn(scene)
                side.spawn(scene, side.entity(index, 0))
        for depth in range(SCENES):
            for age, group in (1, Red), (2, Blue):
                self.act(("place", depth, {"entity": age, "x": age}))
                self.act(("join", depth, {"entity": age, "group": group}))
        self.act(("zone", 0, {"entity": 2, "factor": 0.5, "radius": 1, "only": Red}))
        self.act(("push", 0, {"covers": True}))

    def act(self, action):
        for side in self.sides:
            side.act(*action)
        self.naive.app.apply_changes()

    @rule(batch=st.lists(actions, max_size=3), raw_dt=frame_lengths, script=scripts)
    def act_then_run_a_frame(self, batch, raw_dt, script):
        for each in batch:
            self.act(each)
            self.readings_agree()
        for side in self.sides:
            side.begin_frame(script)
        self.real.app.frame(raw_dt)
        self.naive.app.frame(raw_dt, self.naive.system)
        assert self.real.log == self.naive.log

    @invariant()
    def readings_agree(self):
        real, naive = self.sides
        stack = [naive.scenes.index(scene) for scene, _ in naive.app.stack]
        assert list(map(real.scenes.index, real.app.scenes)) == stack
        for index in stack:
            assert real.readings(real.scenes[index]) == naive.readings(naive.scenes[index])
            assert 0 <= real.scenes[index].time.alpha <= 1
        assert [h.active for h in real.handles] == [s.active(thing) for s, thing in naive.handles]

    def teardown(self):
        """Once its effects are gone, every scene runs, and nothing of them is left behind."""
        real, app = self.real, self.real.app
        real.begin_frame({})
        for handle in real.handles:
            handle.release()
        app.speed, app.halted = 1, False
        for scene in reversed(app.scenes):
            scene.world.despawn_batch(real.ids[scene])
            scene.time.scale, before = 1, scene.time.steps
            app.frame(STEP)
            assert (scene.time.steps - before, scene.time.effective_scale) == (1, 1)
            assert len(scene.world) == 0
            app.pop()


TestTime = TimeMachine.TestCase
TestTime.settings = settings(max_examples=60, stateful_step_count=15)
