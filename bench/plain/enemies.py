"""How enemies chase, lunge, shoot and die."""

from math import atan2, cos, hypot, sin

import esper

from bench.plain.components import (
    APPROACH,
    LUNGE,
    RECOVER,
    WIND_UP,
    Bullet,
    Charger,
    Enemy,
    EnemyShot,
    Lifetime,
    Position,
    Shooter,
    Sprite,
    Velocity,
)
from bench.plain.shared import Rule, count_down, enemies, launch
from ecs.time.totals import EPSILON

_FAINTEST = 0.01
_INSTANT = 1e-9


class NoticeShip(Rule):
    """Lists the enemies that steer and jostle in this step."""

    def process(self, dt: float) -> None:
        state, ship = self.state, self.ship(Position)
        if (state.steps - 1) % state.thinking.every:
            state.awake = [row for row in enemies() if not row[1][7].far]
            return
        x, y, near = ship.x, ship.y, state.thinking.near
        state.awake = enemies()
        for _, (position, _, _, _, _, _, _, enemy) in state.awake:
            enemy.far = hypot(position.x - x, position.y - y) > near


class ChaseShip(Rule):
    def process(self, dt: float) -> None:
        ship, far_dt = self.ship(Position), dt * self.state.thinking.every
        for _, (position, velocity, _, _, chase, _, _, enemy) in self.state.awake:
            dx, dy = ship.x - position.x, ship.y - position.y
            distance = hypot(dx, dy)
            pace = chase.speed / distance if distance > chase.keep else 0.0
            ease = min(chase.agility * (far_dt if enemy.far else dt), 1.0)
            velocity.x += (dx * pace - velocity.x) * ease
            velocity.y += (dy * pace - velocity.y) * ease


class Charge(Rule):
    def process(self, dt: float) -> None:
        ship, chargers = self.ship(Position), esper.get_components(Charger, Enemy, Position)
        for entity, (charger, enemy, position) in chargers:
            if charger.state == APPROACH:
                dx, dy = ship.x - position.x, ship.y - position.y
                if hypot(dx, dy) > charger.reach:
                    continue
                charger.state, charger.aim = WIND_UP, atan2(dy, dx)
                charger.left += charger.wind_up
            else:
                haste = enemy.haste if charger.state == RECOVER else 1.0
                charger.left = count_down(charger.left, dt * haste)
                if charger.left <= 0:
                    if charger.state == RECOVER:
                        charger.state = APPROACH
                        continue
                    charger.state += 1
                    lunging = charger.state == LUNGE
                    charger.left += charger.lunge_time if lunging else charger.recovery
            speed = charger.lunge_speed * enemy.pace if charger.state == LUNGE else 0.0
            velocity = esper.component_for_entity(entity, Velocity)
            velocity.x, velocity.y = cos(charger.aim) * speed, sin(charger.aim) * speed
            esper.component_for_entity(entity, Sprite).angle = charger.aim


class Shoot(Rule):
    def process(self, dt: float) -> None:
        ship = self.ship(Position)
        for _, (shooter, enemy, position) in esper.get_components(Shooter, Enemy, Position):
            dx, dy = ship.x - position.x, ship.y - position.y
            if hypot(dx, dy) <= shooter.reach and enemy.haste:
                shooter.cooldown -= dt * enemy.haste
                if shooter.cooldown <= EPSILON:
                    shooter.cooldown = max(shooter.cooldown + shooter.period, 0.0)
                    aim, speed = atan2(dy, dx), shooter.bullet_speed
                    harm = Bullet(*shooter.bullet[Bullet])
                    harm.damage *= enemy.might
                    launch(shooter.bullet, position.x, position.y, aim, speed, harm)


class FaceShip(Rule):
    def process(self, dt: float) -> None:
        ship = self.ship(Position)
        for _, (_, position, sprite) in esper.get_components(Shooter, Position, Sprite):
            sprite.angle = atan2(ship.y - position.y, ship.x - position.x)


class RampShots(esper.Processor):
    def process(self, dt: float) -> None:
        get = esper.component_for_entity
        for entity, shot in esper.get_component(EnemyShot):
            shot.age += dt
            grown = min((shot.age + _INSTANT) / (shot.ramp + _INSTANT), 1.0)
            fresh = min(get(entity, Lifetime).left / (shot.fizzle + _INSTANT), 1.0)
            vigour = max(shot.least + (1 - shot.least) * min(grown, fresh), _FAINTEST)
            change, shot.vigour = vigour / max(shot.vigour, _FAINTEST), vigour
            velocity, sprite = get(entity, Velocity), get(entity, Sprite)
            velocity.x *= change
            velocity.y *= change
            sprite.scale *= change
            sprite.opacity = fresh
            if fresh < 1:
                get(entity, Bullet).damage = 0.0


class DestroyEnemies(Rule):
    def process(self, dt: float) -> None:
        killed = self.state.killed = []
        for entity, (position, _, _, _, _, _, health, enemy) in enemies():
            if health.hull <= 0:
                killed.append((position, enemy.xp))
                esper.delete_entity(entity)
        self.state.kills += len(killed)
