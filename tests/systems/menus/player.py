"""A player of the real game, who has only one device and goes by what is on the screen."""

from components.run_definition import RunDefinition
from ecs.draw.items import Text
from ecs.testing import Harness
from ecs.ui.finding import shown_in
from hitstop.host import GameHost, Options
from hitstop.profile import Profile

DEVICES = ("key", "mouse", "pad")
_ARROWS = {"key": "key:", "pad": "pad:dpad_"}
CONFIRM = {"key": "key:enter", "mouse": "mouse:left", "pad": "pad:a"}
_PAUSE = {"key": "key:escape", "mouse": "mouse:left", "pad": "pad:start"}


class Player:
    def __init__(self, content, folder, device="key", *, title=False, first=None, **options):
        self.device, self.profile = device, Profile(folder)
        first = first or RunDefinition(seed=5)
        self.host = GameHost(content, self.profile, first, Options(**options))
        self.app = self.host.app
        self.host.show_title() if title else self.host.start_run()
        self.run()

    @property
    def scene(self):
        return self.app.scenes[-1]

    def __getitem__(self, kind):
        return self.scene.world.resource(kind)

    def run(self, frames=1, dt=1 / 60):
        for _ in range(frames):
            self.app.frame(dt)

    def tap(self, *controls):
        for control in controls:
            self.app.input.set_control(control, 1.0)
            self.app.input.set_control(control, 0.0)
            self.run()

    def pause(self):
        if self.device == "mouse":
            self.app.input.move_pointer(1242, 38)
        self.tap(_PAUSE[self.device])

    def choose(self, *labels):
        for label in labels:
            if self.device == "mouse":
                self.app.input.move_pointer(self.text(label).x + 2, self.text(label).y)
            else:
                self._walk_to(label)
            self.tap(CONFIRM[self.device])
            self.run()

    def text(self, label):
        return next(text for text in reversed(self.texts()) if text.text == label)

    def texts(self):
        return [item for item in self.app.canvas.items() if isinstance(item, Text)]

    def words(self):
        return [text.text for text in self.texts()]

    @property
    def focus(self):
        return Harness(self.app).focus

    def _walk_to(self, label):
        ui = next(each for each in shown_in(self.app) if each.focused)
        for _ in range(20):
            if ui.focused.label == label:
                return
            is_level = ui.focused.box.y <= self.text(label).y < ui.focused.box.bottom
            self.tap(_ARROWS[self.device] + ("right" if is_level else "down"))
        raise AssertionError(f"{label} cannot be reached")
