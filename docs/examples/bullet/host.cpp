/* An engine with its own physics, memory and threads. sward's wind blows its Bullet ball along, and
 * the ball bends sward's grass. */
#include <btBulletDynamicsCommon.h>
#include <sward/sward.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <thread>

namespace {

constexpr float RADIUS = 0.5F, MASS = 2, STEP = 1.0F / 60;

struct Engine {
    size_t bytes = 0, loops = 0;

    static void *allocate(void *engine, size_t size) {
        static_cast<Engine *>(engine)->bytes += size;
        return std::malloc(size);
    }

    static void release(void *engine, void *block, size_t size) {
        static_cast<Engine *>(engine)->bytes -= size;
        std::free(block);
    }

    /* A real engine would hand these to its job system. */
    static void parallel_for(void *engine, uint32_t count, sward_task *task, void *data) {
        static_cast<Engine *>(engine)->loops++;
        std::atomic<uint32_t> next{0};
        auto work = [&] {
            for (uint32_t index = next++; index < count; index = next++)
                task(data, index);
        };
        std::thread helper(work);
        work();
        helper.join();
    }
};

sward_error error;

void must(sward_status status) {
    if (status != SWARD_OK) {
        std::fprintf(stderr, "%s\n", error.message);
        std::exit(1);
    }
}

sward_world *make_meadow(Engine &engine) {
    sward_host_desc host = sward_host_defaults();
    host.allocator = {Engine::allocate, Engine::release, &engine};
    host.parallel_for = Engine::parallel_for;
    host.parallel_context = &engine;
    sward_world_desc desc = sward_world_defaults();
    sward_wind_desc wind = sward_wind_defaults();
    wind.speed = {9, 12};
    wind.gust = 0.2;
    sward_plants_desc grass = sward_plants_defaults();
    grass.species = "grass_medium";
    grass.density = 5;

    sward_world *world = nullptr;
    must(sward_world_create(&desc, &host, &world, &error));
    must(sward_wind_set(world, &wind, &error));
    must(sward_plants_add(world, &grass, nullptr, &error));
    return world;
}

sward_vec3 place_of(const btRigidBody &body) {
    const btVector3 &at = body.getCenterOfMassPosition();
    return {at.x(), at.y(), at.z()};
}

void blow(sward_world *meadow, btRigidBody &ball) {
    sward_vec3 wind = sward_wind_at(meadow, place_of(ball));
    btVector3 past =
        btVector3(btScalar(wind.x), btScalar(wind.y), btScalar(wind.z)) - ball.getLinearVelocity();
    ball.applyCentralForce(0.5F * 1.225F * 0.47F * SIMD_PI * RADIUS * RADIUS * past.length() *
                           past);
}

/* Returns how far the ball has gone. */
double roll_ball_through(sward_world *meadow) {
    btStaticPlaneShape plane({0, 1, 0}, 0);
    btSphereShape sphere(RADIUS);
    btVector3 inertia;
    sphere.calculateLocalInertia(MASS, inertia);
    btRigidBody ground(0, nullptr, &plane), ball(MASS, nullptr, &sphere, inertia);
    ball.translate({10, RADIUS, 50});
    ball.setActivationState(DISABLE_DEACTIVATION);

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld physics(&dispatcher, &broadphase, &solver, &configuration);
    physics.addRigidBody(&ground);
    physics.addRigidBody(&ball);

    sward_bender_desc bender = sward_bender_defaults();
    bender.radius = 1.5 * RADIUS;
    bender.position = place_of(ball);
    sward_bender_id id;
    must(sward_bender_add(meadow, &bender, &id, &error));
    for (int frame = 0; frame < 300; frame++) {
        blow(meadow, ball);
        physics.stepSimulation(STEP, 0);
        bender.position = place_of(ball);
        must(sward_bender_update(meadow, id, &bender, &error));
        must(sward_world_step(meadow, &error));
    }
    return place_of(ball).x - 10;
}

} // namespace

int main() {
    Engine engine;
    sward_world *meadow = make_meadow(engine);
    double distance = roll_ball_through(meadow);

    sward_column state;
    must(sward_column_find(meadow, "plants.state", &state, &error));
    const auto *states = static_cast<const uint8_t *>(state.data);
    std::printf("the ball went %.1f m, and %td plants are pressed down\n", distance,
                std::count(states, states + state.count, SWARD_BENDING));
    sward_world_destroy(meadow);
    std::printf("%zu loops ran on our threads, and %zu bytes are left\n", engine.loops,
                engine.bytes);
}
