from contextlib import closing

import pytest

from ecs.draw.gpu import GpuRenderer
from tests.virtual_display import mesa_context, rgb


@pytest.fixture(scope="module")
def context():
    with mesa_context() as context:
        yield context


@pytest.fixture(scope="module")
def renderer(context):
    with closing(GpuRenderer(context)) as renderer:
        yield renderer


@pytest.fixture
def drawn(context, renderer):
    """The GPU's picture of a canvas, made with no complaint from OpenGL."""

    def draw(canvas, size=None, by=renderer):
        picture = rgb(by.picture(canvas, size))
        assert context.error == "GL_NO_ERROR"
        return picture

    return draw
