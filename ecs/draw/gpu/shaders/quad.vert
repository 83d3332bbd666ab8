// Places the four corners of one instance. `stream.Quads` says what the inputs are.

uniform vec2 size;
uniform float magnify;

in float in_x, in_y, in_angle, in_width, in_height, in_color, in_opacity, in_kind, in_entry;

flat out vec2 centre, facing, extent, mirror;
flat out vec4 paint, detail;
flat out int kind, entry;

const float TAU = 6.28318530718;

void main() {
    kind = int(in_kind);
    entry = int(in_entry);
    detail = kind == POLYGON || kind == EDGE ? back(entry) : front(entry);
    int rgb = int(in_color);
    paint = vec4(vec3(ivec3(rgb >> 16, rgb >> 8, rgb) & 255) / 255.0, in_opacity);
    // A GPU's sine is true only near 0.
    float angle = in_angle - TAU * round(in_angle / TAU);
    facing = angle == 0.0 ? vec2(1, 0) : vec2(cos(angle), sin(angle));
    centre = vec2(in_x, in_y);
    extent = abs(vec2(in_width, in_height));
    mirror = vec2(in_width < 0.0 ? -1 : 1, in_height < 0.0 ? -1 : 1);
    if (kind < BOX && (kind & FITTED) != 0) {
        facing = round(facing);
    } else if (kind < BOX) {
        centre *= magnify;
        extent = detail.zw * back(entry).x * extent.x * magnify * vec2(extent.y, 1.0 / extent.y);
        extent = max(extent, 1.0);
    }

    // Half a pixel more on each side leaves room for a smooth edge.
    vec2 corner = (vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5) * (extent + 1.0);
    vec2 pixel = centre + corner.x * facing + corner.y * vec2(-facing.y, facing.x);
    gl_Position = vec4(pixel / size * 2.0 - 1.0, 0, 1);
}
