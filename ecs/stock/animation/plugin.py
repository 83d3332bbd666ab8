"""Adds animation to a scene."""

import numpy as np

from ecs._util.arrays import Ids
from ecs.app import Plugin, Scene
from ecs.stock.animation.animation import Animation
from ecs.stock.animation.clip import Clip, sheet_of
from ecs.stock.animation.playing import animate, show_animations
from ecs.stock.animation.timeline import timeline_of
from ecs.stock.sprite import give_sprites
from ecs.stock.transform import LocalTransform, place
from ecs.stock.watching import prepare_each
from ecs.world import World
from ecs.world.position import Position

_AFTER_TRIGGERS, _BEFORE_DRAWING = -1040, 1000


class AnimationPlugin(Plugin):
    """Plays each `Animation`, and gives its entity a `Sprite` if it has none."""

    def build(self, scene: Scene) -> None:
        scene.add_system(animate, priority=_AFTER_TRIGGERS)
        scene.add_system(show_animations, priority=_BEFORE_DRAWING)
        prepare_each(scene.world, Animation, _prepare)


def _prepare(world: World, ids: Ids) -> None:
    """The whole sheet joins the catalogs, where the renderer preloads it and a load finds it."""
    clips = world.catalog(Clip)
    in_use = (clips.items[index] for index in np.unique(world.read(ids, Animation).clip).tolist())
    for sheet in dict.fromkeys(map(sheet_of, filter(None, in_use))):
        for clip in sheet.clips.values():
            clips.index(clip)
    timeline_of(world)  # which adds their frames
    give_sprites(world, ids)
    if world.count(LocalTransform):  # whose new sprites must face as their parents do
        place(world, ids[world.has_batch(ids, LocalTransform) & world.has_batch(ids, Position)])
