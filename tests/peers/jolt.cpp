#include "engine.hpp"

#ifdef JPH_SHARED_LIBRARY
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

namespace {

using namespace JPH;

/* Layer 0 is static, and layer 1 moves. */
struct Layers : BroadPhaseLayerInterface, ObjectVsBroadPhaseLayerFilter, ObjectLayerPairFilter {
    uint GetNumBroadPhaseLayers() const override {
        return 2;
    }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override {
        return BroadPhaseLayer(static_cast<uint8>(layer));
    }
};

Vec3 vector_of(Triple v) {
    return {v[0], v[1], v[2]};
}

Triple triple_of(Vec3 v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

struct Jolt : Engine {
    const Workload &workload;
    Layers layers;
    TempAllocatorImpl scratch{256 << 20};
    JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
    PhysicsSystem world;
    std::vector<Body *> bodies;

    explicit Jolt(const Workload &given) : workload(given) {
        world.Init(8192, 0, 65536, 32768, layers, layers, layers);
        for (const Piece &piece : workload.pieces) {
            bool moves = piece.mass > 0;
            Ref<Shape> shape = piece.is_ball ? Ref<Shape>(new SphereShape(piece.half[0]))
                                             : Ref<Shape>(new BoxShape(vector_of(piece.half)));
            BodyCreationSettings settings(shape, vector_of(piece.position), Quat::sIdentity(),
                                          moves ? EMotionType::Dynamic : EMotionType::Static,
                                          moves);
            settings.mFriction = FRICTION;
            settings.mRestitution = piece.restitution;
            settings.mLinearDamping = settings.mAngularDamping = 0;
            settings.mMaxAngularVelocity = 1000;
            settings.mAllowSleeping = false;
            settings.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
            settings.mMassPropertiesOverride.mMass = piece.mass;
            bodies.push_back(world.GetBodyInterface().CreateBody(settings));
            world.GetBodyInterface().AddBody(bodies.back()->GetID(), EActivation::Activate);
        }
        world.OptimizeBroadPhase();
    }

    void step() override {
        for (size_t i = 0; i < bodies.size(); i++)
            if (workload.pieces[i].grip > 0)
                bodies[i]->AddForce(vector_of(
                    workload.drag(workload.pieces[i], triple_of(bodies[i]->GetLinearVelocity()))));
        world.Update(STEP, 1, &scratch, &jobs);
    }

    Triple position(size_t piece) const override {
        return triple_of(bodies[piece]->GetPosition());
    }

    Triple velocity(size_t piece) const override {
        return triple_of(bodies[piece]->GetLinearVelocity());
    }
};

} // namespace

std::unique_ptr<Engine> jolt_engine(const Workload &workload) {
    if (!Factory::sInstance) {
        RegisterDefaultAllocator();
        Factory::sInstance = new Factory;
        RegisterTypes();
    }
    return std::make_unique<Jolt>(workload);
}
#else
std::unique_ptr<Engine> jolt_engine(const Workload & /*workload*/) {
    return nullptr;
}
#endif
