from math import nan

import pytest

from ecs import Collider, Image, Position, Scene, Sprite, Velocity, detect_collisions, draw_sprites
from ecs.testing import Harness


@pytest.fixture(params=["1", "0"], ids=["numba", "numpy"])
def numba_or_not(request, monkeypatch):
    monkeypatch.setenv("HITSTOP_NUMBA", request.param)


@pytest.mark.parametrize(
    ("kind", "field", "bad", "said"),
    [
        (Sprite, "scale", -1, "Sprite.scale must be finite and at least 0, not -1"),
        (Sprite, "angle", nan, "Sprite.angle must be finite"),
        (Sprite, "opacity", nan, "Sprite.opacity must be finite"),
        (Sprite, "tint", -1, "Sprite.tint must be an int from"),
        (Sprite, "stretch", -1, "Sprite.stretch must be finite and at least 0"),
        (Sprite, "shift_y", nan, "Sprite.shift_y must be finite"),
        (Position, "x", nan, "Position.x is nan"),
        (Velocity, "y", nan, r"Velocity.y \* dt is nan"),
    ],
)
@pytest.mark.usefixtures("numba_or_not")
def test_a_bad_field_is_named_with_its_entity(kind, field, bad, said):
    scene = Scene()
    scene.add_systems(detect_collisions, draw_sprites)
    scene.world.spawn_batch(20, Position())  # so that no id is its row
    body = Position(), Velocity(), Collider(), Sprite(Image.circle(2))
    entity = scene.world.spawn_batch(5, *body)[3]
    setattr(scene.world.get(entity, kind), field, bad)
    with pytest.raises(ValueError, match=f"entity {entity}\\b.*{said}"):
        Harness(scene).frames()


@pytest.mark.parametrize(("field", "error"), [("image", IndexError), ("blend", ValueError)])
@pytest.mark.parametrize("bad", [-1, 99])
@pytest.mark.usefixtures("numba_or_not")
def test_a_bad_index_written_to_a_column_is_named_with_its_entity(field, error, bad):
    scene = Scene()
    scene.add_system(draw_sprites)
    scene.world.spawn_batch(20, Position())
    entity = scene.world.spawn_batch(5, Position(), Sprite(Image.circle(2)))[3]
    for batch in scene.world.batches(Sprite):
        getattr(batch[Sprite], field)[3] = bad
    with pytest.raises(error, match=f"^entity {entity}: Sprite.{field} must be .* not {bad}"):
        Harness(scene).frames()
