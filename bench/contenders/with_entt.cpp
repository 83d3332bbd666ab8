// EnTT's side of the workloads. REAL is float or double.

#include <cstddef>
#include <entt/entity/registry.hpp>

struct Place { REAL x, y; };
struct Speed { REAL x, y; };
struct Heat { REAL degrees; };
struct Tag {};

using World = entt::registry;
using Id = entt::entity;

// A group that owns both keeps them packed in one order, which is EnTT's fastest pass.
static auto moving(World *world) { return world->group<Place, Speed>(); }

extern "C" {

World *create() {
    auto *world = new World;
    moving(world);
    return world;
}

void destroy(World *world) { delete world; }

void spawn(World *world, Id *ids, size_t count, const Place *places, const Speed *speeds) {
    world->create(ids, ids + count);
    world->insert<Place>(ids, ids + count, places);
    world->insert<Speed>(ids, ids + count, speeds);
}

void despawn(World *world, const Id *ids, size_t count) { world->destroy(ids, ids + count); }

void move(World *world, double seconds) {
    moving(world).each([dt = REAL(seconds)](Place &place, const Speed &speed) {
        place.x += speed.x * dt;
        place.y += speed.y * dt;
    });
}

void nudge(World *world, const Id *ids, size_t count) {
    for (size_t at = 0; at < count; at++) world->get<Place>(ids[at]).x += 1;
}

void add_heat(World *world, const Id *ids, size_t count) {
    world->insert<Heat>(ids, ids + count, Heat{1});
}

void remove_heat(World *world, const Id *ids, size_t count) {
    world->remove<Heat>(ids, ids + count);
}

void spawn_archetype(World *world, unsigned number, size_t count) {
    for (size_t at = 0; at < count; at++) {
        const Id id = world->create();
        world->emplace<Heat>(id, REAL(number));
        world->storage<Tag>(number).emplace(id);
    }
}

void warm(World *world) {
    for (Heat &heat : world->storage<Heat>()) heat.degrees += 1;
}

// These two fill `out` unless it is null, and return how many numbers there are.

size_t movers(World *world, REAL *out) {
    if (out)
        for (auto [id, place, speed] : moving(world).each())
            for (REAL number : {place.x, place.y, speed.x, speed.y}) *out++ = number;
    return 4 * moving(world).size();
}

size_t heats(World *world, REAL *out) {
    if (out)
        for (const Heat &heat : world->storage<Heat>()) *out++ = heat.degrees;
    return world->storage<Heat>().size();
}
}
