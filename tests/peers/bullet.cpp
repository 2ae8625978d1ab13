#include "engine.hpp"

#include <btBulletDynamicsCommon.h>

namespace {

btVector3 vector_of(Triple v) {
    return {v[0], v[1], v[2]};
}

Triple triple_of(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

struct Bullet : Engine {
    const Workload &workload;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};

    explicit Bullet(const Workload &given) : workload(given) {
        world.setGravity({0, -9.81f, 0});
        for (const Piece &piece : workload.pieces) {
            if (piece.is_ball)
                shapes.push_back(std::make_unique<btSphereShape>(piece.half[0]));
            else
                shapes.push_back(std::make_unique<btBoxShape>(vector_of(piece.half)));
            btRigidBody::btRigidBodyConstructionInfo info(piece.mass, nullptr, shapes.back().get());
            shapes.back()->calculateLocalInertia(piece.mass, info.m_localInertia);
            info.m_startWorldTransform.setOrigin(vector_of(piece.position));

            /* It multiplies a pair's coefficients. */
            info.m_friction = std::sqrt(FRICTION);
            info.m_restitution = std::sqrt(workload.pieces[0].restitution);
            bodies.push_back(std::make_unique<btRigidBody>(info));
            if (piece.mass > 0)
                bodies.back()->setActivationState(DISABLE_DEACTIVATION);
            world.addRigidBody(bodies.back().get());
        }
    }

    void step() override {
        for (size_t i = 0; i < bodies.size(); i++)
            if (workload.pieces[i].grip > 0)
                bodies[i]->applyCentralForce(vector_of(
                    workload.drag(workload.pieces[i], triple_of(bodies[i]->getLinearVelocity()))));
        world.stepSimulation(STEP, 0);
    }

    Triple position(size_t piece) const override {
        return triple_of(bodies[piece]->getCenterOfMassPosition());
    }

    Triple velocity(size_t piece) const override {
        return triple_of(bodies[piece]->getLinearVelocity());
    }
};

} // namespace

std::unique_ptr<Engine> bullet_engine(const Workload &workload) {
    return std::make_unique<Bullet>(workload);
}
