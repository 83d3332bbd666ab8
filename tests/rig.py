"""A bare scene with only the systems and resources under test."""

import numpy as np

from ecs import App, Clock, Scene, system


class Rig:
    def __init__(self, *systems, resources=(), hears=()):
        self.app, self.scene = App(), Scene(seed=1)
        self.world, self.time = self.scene.world, self.scene.time
        self.heard = {kind: [] for kind in hears}
        for resource in resources:
            self.world.add_resource(resource)
        for each in systems:
            self.scene.add_system(each)

        @system(clock=Clock.RAW)
        def listen(tick):
            for kind, events in self.heard.items():
                events += tick.read(kind)

        self.scene.add_system(listen)
        self.app.push(self.scene)

    def frames(self, count=1):
        for _ in range(count):
            self.app.frame(1 / 60)

    def until(self, seconds):
        """Run to this sim time, through any hit-stop."""
        for _ in range(round(seconds * 600) + 60):
            if self.time.steps >= round(seconds * 60):
                return
            self.frames()
        raise AssertionError(f"stuck at step {self.time.steps}: {self.time.active_labels}")


def ids(*entities):
    return np.array(entities, np.int64)
