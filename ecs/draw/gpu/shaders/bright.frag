// Reduces the picture to `size` pixels, keeping only what is above the threshold.

uniform sampler2D picture;
uniform float threshold;
uniform vec2 size;

in vec2 place;
out vec4 color;

// Enough to meet every pixel at 720p, so that a thin line does not flicker as it moves.
const int TAPS = 8;

void main() {
    vec3 sum = vec3(0);
    for (int row = 0; row < TAPS; row++) {
        for (int column = 0; column < TAPS; column++) {
            vec2 offset = ((vec2(column, row) + 0.5) / float(TAPS) - 0.5) / size;
            sum += max(textureLod(picture, place + offset, 0.0).rgb - threshold, 0.0);
        }
    }
    color = vec4(sum / float(TAPS * TAPS), 1);
}
