"""The order in which a flush moves rows, which decides the row order."""

from itertools import permutations

from ecs import Component, Position, World


class Ally(Component):
    pass


class Boss(Component):
    pass


def test_rows_from_several_tables_arrive_in_one_order_whichever_table_came_first():
    def order(tags):
        world = World()
        for tag in tags:
            world.despawn(world.spawn(Position(), tag()))
        ally, boss = world.spawn(Position(1, 0), Ally()), world.spawn(Position(2, 0), Boss())
        world.remove(boss, Boss)
        world.remove(ally, Ally)
        return world.gather(Position)[Position].x.tolist()

    assert [order(tags) for tags in permutations([Ally, Boss])] == [[1, 2], [1, 2]]
