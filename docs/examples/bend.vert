#version 450
#extension GL_GOOGLE_include_directive : require
#include "pose.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
// These are per plant. The host adds `slope`, which may be 0 unless the plant is falling.
layout(location = 2) in vec3 base;
layout(location = 3) in float scale;
layout(location = 4) in vec2 bend;
layout(location = 5) in float stubble;
layout(location = 6) in vec4 rotation;
layout(location = 7) in float fall;
layout(location = 8) in float dissolve;
layout(location = 9) in float slope;

layout(binding = 0) uniform Frame {
    mat4 viewProjection;
    float height; // the species' height at scale 1
};

layout(location = 0) out vec3 worldNormal;
layout(location = 1) out vec4 wear; // what bend.frag needs to cut and burn the plant

void main() {
    vec3 p = position;
    worldNormal = normal;
    poseVertex(p, worldNormal, rotation, scale, height, bend, fall, slope);
    wear = vec4(position.y * scale, stubble, position.y / height, dissolve);
    gl_Position = viewProjection * vec4(base + p, 1.0);
}
