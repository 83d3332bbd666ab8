"""The `Trigger` component."""

from ecs._util.stored_names import stored_as
from ecs.world import Component, NonNegative


@stored_as("ecs.stock.triggers.Trigger")
class Trigger(Component):
    """An area around the entity's `Position` that reports the bodies and colliders that enter it.

    It is a box of `w` by `h`, or a circle of this `radius`. With both, it is the box grown by the
    radius. It sees those whose `layer` shares a bit with `hits`, which by default is all.

    Example:
        ```python
        from ecs import (
            Clock, Collider, Component, Position, Scene, Trigger, TriggerEntered, TriggerPlugin,
            system,
        )
        from ecs.testing import Harness

        class Coin(Component):
            pass

        class Player(Component):
            pass

        @system(clock=Clock.SIM)
        def collect(tick):
            for entered in tick.read(TriggerEntered):
                for coin, player in entered.pairs(tick.world, Coin, Player):
                    tick.world.despawn(coin)

        scene = Scene()
        scene.add_plugin(TriggerPlugin())
        scene.add_system(collect)
        scene.world.spawn(Coin(), Position(10, 0), Trigger(radius=4))
        scene.world.spawn(Player(), Position(0, 0), Collider(8))
        Harness(scene).frames(2)
        assert scene.world.count(Coin) == 0
        ```
    """

    w: NonNegative = 0.0
    h: NonNegative = 0.0
    radius: NonNegative = 0.0
    hits: int = -1
