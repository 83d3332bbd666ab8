"""The parts of Tiled's JSON format that are read. `xml_format` gives XML the same shape."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

Number = Annotated[float, Meta(ge=-1e9, le=1e9)]  # so never NaN
Length = Annotated[float, Meta(ge=0, le=1e9)]
Count = Annotated[int, Meta(ge=0, lt=2**31)]
Place = Annotated[int, Meta(gt=-(2**31), lt=2**31)]
Side = Annotated[int, Meta(ge=1, le=2**15)]


class Property(Struct):
    name: str = ""
    type: str = "string"
    value: Any = ""


class Part(Struct, kw_only=True):
    """Only Tiled 1.9 saves the class of an object or a tile as `class`. The rest say `type`."""

    name: str = ""
    type: str = ""
    class_: str = field(default="", name="class")
    properties: list[Property] = []


class Point(Struct):
    x: Number = 0
    y: Number = 0


class Text(Struct):
    text: str = ""


class Object(Part):
    id: Count = 0
    template: str = ""
    gid: Annotated[int, Meta(ge=0, lt=2**32)] = 0
    x: Number = 0
    y: Number = 0
    width: Length | None = None
    height: Length | None = None
    rotation: Number = 0
    visible: bool = True
    point: bool = False
    ellipse: bool = False
    polygon: list[Point] = []
    polyline: list[Point] = []
    text: Text | None = None


class Chunk(Struct):
    x: Place
    y: Place
    width: Count
    height: Count
    data: list[Any] | str


class Layer(Part):
    id: Count = 0
    visible: bool = True
    opacity: Number = 1
    tintcolor: str = "#ffffff"
    offsetx: Number = 0
    offsety: Number = 0
    parallaxx: Number = 1
    parallaxy: Number = 1
    x: Place = 0
    y: Place = 0
    # A tile layer's
    width: Count = 0
    height: Count = 0
    encoding: Literal["csv", "base64"] = "csv"
    compression: str = ""
    data: list[Any] | str | None = None
    chunks: list[Chunk] = []
    # An image layer's
    image: str = ""
    transparentcolor: str = ""
    repeatx: bool = False
    repeaty: bool = False
    # An object layer's. They stay dicts until they are laid over their templates.
    objects: list[dict[str, Any]] = []
    draworder: str = "topdown"
    # A group's
    layers: list["Layer"] = []


class Frame(Struct):
    tileid: Count
    duration: Count


class Tile(Part):
    id: Count
    image: str = ""
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0
    animation: list[Frame] = []
    objectgroup: Layer | None = None


class Tileset(Part):
    firstgid: Annotated[int, Meta(ge=1)] = 1
    source: str = ""
    image: str = ""
    transparentcolor: str = ""
    tilewidth: Count = 0
    tileheight: Count = 0
    margin: Count = 0
    spacing: Count = 0
    tileoffset: Point = field(default_factory=Point)
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tiles: list[Tile] = []


class Template(Struct):
    object: dict[str, Any]
    tileset: Tileset | None = None


class Map(Part):
    orientation: str
    width: Count
    height: Count
    tilewidth: Side
    tileheight: Side
    layers: list[Layer]
    infinite: bool = False
    renderorder: Literal["right-down", "right-up", "left-down", "left-up"] = "right-down"
    backgroundcolor: str = ""
    parallaxoriginx: Number = 0
    parallaxoriginy: Number = 0
    tilesets: list[Tileset] = []
