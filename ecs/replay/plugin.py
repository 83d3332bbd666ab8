"""What the recorder and the verifier have in common."""

from ecs.app import Plugin, Scene


class ReplayPlugin(Plugin):
    """A scene is recorded or played back, and by one at a time."""

    def build(self, scene: Scene) -> None:
        if any(isinstance(plugin, ReplayPlugin) for plugin in scene.plugins):
            raise ValueError("this scene is already being recorded or played back")
