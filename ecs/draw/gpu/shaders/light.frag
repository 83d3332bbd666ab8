// Adds up the lights. The front of each one's entry is its x, y and radius, and the back its colour.

uniform int first, count;
uniform vec3 ambient;
uniform vec2 size;

in vec2 place;
out vec4 color;

void main() {
    vec3 sum = ambient;
    for (int number = first; number < first + count; number++) {
        vec3 disc = front(number).xyz;
        vec2 away = (place * size - disc.xy) / disc.z;
        sum += back(number).rgb * exp(-3.0 * dot(away, away));
    }
    color = vec4(sum, 1);
}
