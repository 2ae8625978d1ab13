// A rigid shape with a pattern on it. With SHADOW, it draws only depth.

varying vec3 vPoint, vNormal, vLocal, vLocalNormal;
flat varying vec3 vSize;
flat varying vec4 vPaint;

#ifdef VERTEX
attribute vec4 centre, rotation, size;
attribute vec4 paint; // The colour, and the pattern.

void main() {
    vLocal = position * size.xyz;
    vLocalNormal = normal;
    vPoint = centre.xyz + rotateBy(rotation, vLocal);
    vNormal = rotateBy(rotation, normal / max(size.xyz, 1e-4));
    vSize = size.xyz;
    vPaint = paint;
    gl_Position = project(vPoint);
}
#elif defined(SHADOW)
void main() {
    gl_FragColor = vec4(1.0);
}
#else
const float CRATE = 1.0, STONE = 2.0, COALS = 3.0;

// The two coordinates of v that lie in the face.
vec2 inFace(vec3 v) {
    vec3 n = abs(vLocalNormal);
    return n.y > max(n.x, n.z) ? v.xz : n.x > n.z ? v.zy : v.xy;
}

// Planks in a frame, with a brace across them.
float crate(vec2 point, vec2 size) {
    float batten = 0.13 * min(min(size.x, size.y), 1.5);
    vec2 margin = 0.5 * size - abs(point);
    float frame = min(margin.x, margin.y) - batten;
    float brace = abs(dot(point, normalize(vec2(size.y, -size.x)))) - 0.5 * batten;
    float inset = min(frame, brace) / batten;
    float gap = smoothstep(0.0, 0.14, abs(fract(point.y / (1.5 * batten)) - 0.5));
    return inset < 0.0 ? 1.1 : (0.4 + 0.4 * smoothstep(0.0, 0.35, inset)) * (0.6 + 0.4 * gap);
}

void main() {
    vec2 point = inFace(vLocal);
    vec4 grain = noiseAt(point * (vPaint.w == CRATE ? vec2(0.3, 2.5) : vec2(0.13)));
    vec3 color = vPaint.rgb * (0.75 + 0.5 * grain.r), glow = vec3(0.0);
    if (vPaint.w == CRATE)
        color *= crate(point, inFace(vSize));
    else if (vPaint.w == STONE)
        color *= mix(vec3(1.0), vec3(0.62, 0.72, 0.5), smoothstep(0.45, 0.7, grain.g));
    else if (vPaint.w == COALS)
        glow = 3.0 * FIRE_COLOR * smoothstep(0.5, 0.7, grain.b + 0.05 * sin(5.0 * time + 20.0 * grain.a));

    vec3 n = normalize(gl_FrontFacing ? vNormal : -vNormal);
    vec3 sunlight = sunAt(vPoint) * max(dot(n, sun), 0.0) * sunlit(vPoint + 0.08 * n);
    // The sunlit land opposite the sun warms the sides that are in shade.
    vec3 bounce = 0.14 * sunAt(vPoint) * max(-dot(n.xz, sun.xz), 0.0);
    vec3 light = sunlight + bounce + skyLightOn(n) + 0.5 * fireLightAt(vPoint);
    gl_FragColor = vec4(develop(color * light + glow, hazeBefore(vPoint)), 1.0);
}
#endif
