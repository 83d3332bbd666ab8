// The stream's table. Each entry is eight floats: two texels.

uniform sampler2D table;

vec4 front(int entry) {
    return texelFetch(table, ivec2(entry % TABLE_WIDTH * 2, entry / TABLE_WIDTH), 0);
}

vec4 back(int entry) {
    return texelFetch(table, ivec2(entry % TABLE_WIDTH * 2 + 1, entry / TABLE_WIDTH), 0);
}
