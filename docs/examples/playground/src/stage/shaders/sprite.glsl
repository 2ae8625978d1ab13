// SMOKE, a FIREBALL, a FLAME or a GLOW, on a square that faces the camera. Alpha is premultiplied, so
// a colour with less alpha than it should have adds light.

varying vec2 vCorner; // From -1 to 1.
varying vec4 vLook, vHaze;

#ifdef VERTEX
attribute vec4 place; // The centre, or a flame's foot, and the size.
attribute vec4 look;  // The seed, the opacity and the tone.

void main() {
    vCorner = position.xy;
    vLook = look;
    vHaze = hazeBefore(place.xyz);
    vec4 centre = viewMatrix * vec4(place.xyz, 1.0);
#ifdef FLAME
    // A flame stands upright, and keeps some of its height when it is seen from above.
    float rise = 0.5 + 0.5 * position.y;
    vec3 up = normalize(mat3(viewMatrix) * UP + 0.5 * UP);
    centre.xyz += place.w * (up * rise + vec3(0.33 * position.x + look.z * rise, 0.0, 0.0));
#else
    // It comes toward the eye, so that the ground does not cut a line through it.
    centre.xyz += place.w * (position - 0.6 * normalize(centre.xyz));
    vLook.y *= smoothstep(0.5, 2.5, -centre.z / place.w);
#endif
    gl_Position = projectionMatrix * centre;
}
#else
// From dull red at 0, through orange, to pale yellow at 1.
vec3 heatColor(float heat) {
    return vec3(0.8, 0.07, 0.004) + vec3(3.0, 1.25, 0.14) * pow(vec3(heat), vec3(1.2, 2.2, 4.0));
}

void main() {
    float seed = vLook.x, opacity = vLook.y, tone = vLook.z;
#if defined(FLAME)
    float rise = 0.5 + 0.5 * vCorner.y;
    vec4 churn = noiseAt(vec2(0.2 * vCorner.x + 7.0 * seed, 0.36 * rise - (0.7 + 0.3 * seed) * time));
    float across = (vCorner.x + 2.6 * (churn.r - 0.5) * rise) * (1.1 + 1.3 * rise);
    float heat = (1.0 - across * across) * smoothstep(-0.1, 0.2, rise) - 0.45 * rise - (0.3 + rise) * (2.4 * churn.g - 0.7);
    float alpha = opacity * smoothstep(0.0, 0.3, heat) * smoothstep(1.0, 0.8, max(rise, abs(vCorner.x)));
    gl_FragColor = alpha * vec4(develop(heatColor(clamp(heat, 0.0, 1.0)), vHaze), 0.92);
#elif defined(GLOW)
    float core = max(1.0 - length(vCorner), 0.0);
    gl_FragColor = vec4(opacity * core * core * mix(vec3(1.0, 0.42, 0.1), vec3(1.0, 0.85, 0.5), core * core), 0.0);
#else
    vec2 point = 0.24 * vCorner + vec2(13.0, 29.0) * seed + vec2(0.0, -0.03 * time);
    float billow = noiseAt(point).r;
    float density = 1.0 - length(vCorner) * (1.0 + 2.2 * max(0.66 - billow, 0.0));
    float lit = clamp(0.5 + 0.3 * vCorner.y + 3.0 * (billow - noiseAt(point + vec2(-0.015, 0.025)).r), 0.0, 1.0);
    vec3 color = mix(0.03, 0.55, tone) * (skyLight + 0.4 * sunColor * lit * (1.0 - overcast));
#ifdef FIREBALL
    float heat = clamp(0.8 * tone + 0.4 * density - 0.6 * lit + 1.8 * (billow - 0.55), 0.0, 1.0);
    color = mix(vec3(0.025, 0.022, 0.02) * (1.0 + 5.0 * lit), (0.4 + 1.3 * heat) * heatColor(heat), smoothstep(0.0, 0.3, heat));
    float alpha = opacity * smoothstep(0.0, 0.2, density);
#else
    float alpha = opacity * smoothstep(0.0, 0.55, density);
#endif
    gl_FragColor = alpha * vec4(develop(color, vHaze), 1.0);
#endif
}
#endif
