/* One scene of boxes and balls in a steady wind, as any engine can be given it. */
#ifndef SWARD_PEERS_ENGINE_HPP
#define SWARD_PEERS_ENGINE_HPP

#include <array>
#include <cmath>
#include <memory>
#include <vector>

using Triple = std::array<float, 3>;

constexpr float STEP = 1.0f / 60, FRICTION = 0.6f;

struct Piece {
    Triple position, half; /* a ball's radius is half[0] */
    bool is_ball;
    float mass, restitution;
    float grip; /* the air's force, for each (m/s)^2 */
};

struct Workload {
    std::vector<Piece> pieces; /* the last is the ground */
    Triple wind;

    Triple drag(const Piece &piece, Triple velocity) const {
        Triple past = {wind[0] - velocity[0], wind[1] - velocity[1], wind[2] - velocity[2]};
        float scale =
            piece.grip * std::sqrt(past[0] * past[0] + past[1] * past[1] + past[2] * past[2]);
        return {past[0] * scale, past[1] * scale, past[2] * scale};
    }
};

struct Engine {
    virtual ~Engine() = default;
    virtual void step() = 0;
    virtual Triple position(size_t piece) const = 0;
    virtual Triple velocity(size_t piece) const = 0;
};

/* Each on one thread, with its own defaults, but no sleep and no damping. */
std::unique_ptr<Engine> bullet_engine(const Workload &workload);
std::unique_ptr<Engine> jolt_engine(const Workload &workload);

#endif
