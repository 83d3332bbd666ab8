"""An app with one scene, and short ways to add systems and run frames."""

from ecs import App, Clock, Scene, system

STEP = 1 / 60


class Rig:
    def __init__(self, *systems, **settings):
        self.app, self.scene = App(**settings), Scene()
        self.world, self.time = self.scene.world, self.scene.time
        for each in systems:
            self.scene.add_system(each)
        self.app.push(self.scene)

    def add(self, function, clock=Clock.SIM, **options):
        return add(self.scene, function, clock, **options)

    def watch(self, reading=lambda tick: tick.dt, clock=Clock.SIM, **options):
        return watch(self.scene, reading, clock, **options)

    def on_step(self, number, action):
        self.add(lambda tick: tick.time.steps == number and action(tick))

    def run(self, frames=1, dt=STEP):
        """Return how many steps each frame ran."""
        counts = []
        for _ in range(frames):
            before = self.time.steps
            self.app.frame(dt)
            counts.append(self.time.steps - before)
        return counts


def add(scene, function, clock=Clock.SIM, **options):
    made = system(clock=clock)(function)
    scene.add_system(made, **options)
    return made


def watch(scene, reading=lambda tick: tick.dt, clock=Clock.SIM, **options):
    """A list that gains a reading each time a new system runs."""
    seen = []
    add(scene, lambda tick: seen.append(reading(tick)), clock, **options)
    return seen
