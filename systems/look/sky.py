"""Stars and nebulae, in layers that slide past at different speeds."""

import numpy as np

from components.look import Palette, Sky, SkyLook
from ecs import Blend, Clock, Phase, Tick, system
from systems.look import layers


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_sky(tick: Tick) -> None:
    """Each layer is a square that repeats for ever."""
    world, canvas, camera = tick.world, tick.canvas, tick.camera
    look, sky = world.resource(SkyLook), world.resource(Sky)
    if [layer.count for layer in look.layers] != [rows.shape[1] for rows in sky.layers]:
        sky.layers = [tick.random("sky").random((3, layer.count)) for layer in look.layers]
    canvas.background = world.resource(Palette).space
    for layer, (across, down, dimness) in zip(look.layers, sky.layers, strict=True):
        span, slide = layer.span, layer.depth * camera.zoom
        canvas.sprites(
            (layer.image,),
            0,
            camera.x + ((across * span - camera.x * slide) % span - span / 2) / camera.zoom,
            camera.y + ((down * span - camera.y * slide) % span - span / 2) / camera.zoom,
            scale=layer.scale / camera.zoom,
            tint=np.resize(layer.colors, layer.count),
            opacity=layer.opacity * (1 - layer.variety * dimness),
            layer=layers.SKY,
            blend=Blend.ADD,
        )
