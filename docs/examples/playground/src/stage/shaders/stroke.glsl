// A line between two points, which is not lit.

varying vec4 vInk;

#ifdef VERTEX
uniform vec2 viewport;
attribute vec4 start, end; // A point, and the width there in pixels.
attribute vec4 ink;

void main() {
    vec4 a = project(start.xyz), b = project(end.xyz);
    vec2 along = normalize((b.xy / b.w - a.xy / a.w) * viewport + 1e-6);
    bool isEnd = position.x > 0.0;
    gl_Position = isEnd ? b : a;
    gl_Position.xy += vec2(-along.y, along.x) * position.y * (isEnd ? end.w : start.w) * gl_Position.w / viewport;
    // A line that passes behind the eye is left out.
    if (min(a.w, b.w) <= 0.0)
        gl_Position = vec4(0.0);
    vInk = ink;
}
#else
void main() {
    gl_FragColor = linearToOutputTexel(vInk);
}
#endif
