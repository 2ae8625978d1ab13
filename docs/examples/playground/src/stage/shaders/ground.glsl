// The terrain: turf, rock on steep slopes, a wet shore, stubble and ash.

varying vec3 vPoint, vNormal;
varying vec4 vSite, vHaze;

#ifdef VERTEX
attribute vec4 site;

void main() {
    vPoint = position;
    vNormal = normal;
    vSite = site;
    vHaze = hazeBefore(position);
    gl_Position = project(position);
}
#else
void main() {
    vec3 n = normalize(vNormal);
    vec4 coarse = noiseAt(vPoint.xz / 31.0), fine = noiseAt(vPoint.xz / 2.3 + 1.5 * coarse.gb);
    // From far away, the fine noise would show how it repeats.
    fine = mix(fine, coarse.abgr, smoothstep(0.03, 0.15, length(fwidth(vPoint.xz))));
    vec4 plants = coverAt(vPoint + (fine.xyz - 0.5), 0.7);
    float grain = 0.45 + 0.5 * coarse.r + 0.6 * fine.a;

    vec3 color = vec3(0.135, 0.215, 0.035) * patchTint(vPoint);
    // Far hills have dark woods on them.
    float woods = smoothstep(0.5, 0.56, noiseAt(vPoint.xz / 330.0).b + 0.2 * (coarse.g - 0.5)) * smoothstep(0.1, 0.2, vHaze.a);
    color = mix(color, vec3(0.035, 0.08, 0.025), woods);
    color = mix(color, vec3(0.085, 0.085, 0.03), 0.6 * vSite.w);
    color *= 1.0 - 0.45 * plants.a;
    color = mix(color, vec3(0.21, 0.19, 0.16), smoothstep(0.84, 0.72, n.y + 0.2 * (coarse.g - 0.5)));
    color = mix(color, vec3(0.3, 0.29, 0.085), 0.85 * plants.b);
    color = mix(color, vec3(0.2, 0.16, 0.09), smoothstep(-0.3, 0.0, vSite.x + 0.3 * (coarse.b - 0.5)));
    vec3 ash = mix(CHAR_COLOR, vec3(0.075, 0.07, 0.066), smoothstep(0.45, 0.75, 0.5 * (coarse.a + fine.g)));
    color = grain * mix(color, ash, smoothstep(0.03, 0.5, plants.r));

    vec3 light = sunAt(vPoint) * max(dot(n, sun), 0.0) * sunlit(vPoint) + skyLightOn(n) + fireLightAt(vPoint);
    float coals = plants.g * smoothstep(0.1, 0.5, plants.r) * smoothstep(0.55, 0.75, fine.b);
    gl_FragColor = vec4(develop(color * light + 2.5 * coals * FIRE_COLOR, vHaze), 1.0);
}
#endif
