"""A script that opens a window and prints each change of its input."""

from ecs import App, Clock, Phase, Scene, system


@system(clock=Clock.RAW, phase=Phase.INPUT)
def report(tick):
    if tick.time.raw_elapsed == tick.dt:
        print("ready")
    if tick.input.pressed("up"):
        print("up pressed")
    if tick.input.released("up"):
        print("up released")
    if tick.input.pressed("fire"):
        print("fire at {:.0f} {:.0f}".format(*tick.input.pointer))
    if tick.input.pressed("quit") or tick.time.raw_elapsed > 20:  # A lost key must not hang a test.
        tick.app.quit()


if __name__ == "__main__":
    app, scene = App(), Scene()
    app.input.bind("up", "key:w")
    app.input.bind("fire", "mouse:left")
    app.input.bind("quit", "key:escape")
    scene.add_system(report)
    app.push(scene)
    app.run()
