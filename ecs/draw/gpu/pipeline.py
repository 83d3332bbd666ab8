"""The programs and textures that turn a packed stream into a picture."""

from collections import deque
from importlib.resources import files
from typing import cast

import moderngl

from ecs._util.colors import channels
from ecs.draw.gpu.stream import ENTRY, TABLE_WIDTH, Kind, LightMap, Quads, Run, Stream
from ecs.draw.items import Bloom

_SOFT_WIDTH = 160  # soft light needs few pixels: this many across, whatever the picture's size
_BUFFERS = 4  # a driver may be three frames behind, and writing to a buffer in use would wait
_SRC1_COLOR = 0x88F9  # OpenGL's name for a shader's second output, which moderngl lacks
# The texture unit of each sampler, in whichever shader.
_UNITS = {"atlas": 0, "table": 1, "picture": 2, "light": 3, "bright": 4, "halo": 5}
_PASSES = "light", "bright", "halo", "present"


class Pipeline:
    """Draws on a picture of its own, whose top row comes first, and then shows that on a target."""

    def __init__(self, context: moderngl.Context) -> None:
        self.draw_calls = self.uploads = 0
        self._context = context
        self._quads = self._vertex_array("quad.vert", "quad.frag")
        self._passes = {name: self._vertex_array("pass.vert", f"{name}.frag") for name in _PASSES}
        self._locations = [
            cast(moderngl.Attribute, self._quads.program[f"in_{field}"]).location
            for field in Quads._fields
        ]
        self._buffers = deque(context.buffer(reserve=4, dynamic=True) for _ in range(_BUFFERS))
        self._textures = {"table": self._table(1)}
        self._framebuffers: dict[str, moderngl.Framebuffer] = {}
        self._background: int | None = None  # until the picture has been cleared to it
        self._magnify = 1.0

    def begin(self, size: tuple[int, int], magnify: float, background: int) -> None:
        """Start a picture of `size` pixels."""
        if "picture" not in self._framebuffers or self._framebuffers["picture"].size != size:
            share = _SOFT_WIDTH / max(size)
            for name in ("light", "bright", "halo"):
                self.framebuffer(
                    name, (max(round(size[0] * share), 2), max(round(size[1] * share), 2))
                )
            self.framebuffer("picture", size)
        self.draw_calls = self.uploads = 0
        self._background, self._magnify = background, magnify

    def framebuffer(self, name: str, size: tuple[int, int]) -> moderngl.Framebuffer:
        """A texture to draw on, kept under this name until it is wanted at another size."""
        old = self._framebuffers.get(name)
        if old is None or old.size != size:
            texture = self._context.texture(size, 4)
            texture.repeat_x = texture.repeat_y = False
            self._framebuffers[name] = self._context.framebuffer(texture)
            self._framebuffers[
                name
            ].use()  # moderngl keeps going back to the last used, even if freed
            if old is not None:
                old.release()
                self._textures[name].release()
            self._textures[name] = texture
        return self._framebuffers[name]

    def upload(self, stream: Stream) -> None:
        """Send the whole stream in one write."""
        packed = stream.pack()
        self._buffers.rotate()
        if packed.nbytes > self._buffers[0].size:
            self._buffers[0].orphan(2 * packed.nbytes)
        self._buffers[0].write(packed)
        self.uploads += 1

    def draw(self, stream: Stream, atlas: moderngl.Texture) -> None:
        """Draw the stream that was last uploaded."""
        if self._background is not None:
            self._framebuffers["picture"].clear(*_rgb_floats(self._background), 1.0)
            self._background = None
        _set(self._quads, size=self._framebuffers["picture"].size, magnify=self._magnify)
        self._copy_table(stream.table_lines)
        self._bind(self._textures | {"atlas": atlas})
        for step in stream.steps():
            match step:
                case Run(first, length):
                    self._draw_run(stream.offsets(first), length)
                case LightMap(ambient, first, length):
                    self._fill(
                        "light", ambient=_rgb_floats(ambient), first=first, count=length,
                        size=self._framebuffers["picture"].size,
                    )  # fmt: skip
                case Bloom(strength, threshold):
                    self._fill(
                        "bright", threshold=threshold, size=self._framebuffers["bright"].size
                    )
                    self._fill("halo", strength=strength)

    def present(self, target: moderngl.Framebuffer, *, inverted: bool) -> None:
        """Show the picture in the target's viewport."""
        self._bind(self._textures)
        self._run_pass("present", target, inverted=inverted)

    def release(self) -> None:
        if self._context.screen is not None:
            self._context.screen.use()
        for each in (self._quads, *self._passes.values()):
            program = each.program
            each.release()
            program.release()
        for framebuffer in self._framebuffers.values():
            framebuffer.release()
        for texture in self._textures.values():
            texture.release()
        for buffer in self._buffers:
            buffer.release()

    def _copy_table(self, lines: int) -> None:
        """Within the GPU: a shader can read a texture at random, but not a buffer."""
        if lines > self._textures["table"].height:
            self._textures["table"].release()
            self._textures["table"] = self._table(lines)
        if lines:
            table = self._textures["table"]
            table.write(self._buffers[0], viewport=(0, 0, table.width, lines))

    def _draw_run(self, offsets: list[int], length: int) -> None:
        # OpenGL 3.3 cannot begin at an instance other than the first, so the attributes move.
        for location, offset in zip(self._locations, offsets, strict=True):
            self._quads.bind(location, "f", self._buffers[0], "1f", offset, stride=4, divisor=1)
        self._framebuffers["picture"].use()
        self._context.enable_only(moderngl.BLEND)
        self._context.blend_func = moderngl.ONE, _SRC1_COLOR
        self._quads.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=length)
        self.draw_calls += 1

    def _fill(self, framebuffer: str, **uniforms: object) -> None:
        self._run_pass(framebuffer, self._framebuffers[framebuffer], **uniforms)

    def _run_pass(self, name: str, target: moderngl.Framebuffer, **uniforms: object) -> None:
        _set(self._passes[name], **uniforms)
        target.use()
        self._context.enable_only(moderngl.NOTHING)
        self._passes[name].render(moderngl.TRIANGLES, vertices=3)
        self.draw_calls += 1

    def _table(self, lines: int) -> moderngl.Texture:
        return self._context.texture((TABLE_WIDTH * ENTRY // 4, lines), 4, dtype="f4")

    def _vertex_array(self, vertex: str, fragment: str) -> moderngl.VertexArray:
        program = self._context.program(_source(vertex), _source(fragment))
        array = self._context.vertex_array(program, [])
        _set(array, **{name: unit for name, unit in _UNITS.items() if name in set(program)})
        return array

    @staticmethod
    def _bind(textures: dict[str, moderngl.Texture]) -> None:
        for name in textures.keys() & _UNITS:
            textures[name].use(_UNITS[name])


def _source(name: str) -> str:
    """A shader, after the constants that it shares with Python, and the reading of the table."""
    constants = {kind.name: kind.value for kind in Kind} | {"TABLE_WIDTH": TABLE_WIDTH}
    defines = "".join(f"#define {each} {value}\n" for each, value in constants.items())
    folder = files("ecs.draw.gpu") / "shaders"
    table, code = ((folder / each).read_text(encoding="utf-8") for each in ("table.glsl", name))
    return f"#version 330 core\n{defines}{table}#line 1\n{code}"


def _set(array: moderngl.VertexArray, **uniforms: object) -> None:
    for name, value in uniforms.items():
        array.program[name] = value


def _rgb_floats(color: int) -> tuple[float, float, float]:
    red, green, blue = channels(color)
    return red / 255, green / 255, blue / 255
