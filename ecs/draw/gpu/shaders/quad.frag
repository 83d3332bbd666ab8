// Colours every kind of quad. The picture becomes `added + picture * kept`, which covers, adds
// or multiplies with no change of state, so that all kinds can share a draw call.

uniform vec2 size;
uniform sampler2D atlas, light, halo;

flat in vec2 centre, facing, extent, mirror;
flat in vec4 paint, detail;
flat in int kind, entry;

layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 kept;

const float MOST_TAPS = 8.0;

// How much of a pixel lies inside an edge that is `gap` away from its middle, outward.
float inside(float gap) {
    return clamp(0.5 - gap, 0.0, 1.0);
}

float inside_quad(vec2 at) {
    vec2 gap = abs(at) - extent / 2.0;
    return inside(gap.x) * inside(gap.y);
}

// The mean of the texels under a pixel. Mipmaps would mix an image with its neighbours.
vec4 sprite(vec2 at) {
    vec2 texels = detail.zw / extent;
    vec2 taps = clamp(ceil(texels - 0.01), 1.0, MOST_TAPS);
    vec2 stride = max(texels - 1.0, 0.0) / max(taps - 1.0, 1.0);
    vec2 first = detail.zw / 2.0 + at * texels - stride * (taps - 1.0) / 2.0;
    vec2 side = vec2(textureSize(atlas, 0));
    vec4 sum = vec4(0);
    for (float row = 0.0; row < taps.y; row++) {
        for (float column = 0.0; column < taps.x; column++) {
            vec2 texel = clamp(first + vec2(column, row) * stride, vec2(0.5), detail.zw - 0.5);
            sum += textureLod(atlas, (detail.xy + texel) / side, 0.0);
        }
    }
    return sum / (taps.x * taps.y) * inside_quad(at);
}

// The texel under the middle of a pixel. On the line between two, it is the later one.
vec4 sharp_sprite(vec2 at) {
    vec2 texel = floor(((at + extent / 2.0) * detail.zw + 0.25) / extent);
    bool within = all(greaterThanEqual(texel, vec2(0))) && all(lessThan(texel, detail.zw));
    return within ? texelFetch(atlas, ivec2(detail.xy + texel), 0) : vec4(0);
}

float box(vec2 at, float radius, float outline) {
    vec2 beyond = abs(at) - extent / 2.0 + radius;
    float gap = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
    float whole = radius > 0.0 ? inside(gap) : inside_quad(at);
    return outline > 0.0 ? whole - inside(gap + outline) : whole;
}

// Filled by the even-odd rule. Of an outline, each pixel is left to the quad of its nearest
// edge, so that a translucent one is no darker where edges meet.
float polygon(vec2 pixel) {
    int first = int(detail.x), end = first + int(detail.y), nearest = first;
    float least = 1e30;
    bool within = false;
    for (int number = first; number < end; number++) {
        vec4 edge = front(number);
        vec2 along = edge.zw - edge.xy, to = pixel - edge.xy;
        vec2 away = to - along * clamp(dot(to, along) / max(dot(along, along), 1e-12), 0.0, 1.0);
        if (dot(away, away) < least) {
            least = dot(away, away);
            nearest = number;
        }
        bool level = (edge.y > pixel.y) != (edge.w > pixel.y);
        bool to_the_right = (along.x * to.y > along.y * to.x) == (along.y > 0.0);
        within = within != (level && to_the_right);
    }
    float gap = sqrt(least);
    if (kind == POLYGON) return inside(within ? -gap : gap);
    return nearest == entry ? inside(gap - detail.z / 2.0) : 0.0;
}

void main() {
    vec2 pixel = gl_FragCoord.xy, offset = pixel - centre;
    vec2 at = vec2(dot(offset, facing), dot(offset, vec2(-facing.y, facing.x)));
    added = vec4(0);
    kept = vec4(1);
    if (kind == LIGHT) {
        kept = textureLod(light, pixel / size, 0.0);
    } else if (kind == BLOOM) {
        added = textureLod(halo, pixel / size, 0.0);
    } else if (kind == VIGNETTE) {
        vec2 outward = at / extent * 2.0;
        float depth = dot(outward, outward) / 2.0;
        kept.rgb = detail.rgb * mix(vec3(1), paint.rgb, depth * sqrt(depth));
    } else {
        vec4 ink;
        if (kind < BOX) ink = (kind & SHARP) != 0 ? sharp_sprite(at * mirror) : sprite(at * mirror);
        else if (kind <= ADDED_BOX) ink = vec4(box(at, detail.x, detail.y));
        else ink = vec4(polygon(pixel));
        added = ink * vec4(paint.rgb, 1) * paint.a;
        if (kind > ADDED_BOX || (kind & ADDED) == 0) kept -= added.a;
    }
}
