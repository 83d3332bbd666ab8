"""A listener at a real run, in which no enemy comes unasked."""

from components.ship import Ship


class Listener:
    def __init__(self, mission):
        self.mission, self.scene, self.world = mission, mission.scene, mission.scene.world
        for stage in "spawn", "draw", "sprites":
            self.scene.remove_system(stage)
        self.ship = int(self.world.gather(Ship).entities[0])
        self._last = None
        self.plays(2)

    def plays(self, frames=1):
        """What starts in these frames, and in the last if a command of the mission ran it."""
        heard = [] if self.mission.app.playlist is self._last else self._playing()
        for _ in range(frames):
            self.mission.frame()
            heard += self._playing()
        return heard

    def names(self, frames=1):
        return [play.sound.name for play in self.plays(frames)]

    def music(self):
        """The volume of each layer by name, and their pitch."""
        self.plays()
        loops = self.mission.app.playlist.loops.items()
        ((layers, loop),) = [each for each in loops if each[1].group == "music"]
        return dict(zip((each.name for each in layers), loop.volumes, strict=True)), loop.pitch

    def muffled(self):
        self.plays()
        return {name for name, group in self.mission.app.playlist.groups.items() if group.muffle}

    def _playing(self):
        self._last = self.mission.app.playlist
        return list(self._last.plays)
