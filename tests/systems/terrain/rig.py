"""The game's own terrain, with only the systems that a test asks for."""

import cmath

import numpy as np
from msgspec import structs

from components.chunks import Chunk, TerrainRules
from components.rocks import OutlineDef, Rock
from components.run_definition import Knobs, RunDefinition
from components.ship import Controls, Ship
from components.terrain import Hub, Prop, Puddle, Site, Spoke, Trap
from ecs import App, Clock, Position, Prefab, Velocity, system, teleport
from hitstop.game import new_run
from systems.run.sectors import start_sector

STREAMING = ("stream_chunks", "chart_rocks")
FLYING = ("fly_ship", "note_departures", "move", "block_hulls")
WALL = OutlineDef(name="wall", corners=((2, 90), (-2, 90), (-2, -90), (2, -90)))
BLOCK = OutlineDef(name="block", corners=((30, 70), (-30, 70), (-30, -70), (30, -70)))


class Voyage:
    """With no `only`, it has every system but the spawner and the player's controls."""

    def __init__(self, content, *only, seed=1, terrain=0, sector=1, hears=(), **options):
        weapons = options.pop("weapons", ())
        planet, knobs = options.pop("planet", None), Knobs(terrain=terrain)
        definition = RunDefinition(
            seed=seed, planet=planet, weapons=weapons, knobs=knobs, chests=()
        )
        self.app, self.scene = App(), new_run(content, definition, **{"picture": False} | options)
        self.world = self.scene.world
        for name in (
            set(self.scene.systems) - set(only) if only else ("spawn_enemies", "read_controls")
        ):
            self.scene.remove_system(name)
        (self.ship,) = self.world.gather(Ship).entities.tolist()
        self.heard = {kind: [] for kind in hears}

        @system(clock=Clock.RAW)
        def listen(tick):
            for kind, events in self.heard.items():
                events += tick.read(kind)

        self.scene.add_system(listen)
        if sector > 1:
            start_sector(self.scene, sector)
        self.app.push(self.scene)

    def frames(self, count=1):
        for _ in range(count):
            self.app.frame(1 / 60)

    def tune(self, kind, **values):
        self.world.add_resource(structs.replace(self.world.resource(kind), **values))

    def get(self, kind):
        return self.world.get(self.ship, kind)

    def place(self, entity=None):
        at = self.world.get(entity or self.ship, Position)
        return complex(at.x, at.y)

    def speed(self):
        return abs(complex(self.get(Velocity).x, self.get(Velocity).y))

    def steer(self, course):
        self.world.write([self.ship], Controls, x=course.real, y=course.imag)

    def visit(self, place):
        teleport(self.world, self.ship, place.real, place.imag)
        self.frames(self.world.resource(TerrainRules).every)

    def spawn(self, name, place, *parts):
        prefab = self.world.catalog(Prefab)[name]
        return prefab.spawn(self.world, Position(place.real, place.imag), *parts)

    def rock(self, outline, place, angle=0.0):
        return self.world.spawn(Position(place.real, place.imag), Rock(outline, angle))

    def places(self, kind):
        at = self.world.gather(kind, Position)[Position]
        return at.x + 1j * at.y

    def chunks(self):
        """All that each loaded chunk holds, as text."""
        world, kinds = self.world, (Position, Rock, Hub, Spoke, Site, Puddle, Trap, Prop)
        return {
            (chunk.column, chunk.row): [
                repr([world.try_get(child, kind) for kind in kinds])
                for child in world.children(entity)
            ]
            for entity, (chunk,) in world.each(Chunk)
        }

    def in_rocks(self, points):
        """Worked out from the outlines alone: inside is on the same side of every edge."""
        points, inside = np.atleast_1d(points), False
        for _, (rock, at) in self.world.each(Rock, Position):
            corners = complex(at.x, at.y) + rock.outline.points * cmath.rect(1, rock.angle)
            sides = ((points[:, None] - corners) / (np.roll(corners, 1) - corners)).imag
            inside = inside | (sides > 0).all(axis=1) | (sides < 0).all(axis=1)
        return inside
