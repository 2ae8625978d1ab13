// Rivers and lakes, whose ripples move with the flow and mirror the sky.

varying vec3 vPoint;
varying vec4 vSite, vHaze;

#ifdef VERTEX
// How far the water is above the ground, its flow along x and z, and 1 in a forest.
attribute vec4 site;

void main() {
    vPoint = position + UP * site.x;
    vSite = site;
    vHaze = hazeBefore(vPoint);
    gl_Position = project(vPoint);
}
#else
vec2 ripplesAt(vec2 point) {
    return noiseAt(point / 5.0 + time * 0.021).rg + noiseAt(point / 2.1 - time * 0.034).ba - 1.0;
}

void main() {
    // Two copies of the ripples drift downstream, and each starts again while the other shows.
    float phase = fract(time / 2.0);
    vec2 slope = mix(ripplesAt(vPoint.xz - 2.0 * vSite.yz * phase),
                     ripplesAt(vPoint.xz - 2.0 * vSite.yz * fract(phase + 0.5)), abs(2.0 * phase - 1.0));
    vec3 n = normalize(vec3(slope.x, 4.5, slope.y));
    vec3 toEye = normalize(cameraPosition - vPoint), mirrored = reflect(-toEye, n);
    vec3 sunlight = sunAt(vPoint) * sunlit(vPoint);

    vec3 body = mix(vec3(0.07, 0.12, 0.06), vec3(0.008, 0.055, 0.075), smoothstep(0.0, 0.8, vSite.x));
    body *= skyLight + 0.4 * sunlight + fireLightAt(vPoint);
    // The lowest reflections are of the banks.
    vec3 reflection = mix(vec3(0.04, 0.08, 0.03), skyToward(mirrored + 0.15 * UP), smoothstep(0.0, 0.16, mirrored.y));
    float fresnel = 0.14 + 0.86 * pow(1.0 - max(dot(toEye, n), 0.0), 3.0);
    vec3 glint = 1.5 * sunlight * pow(max(dot(mirrored, sun), 0.0), 260.0);
    gl_FragColor = vec4(develop(mix(body, reflection, fresnel) + glint, vHaze), 0.96 * smoothstep(0.0, 0.2, vSite.x));
}
#endif
