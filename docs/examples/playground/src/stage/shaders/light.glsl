// The light and the air that every material shares. Colours are linear.

uniform float time;         // The world's, in seconds.
uniform float haze;         // The share of light that the air scatters in a metre.
uniform float overcast;     // From 0 in sunshine to 1 in rain.
uniform sampler2D cover;    // The plants from above: scorched, in flames, cut, and how dense.
uniform vec4 coverArea;     // Its north-west corner, and one over its size.
uniform sampler2D noiseMap;
uniform vec3 sun, sunColor, skyLight;

const vec3 UP = vec3(0.0, 1.0, 0.0);
const vec3 FIRE_COLOR = vec3(1.0, 0.24, 0.025);
const vec3 CHAR_COLOR = vec3(0.016, 0.014, 0.013);

vec4 noiseAt(vec2 point) {
    return texture(noiseMap, point);
}

// `blur` is a mipmap level.
vec4 coverAt(vec3 point, float blur) {
    vec2 uv = (point.xz - coverArea.xy) * coverArea.zw;
    vec2 inside = smoothstep(0.0, 0.01, min(uv, 1.0 - uv));
    return textureLod(cover, uv, blur) * inside.x * inside.y;
}

// Broad patches of dry and of lush land, which tint the ground and its plants alike.
vec3 patchTint(vec3 point) {
    float dryness = smoothstep(0.3, 0.72, noiseAt(point.xz / 53.0).r);
    return mix(vec3(0.74, 0.84, 0.85), vec3(1.4, 1.02, 0.8), dryness);
}

// The sun's light after the clouds, whose shadows drift over the land.
vec3 sunAt(vec3 point) {
    float cloud = smoothstep(0.54, 0.68, noiseAt((point.xz - time * vec2(1.6, 0.3)) / 310.0).g);
    return sunColor * (1.0 - 0.45 * cloud) * (1.0 - 0.85 * overcast);
}

vec3 skyLightOn(vec3 normal) {
    return mix(vec3(0.26, 0.26, 0.12), skyLight, 0.5 + 0.5 * normal.y);
}

vec3 fireLightAt(vec3 point) {
    float flicker = 0.85 + 0.15 * sin(time * 11.0 + point.x * 1.7) * sin(time * 7.0 + point.z * 1.3);
    return vec3(8.0, 1.3, 0.3) * flicker * coverAt(point, 2.0).g;
}

// The colour of the cloudless sky.
vec3 skyToward(vec3 direction) {
    float sunward = max(dot(direction, sun), 0.0);
    vec3 horizon = mix(vec3(0.52, 0.72, 0.9), vec3(1.5, 1.08, 0.56), sunward * sunward * sunward);
    vec3 sky = mix(vec3(0.06, 0.26, 0.7), horizon, exp(-8.0 * max(direction.y, 0.0)));
    sky += vec3(1.0, 0.72, 0.36) * pow(sunward, 14.0) * 0.7;
    return mix(sky, vec3(0.3, 0.34, 0.39), 0.85 * overcast);
}

// The colour of the air between the eye and a point, and how much of the point it hides.
vec4 hazeBefore(vec3 point) {
    vec3 ray = point - cameraPosition;
    float depth = length(ray) * haze * (1.0 + 2.0 * overcast);
    vec3 air = skyToward(normalize(vec3(ray.x, 0.0, ray.z + 1e-4)));
    // Thin haze is bluer than the horizon.
    float amount = 1.0 - exp(-depth);
    return vec4(air * mix(vec3(0.5, 0.66, 0.86), vec3(1.0), amount * amount * amount), amount);
}

#ifdef VERTEX
vec4 project(vec3 point) {
    return projectionMatrix * (viewMatrix * vec4(point, 1.0));
}
#else
#ifdef USE_SHADOWMAP
uniform sampler2DShadow directionalShadowMap[1];
uniform mat4 directionalShadowMatrix[1];

// How much of the sun a point sees. `offset` is in texels of the shadow map, at whose edge shadows fade.
float sunlit(vec3 point, vec2 offset) {
    vec3 at = (directionalShadowMatrix[0] * vec4(point, 1.0)).xyz, edge = abs(at - 0.5);
    float lit = texture(directionalShadowMap[0], at + vec3(offset, -1.5) / SHADOW_TEXELS);
    return mix(lit, 1.0, smoothstep(0.44, 0.5, max(max(edge.x, edge.y), edge.z)));
}
#else
float sunlit(vec3 point, vec2 offset) {
    return 1.0;
}
#endif

// The same with a soft edge, for smooth surfaces.
float sunlit(vec3 point) {
    return (sunlit(point, vec2(1.0, 0.3)) + sunlit(point, vec2(-0.8, 0.7)) + sunlit(point, vec2(-0.2, -1.0))) / 3.0;
}

// Returns the colour to write to the screen.
vec3 develop(vec3 color) {
#ifdef TONE_MAPPING
    color = toneMapping(color);
#endif
    return linearToOutputTexel(vec4(color, 1.0)).rgb;
}

vec3 develop(vec3 color, vec4 air) {
    return develop(mix(color, air.rgb, air.a));
}
#endif
