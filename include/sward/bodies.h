/* Rigid bodies. Read their poses and velocities from the "bodies" table (see tables.h).
 * docs/bodies.md describes the simulation, and basics.h the rules that all entities share. */
#ifndef SWARD_BODIES_H
#define SWARD_BODIES_H

#include "basics.h"
#include "forces.h"

/* The collision shape of a body. */
typedef enum sward_body_shape {
    SWARD_BODY_UNSET = -1, /* The default, which you must replace. */
    SWARD_BODY_BOX = 0,
    SWARD_BODY_SPHERE = 1,
    SWARD_BODY_CAPSULE = 2,
    SWARD_BODY_MESH = 3, /* Triangles. It is static or kinematic, and never has a mass. */
    SWARD_BODY_HULL = 4  /* The convex hull of some points. */
} sward_body_shape;

/* Identifies the geometry of a mesh or a hull. geometry.h has the calls that make one. */
typedef struct sward_geometry_id {
    uint32_t value;
} sward_geometry_id;

#define SWARD_NO_GEOMETRY UINT32_MAX /* The `value` of the geometry of any other shape. */

/* A rotation as a unit quaternion. The identity is {0, 0, 0, 1}. */
typedef struct sward_quaternion {
    double x, y, z, w;
} sward_quaternion;

/* Lets a body burn. docs/gameplay.md describes how. Keep the defaults of sward_body_defaults(), and
 * set members one by one. */
typedef struct sward_body_fuel {
    bool given;             /* Set this to make the body flammable. */
    double ignition_chance; /* The probability that one attempt ignites it, if it is dry. */
    double burn_time;       /* How many seconds its fuel lasts. */
    double spread_radius;   /* How far from its surface it ignites things, in metres. */
    double spread_interval; /* Seconds between its own attempts. */
    double reserved[4];     /* Room for the members of later releases. Leave it as it is. */
} sward_body_fuel;

/* A dynamic, static or kinematic body. Set `shape`, `position` and that shape's dimensions or
 * `geometry`, and leave those of other shapes at their defaults. */
typedef struct sward_body_desc {
    size_t struct_size;
    const char *name; /* Optional. It must be unique among the world's bodies. */
    sward_body_shape shape;
    /* A kinematic body keeps its velocity and spin, or goes where sward_body_move sends it. Forces
     * and contacts do not affect it. Do not give it a mass. */
    bool kinematic;
    /* If false, the body feels drag as if the air were still, and walkers do not kick it. */
    bool pushable;
    sward_vec3 size; /* The full extents of a box along its local axes, in metres. */
    double radius;   /* The radius of a sphere or capsule, in metres. */
    double height;   /* The length of a capsule along local Y, including both caps, in metres. */
    /* The centre, or the origin of a geometry. If y is SWARD_ON_GROUND, the body rests on the
     * ground. */
    sward_vec3 position;
    double above;              /* Height over the ground in metres, if y is SWARD_ON_GROUND. */
    sward_quaternion rotation; /* The rotation from local space to world space. */
    double yaw;                /* A rotation about +Y in degrees. Set either this or `rotation`. */
    /* In world space and m/s. It is that of the point about which the body turns: the centre of
     * mass, or the origin of a kinematic body. */
    sward_vec3 velocity;
    sward_vec3 spin; /* The angular velocity in world space, in degrees per second. */
    double mass; /* In kg. 0 makes the body static, and SWARD_AUTO uses a density of 500 kg/m^3. */
    double friction;    /* A contact uses the geometric mean of its two coefficients. */
    double restitution; /* From 0 to 1. A contact uses the larger of its two coefficients. */
    double wind_scale;  /* Multiplies the aerodynamic force. */
    double drag;        /* The drag coefficient. SWARD_AUTO picks one for the shape. */
    double area; /* The area for drag, in m^2. SWARD_AUTO uses the area that faces the flow. */
    sward_bending bend;         /* Makes the body push plants aside. */
    sward_repeat repeat;        /* Adds several copies on a grid. Its `delay` must be 0. */
    double rolling_friction;    /* The coefficient of rolling resistance. [0; 0.05] */
    sward_geometry_id geometry; /* That of a mesh or a hull, from sward_geometry_add. */
    uint64_t user;              /* The host's own value; see basics.h. */
    sward_body_fuel fuel;
    /* A shock that is stronger than this breaks the body, and the world removes it. 0 is never. */
    double break_shock;
    /* It goes off when the body burns out or breaks, and the world then removes the body. */
    sward_charge explosion;
} sward_body_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_body_init(sward_body_desc *desc, size_t struct_size);
static inline sward_body_desc sward_body_defaults(void) {
    sward_body_desc desc;
    sward_body_init(&desc, sizeof desc);
    return desc;
}

