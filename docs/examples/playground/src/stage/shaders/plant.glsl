// One section of a plant, posed by pose.glsl. It may be TEXTURED. With SHADOW, it draws only depth.

uniform vec2 size; // The mesh's radius and height.
uniform vec3 albedo;
uniform sampler2D map;
uniform bool isStem, isPetal;

varying vec3 vRest;  // The vertex's height as a share of the plant's and in metres, and a noise.
varying vec3 vHarm;  // The plant's stubble and dissolve, and 1 while it burns.
varying vec4 vStain; // A colour that covers the plant's own, with premultiplied alpha.
varying vec3 vPoint, vColor, vSunlight, vOtherLight;
varying vec4 vHaze;
varying vec2 vUv;

#ifdef VERTEX
attribute vec4 shade;
attribute vec4 place; // The base, and the scale.
attribute vec4 sway;  // The bend, fall and dissolve.
attribute vec4 rotation;
attribute vec4 look;  // The stubble, a random tint, 1 while it burns, and the widening.

void stain(vec3 color, float amount) {
    vStain = mix(vStain, vec4(color, 1.0), amount);
}

// Grass shines where the wind lays it over, and is pale where it is trampled or cut.
void paint(float woodiness, float height) {
    vec3 tint = mix(vec3(0.8, 0.86, 0.9), vec3(1.22, 1.1, 0.9), look.y);
    tint *= mix(patchTint(place.xyz), vec3(1.15, 1.0, 0.9), 0.5 * woodiness);
    vColor = albedo * shade.rgb * (isPetal ? vec3(1.0) : tint);
    vStain = vec4(0.0);
    float lean = isPetal ? 0.0 : length(sway.xy) * (1.0 - woodiness);
    stain(vec3(0.52, 0.62, 0.24), 0.55 * smoothstep(0.28, 0.64, lean) * height);
    stain(vec3(0.5, 0.44, 0.16), look.x > 0.0 ? 0.6 : 0.45 * smoothstep(0.66, 0.82, lean));
    stain(CHAR_COLOR, smoothstep(0.0, 0.45, sway.w));
}

// Lights a plant as one soft mass more than as single leaves: a meadow like the ground, and a crown
// like a ball. Leaves glow when the sun is behind them.
void illuminate(vec3 n, float woodiness, float height) {
    vec3 outward = rotateBy(rotation, (position - 0.55 * size.y * UP) / (size.xyx * vec3(1.0, 0.5, 1.0)));
    vec3 toEye = normalize(cameraPosition - vPoint);
    bool isWood = isStem && woodiness > 0.5;
    if (!isWood)
        n = faceforward(n, -toEye, n);
    // Distant grass has a few broad blades, which an even light hides.
    float evenness = 0.6 * smoothstep(15.0, 70.0, distance(cameraPosition, vPoint) / size.y);
    vec3 mass = normalize(mix(UP, outward + 0.3 * UP, woodiness) + (isWood ? 9.0 : 0.55 - 0.5 * evenness) * n);
    float openness = mix(mix(0.22 + 0.95 * height, 0.66, evenness),
                         0.45 + 0.65 * smoothstep(0.3, 1.0, length(outward)), woodiness);
    if (look.x > 0.0)
        openness = 0.9;

    float backlight = pow(0.5001 - 0.5 * dot(toEye, sun), 3.0) * (0.35 + 0.65 * abs(dot(n, sun)));
    vec3 through = isWood ? vec3(0.0) : vec3(1.15, 1.1, 0.5) * backlight;
    vSunlight = sunAt(vPoint) * openness * (max(0.8 * dot(mass, sun) + 0.2, 0.0) + through);
    // In a crown, sunlight also passes from leaf to leaf, and so reaches those in shadow.
    vOtherLight = (skyLightOn(mass) + woodiness * vec3(0.3, 0.26, 0.08) * (1.0 - overcast)) * openness;
    vOtherLight += fireLightAt(vPoint) / (1.0 + 0.4 * abs(vRest.y));
}

void main() {
    vec3 p = position * vec3(look.w, 1.0, look.w), n = normal;
    poseVertex(p, n, rotation, place.w, size.y, sway.xy, sway.z, 0.0);
    vPoint = place.xyz + p;
    // The foot of a trunk sinks a little, so that it meets a slope all the way round.
    vPoint.y -= 0.03 * size.y * step(position.y, 0.002 * size.y) * float(isStem);
    gl_Position = project(vPoint);
    vRest = vec3(position.y / size.y, position.y * place.w, fract(dot(position, vec3(37.0, 11.0, 53.0)) / size.y));
    vHarm = vec3(look.x, sway.w, look.z);
    vUv = uv;
#ifndef SHADOW
    float woodiness = smoothstep(1.0, 4.0, size.y), height = clamp(vRest.x, 0.0, 1.0);
    paint(woodiness, height);
    illuminate(n, woodiness, height);
    vHaze = hazeBefore(vPoint);
#endif
}
#else
void main() {
    vec4 texel = vec4(1.0);
#ifdef TEXTURED
    texel = texture(map, vUv);
#endif
    // What is left at the end of a fire is a charred stump, or the bare frame of a tree.
    float burnt = vHarm.y * (size.y < 3.0 ? 0.8 : isStem ? 0.4 : 1.0);
    if (texel.a < 0.45 || isCutOff(vRest.y, vHarm.x) || isDissolved(vRest.x, vRest.z, isStem, burnt))
        discard;
#ifdef SHADOW
    gl_FragColor = vec4(1.0);
#else
    vec3 color = texel.rgb * vColor * (1.0 - vStain.a) + vStain.rgb;
    color *= vOtherLight + vSunlight * sunlit(vPoint, vec2(0.0));
    color += (0.4 + 2.6 * vRest.z * vRest.z) * FIRE_COLOR * vHarm.z * float(isDissolved(vRest.x, vRest.z, isStem, burnt + 0.06));
    gl_FragColor = vec4(develop(color, vHaze), 1.0);
#endif
}
#endif
