#version 450
#extension GL_GOOGLE_include_directive : require
#include "pose.glsl"

layout(location = 0) in vec3 worldNormal;
layout(location = 1) in vec4 wear;

layout(binding = 1) uniform Section {
    vec3 color;
    int firstTriangle; // the section's first_index / 3
};

layout(location = 0) out vec4 pixel;

void main() {
    float noise = dissolveNoise(firstTriangle + gl_PrimitiveID);
    if (isCutOff(wear.x, wear.y) || isDissolved(wear.z, noise, firstTriangle == 0, wear.w))
        discard;
    pixel = vec4(color * (0.6 + 0.4 * normalize(worldNormal).y), 1.0);
}
