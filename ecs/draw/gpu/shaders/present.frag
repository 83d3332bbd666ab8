// Shows the picture. Its top row comes first, and a target's bottom row does.

uniform sampler2D picture;
uniform bool inverted;

in vec2 place;
out vec4 color;

void main() {
    vec3 rgb = textureLod(picture, vec2(place.x, 1.0 - place.y), 0.0).rgb;
    color = vec4(inverted ? 1.0 - rgb : rgb, 1);
}
