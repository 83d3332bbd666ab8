"""A script that opens a window and prints its key labels, and what is typed after Enter."""

from ecs import App, Clock, Phase, Scene, system
from ecs.input import control_label

KEYS = ("w", "a", "semicolon", "m", "1", "apostrophe", "space")
said, field = [""], []


@system(clock=Clock.RAW, phase=Phase.INPUT)
def report(tick):
    labels = " ".join(control_label(f"key:{key}") for key in KEYS)
    if labels != said[-1] and tick.time.raw_elapsed > 0.1:
        said.append(labels)
        print(ascii(labels))
    if field and (text := tick.read_text()):
        print("typed", text)
    for control in tick.input.controls_pressed:
        print(control)
    if tick.input.pressed("enter"):
        field.append(tick.read_text())
    if tick.input.pressed("quit") or tick.time.raw_elapsed > 20:  # A lost key must not hang a test.
        tick.app.quit()


if __name__ == "__main__":
    app, scene = App(), Scene()
    app.input.bind("enter", "key:enter")
    app.input.bind("quit", "key:escape")
    scene.add_system(report)
    app.push(scene)
    app.run(renderer="software")
