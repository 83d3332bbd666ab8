// Adds up the lights. Each has a row of x, y and radius in the table, then one of its colour.

uniform sampler2D table;
uniform int first, count;
uniform vec3 ambient;
uniform vec2 size;

in vec2 place;
out vec4 color;

vec3 row(int number) {
    return texelFetch(table, ivec2(number % TABLE_WIDTH, number / TABLE_WIDTH), 0).xyz;
}

void main() {
    vec3 sum = ambient;
    for (int number = first; number < first + 2 * count; number += 2) {
        vec3 disc = row(number);
        vec2 away = (place * size - disc.xy) / disc.z;
        sum += row(number + 1) * exp(-3.0 * dot(away, away));
    }
    color = vec4(sum, 1);
}