/* Identifies a body. `value` is what the "id" column of the "bodies" table holds. */
typedef struct sward_body_id {
    uint32_t value;
} sward_body_id;

/* Adds a body, which has its row in the "bodies" table at once. `id` may be NULL. */
SWARD_API sward_status sward_body_add(sward_world *world, const sward_body_desc *desc,
                                      sward_body_id *id, sward_error *error);

/* Replaces a body's description. This teleports the body to the pose in `desc`, sets its velocities
 * from `desc`, wakes it, and discards the forces applied since the last step. A body that
 * still has `fuel` goes on burning. To change one property of a moving body, start from
 * sward_body_get. For the body of a solid shelter, see sward_shelter_id. */
SWARD_API sward_status sward_body_update(sward_world *world, sward_body_id id,
                                         const sward_body_desc *desc, sward_error *error);

/* Removes a body, and wakes the bodies that touched it. Later rows of the table move up. If it is
 * the body of a solid shelter, the shelter stays and is no longer solid. */
SWARD_API sward_status sward_body_remove(sward_world *world, sward_body_id id, sward_error *error);

/* Gets a body's description with its current position, rotation, velocity and spin. `above` and
 * `yaw` come back as 0, and `repeat` as a single copy. `desc` must have come from
 * sward_body_defaults(). For the body of a cylindrical shelter, see sward_body_shelter. */
SWARD_API sward_status sward_body_get(const sward_world *world, sward_body_id id,
                                      sward_body_desc *desc, sward_error *error);

/* Finds the body called `entry_name`, or the first remaining copy of a repeated one. */
SWARD_API sward_status sward_body_find(const sward_world *world, const char *entry_name,
                                       sward_body_id *id, sward_error *error);

/* How a body's mass is distributed, in world space and at its current pose. */
typedef struct sward_mass_properties {
    size_t struct_size;
    double mass;          /* In kg. It is 0 for a static or kinematic body, as is `inertia`. */
    double volume;        /* In m^3. It is 0 for a mesh. */
    sward_vec3 centre;    /* The centre of mass. Only for a hull does it differ from `position`. */
    double inertia[3][3]; /* The inertia tensor about the centre of mass, in kg m^2. */
} sward_mass_properties;

/* Both give an empty struct. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_mass_properties_init(sward_mass_properties *properties, size_t struct_size);
static inline sward_mass_properties sward_mass_properties_defaults(void) {
    sward_mass_properties properties;
    sward_mass_properties_init(&properties, sizeof properties);
    return properties;
}

/* Gets the mass properties that the simulation uses, which have single precision. `properties` must
 * have come from sward_mass_properties_defaults(). */
SWARD_API sward_status sward_body_mass_properties(const sward_world *world, sward_body_id id,
                                                  sward_mass_properties *properties,
                                                  sward_error *error);

/* Applies an impulse in N s, which changes the body's velocities at once and wakes it. `offset`
 * runs from the centre of mass to the point of application. Both vectors are in world space. The
 * call fails for a static or kinematic body. */
SWARD_API sward_status sward_body_impulse(sward_world *world, sward_body_id id, sward_vec3 impulse,
                                          sward_vec3 offset, sward_error *error);

/* Applies a force in N throughout the next step, and wakes the body. Forces from several calls add
 * up. `offset` runs from the centre of mass to the point of application. Both vectors are in world
 * space. The call fails for a static or kinematic body. */
SWARD_API sward_status sward_body_force(sward_world *world, sward_body_id id, sward_vec3 force,
                                        sward_vec3 offset, sward_error *error);

/* Moves a kinematic body to a target pose during the next step, and then stops it. It pushes the
 * dynamic bodies in its way. The call fails for a body that is not kinematic. */
SWARD_API sward_status sward_body_move(sward_world *world, sward_body_id id, sward_vec3 position,
                                       sward_quaternion rotation, sward_error *error);

/* Sets a body on fire at once, however wet it is, and the next step reports that. The body is the
 * cause of all that then catches from it. The call does nothing to a body that is burning or burnt,
 * and fails for one without `fuel`. */
SWARD_API sward_status sward_body_ignite(sward_world *world, sward_body_id id, sward_error *error);

/* Puts a burning body out at once, and the next step reports that. It keeps the rest of its fuel,
 * and can catch fire again. The call does nothing to a body that is not burning. */
SWARD_API sward_status sward_body_extinguish(sward_world *world, sward_body_id id,
                                             sward_error *error);

#endif
