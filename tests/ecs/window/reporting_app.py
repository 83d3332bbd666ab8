"""The least app that a window can run. As a script, it prints each change of its input."""

from types import SimpleNamespace

from ecs.draw import Canvas
from ecs.input import Input
from ecs.window import run


class BareApp:
    def __init__(self):
        self.input = Input()
        self.canvas = Canvas(background=0x203060)
        self.scenes = (SimpleNamespace(time=SimpleNamespace(paused=False)),)
        self.dts = []

    def frame(self, raw_dt):
        self.dts.append(raw_dt)

    def quit(self):
        self.scenes = ()


class ReportingApp(BareApp):
    def __init__(self):
        super().__init__()
        self.input.bind("up", "key:w")
        self.input.bind("fire", "mouse:left")
        self.input.bind("quit", "key:escape")

    def frame(self, raw_dt):
        if not self.dts:
            print("ready")
        super().frame(raw_dt)
        actions = self.input.begin_frame()
        if actions.pressed("up"):
            print("up pressed")
        if actions.released("up"):
            print("up released")
        if actions.pressed("fire"):
            print("fire at {:.0f} {:.0f}".format(*actions.pointer))
        if actions.pressed("quit") or len(self.dts) > 20 * 60:  # A lost key must not hang a test.
            self.quit()


if __name__ == "__main__":
    run(ReportingApp())
