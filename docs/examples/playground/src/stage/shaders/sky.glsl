// The sky, with the sun and a layer of clouds, on a triangle that covers the screen.

varying vec3 vRay;

#ifdef VERTEX
void main() {
    vRay = vec3(position.xy / vec2(projectionMatrix[0][0], projectionMatrix[1][1]), -1.0) * mat3(viewMatrix);
    gl_Position = vec4(position.xy, 1.0, 1.0);
}
#else
float cloudAt(vec2 point) {
    return 0.72 * noiseAt(point).b + 0.28 * noiseAt(point * 3.7).a;
}

void main() {
    vec3 direction = normalize(vRay);
    float sunward = max(dot(direction, sun), 0.0);
    vec3 color = skyToward(direction) + sunColor * pow(sunward, 900.0) * 4.0 * (1.0 - overcast);

    // A cloud is bright where it thins toward the sun.
    vec2 point = 0.2 * direction.xz / (max(direction.y, 0.0) + 0.2) - time * vec2(0.0016, 0.0003);
    float cloud = cloudAt(point);
    float lit = smoothstep(-0.06, 0.06, cloud - cloudAt(point + 0.018 * sun.xz));
    vec3 tint = mix(vec3(0.66, 0.7, 0.82), vec3(1.5, 1.25, 1.0), lit) * (1.0 + pow(sunward, 8.0));
    float opacity = smoothstep(0.47, 0.6, cloud + 0.15 * overcast) * smoothstep(0.02, 0.1, direction.y);
    gl_FragColor = vec4(develop(mix(color, tint * (1.0 - 0.72 * overcast), 0.9 * opacity)), 1.0);
}
#endif
