// One section of a plant, posed by pose.glsl. With SHADOW, it draws only depth.

uniform vec2 size; // The mesh's radius and height.
uniform vec3 albedo;
uniform bool isStem, isPetal;

varying vec3 vRest; // The vertex's height as a share of the plant's and in metres, and a noise.
varying vec3 vHarm; // The plant's stubble and dissolve, and 1 while it burns.
varying vec3 vPoint, vSunlight, vOtherLight;
varying vec4 vHaze;

#ifdef VERTEX
attribute vec4 shade;
attribute vec4 place;    // The base, and the scale.
attribute vec4 sway;     // The bend, fall and dissolve.
attribute vec4 rotation;
attribute vec4 look;     // The stubble, a random tint, 1 while it burns, and the widening.

vec3 colorOf(float woodiness) {
    vec3 color = albedo * shade.rgb;
    if (!isPetal) {
        color *= mix(vec3(0.8, 0.86, 0.9), vec3(1.22, 1.1, 0.9), look.y);
        color *= mix(patchTint(place.xyz), vec3(1.0), 0.5 * woodiness);
    }
    // Stubble and trampled grass are paler than the rest.
    float trampled = smoothstep(0.64, 0.8, length(sway.xy)) * (1.0 - woodiness) * float(!isPetal);
    color = mix(color, vec3(0.5, 0.44, 0.16), look.x > 0.0 ? 0.6 : 0.45 * trampled);
    return mix(color, CHAR_COLOR, smoothstep(0.0, 0.45, sway.w));
}

// Lights a plant as one soft mass more than as single leaves: a meadow like the ground, and a crown
// like a ball.
void illuminate(vec3 n) {
    float woodiness = smoothstep(1.0, 4.0, size.y);
    float height = clamp(position.y / size.y, 0.0, 1.0);
    vec3 outward = rotateBy(rotation, (position - UP * 0.55 * size.y) / (size.xyx * vec3(1.0, 0.5, 1.0)));
    vec3 toEye = normalize(cameraPosition - vPoint);
    bool isWood = isStem && woodiness > 0.5;
    if (!isWood)
        n = faceforward(n, -toEye, n);
    vec3 mass = normalize(mix(UP, outward + 0.3 * UP, woodiness) + (isWood ? 9.0 : 0.55) * n);
    float openness = mix(0.22 + 0.95 * height, 0.35 + 0.65 * smoothstep(0.3, 1.0, length(outward)), woodiness);
    if (look.x > 0.0)
        openness = 0.9;

    // Leaves glow when the sun is behind them, and grass shines where it lies over.
    vec3 color = colorOf(woodiness);
    float backlight = pow(0.5 - 0.5 * dot(toEye, sun), 3.0) * (0.35 + 0.65 * abs(dot(n, sun)));
    vec3 through = isWood ? vec3(0.0) : color * vec3(1.15, 1.1, 0.5) * backlight * openness;
    float sheen = smoothstep(0.2, 0.7, length(sway.xy)) * height * (1.0 - woodiness) * (1.0 - sway.w);
    vec3 reflected = color * max(0.8 * dot(mass, sun) + 0.2, 0.0) + sheen * vec3(0.13, 0.14, 0.1);
    vSunlight = sunAt(vPoint) * openness * (reflected + through);
    vOtherLight = color * (skyLightOn(mass) * openness + fireLightAt(vPoint) / (1.0 + 0.4 * vRest.y));
    vHaze = hazeBefore(vPoint);
}

void main() {
    vec3 p = position * vec3(look.w, 1.0, look.w), n = normal;
    poseVertex(p, n, rotation, place.w, size.y, sway.xy, sway.z, 0.0);
    vPoint = place.xyz + p;
    // The foot of a trunk sinks a little, so that it meets a slope all the way round.
    vPoint.y -= 0.03 * size.y * step(position.y, 0.002 * size.y);
    vRest = vec3(position.y / size.y, position.y * place.w, fract(dot(position, vec3(37.0, 11.0, 53.0)) / size.y));
    vHarm = vec3(look.x, sway.w, look.z);
    gl_Position = project(vPoint);
#ifndef SHADOW
    illuminate(n);
#endif
}
#else
void main() {
    float height = vRest.x, ragged = vRest.z, glow = 0.0;
    if (isCutOff(vRest.y, vHarm.x))
        discard;
    if (vHarm.y > 0.0) {
        // What is left at the end is a charred stump, or the bare frame of a tree.
        float burnt = vHarm.y * (isStem && size.y > 3.0 ? 0.4 : 0.8);
        if (isDissolved(height, ragged, isStem, burnt))
            discard;
        glow = vHarm.z * float(isDissolved(height, ragged, isStem, burnt + 0.06));
    }
#ifndef SHADOW
    vec3 color = vOtherLight + vSunlight * sunlit(vPoint, vec2(0.0)) + 3.0 * glow * FIRE_COLOR;
    gl_FragColor = vec4(develop(color, vHaze), 1.0);
#else
    gl_FragColor = vec4(1.0);
#endif
}
#endif
