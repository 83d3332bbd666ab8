// Blurs what is bright.

uniform sampler2D bright;
uniform float strength;

in vec2 place;
out vec4 color;

const int RADIUS = 2;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(bright, 0));
    vec3 sum = vec3(0);
    for (int row = -RADIUS; row <= RADIUS; row++) {
        for (int column = -RADIUS; column <= RADIUS; column++) {
            sum += textureLod(bright, place + vec2(column, row) * texel, 0.0).rgb;
        }
    }
    color = vec4(sum * strength / float((2 * RADIUS + 1) * (2 * RADIUS + 1)), 1);
}
