"""Shoot the falling rocks. The arrows move, and the space bar fires."""

import random
from dataclasses import dataclass

import esper
import pygame
from ecs import EsperGame

WIDTH, HEIGHT = 480, 640


@dataclass
class Body:
    position: pygame.Vector2
    velocity: pygame.Vector2
    radius: int


@dataclass
class Look:
    image: pygame.Surface


@dataclass
class Score:
    points: int = 0


class Rock:
    pass


class Shot:
    pass


def spawn(position, velocity, radius, color, *components):
    image = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    pygame.draw.circle(image, color, (radius, radius), radius)
    body = Body(pygame.Vector2(position), pygame.Vector2(velocity), radius)
    return esper.create_entity(body, Look(image), *components)


def touch(a, b):
    return a.position.distance_to(b.position) < a.radius + b.radius


class Steer(esper.Processor):
    def __init__(self, ship):
        self.ship = ship

    def process(self, dt):
        keys, body = pygame.key.get_pressed(), esper.component_for_entity(self.ship, Body)
        body.velocity.x = 300 * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
        body.position.x = pygame.math.clamp(body.position.x, 0, WIDTH)


class Rain(esper.Processor):
    def __init__(self):
        self.wait, self.x, self.dice = 0.0, WIDTH / 2, random.Random(7)

    def process(self, dt):
        self.wait -= dt
        if self.wait <= 0:
            spawn((self.x, -24), (0, 280), 24, "tan", Rock())
            self.wait, self.x = 0.6, self.dice.uniform(24, WIDTH - 24)


class Move(esper.Processor):
    def process(self, dt):
        for entity, body in esper.get_component(Body):
            body.position += body.velocity * dt
            if not -50 < body.position.y < HEIGHT + 50:
                esper.delete_entity(entity)


class Collide(esper.Processor):
    def __init__(self, ship):
        self.ship = ship

    def process(self, dt):
        for rock, (body, _) in esper.get_components(Body, Rock):
            if touch(body, esper.component_for_entity(self.ship, Body)):
                esper.delete_entity(rock)
                esper.dispatch_event(CRASH)
            for shot, (other, _) in esper.get_components(Body, Shot):
                if touch(body, other):
                    esper.delete_entity(rock)
                    esper.delete_entity(shot)
                    esper.dispatch_event(HIT)


class Draw(esper.Processor):
    def __init__(self, screen):
        self.screen, self.font = screen, pygame.font.Font(None, 40)

    def process(self, dt):
        self.screen.fill("gray10")
        for _, (body, look) in esper.get_components(Body, Look):
            self.screen.blit(look.image, look.image.get_rect(center=body.position))
        for _, score in esper.get_component(Score):
            self.screen.blit(self.font.render(str(score.points), True, "white"), (16, 12))
        pygame.display.flip()


HIT, CRASH = "hit", "crash"  # the names of events
game = EsperGame(every_frame=[Draw], step=1 / 240)


def on_hit():
    game.time.freeze_for(0.1)
    for _, score in esper.get_component(Score):
        score.points += 1


def on_crash():
    game.time.scale_by(0.25, duration=1.5)
    for _, score in esper.get_component(Score):
        score.points = 0


def main():
    pygame.init()
    screen, clock = pygame.display.set_mode((WIDTH, HEIGHT)), pygame.time.Clock()
    ship = spawn((WIDTH / 2, HEIGHT - 60), (0, 0), 16, "skyblue", Score())
    for processor in Steer(ship), Rain(), Move(), Collide(ship), Draw(screen):
        esper.add_processor(processor)
    esper.set_handler(HIT, on_hit)
    esper.set_handler(CRASH, on_crash)

    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
                spawn(esper.component_for_entity(ship, Body).position, (0, -600), 5, "gold", Shot())
        dt = clock.tick(60) / 1000
        game.frame(dt)


if __name__ == "__main__":
    main()
