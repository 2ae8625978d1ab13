// Poses a plant as sward's exports do: bent, fallen, cut and burnt away. The arguments are the
// attributes that sward_instances_fill writes. This compiles as GLSL 4.50 and as GLSL ES 3.00.

vec3 rotateBy(vec4 quaternion, vec3 v) {
    vec3 axis = vec3(quaternion);
    return v + 2.0 * cross(axis, cross(axis, v) + quaternion.w * v);
}

float cosineOf(float sine) {
    return sqrt(max(1.0 - sine * sine, 0.0));
}

// p is the vertex's offset from the plant's base and n is its normal, both in world axes.
void bendVertex(inout vec3 p, inout vec3 n, float plantHeight, vec2 tip) {
    if (p.y <= 0.0 || length(tip) < 1e-9)
        return;
    float amount = min(length(tip), 1.0), power = min(1.0 / amount, 2.0) - 1.0;
    vec3 direction = normalize(vec3(tip.x, 0.0, tip.y));
    float fraction = min(p.y / plantHeight, 1.0);
    float steepness = amount * pow(fraction, power);
    float sine = min(steepness * (power + 1.0), 1.0);

    // The fraction of its height that the vertex keeps when the stem's length is preserved,
    // integrated along the stem by four-point Gauss-Legendre quadrature.
    float rise = 0.1739274 * cosineOf(sine * pow(0.0694318, power)) +
                 0.3260726 * cosineOf(sine * pow(0.3300095, power)) +
                 0.3260726 * cosineOf(sine * pow(0.6699905, power)) +
                 0.1739274 * cosineOf(sine * pow(0.9305682, power));
    p += (direction * steepness - vec3(0.0, 1.0 - rise, 0.0)) * (fraction * plantHeight);

    float cosine = max(cosineOf(sine), 0.02);
    n = normalize(vec3(n.x * cosine, n.y - sine * dot(n, direction), n.z * cosine));
}

// Turns a mesh's vertex p and normal n into their offset from the plant's base and their normal,
// in world axes. `height` is the species' height at scale 1. `slope` matters only to a falling
// plant: it is the ground's rise per metre along the bend, over the plant's length.
void poseVertex(inout vec3 p, inout vec3 n, vec4 rotation, float scale, float height, vec2 bend,
                float fall, float slope) {
    p = rotateBy(rotation, p) * scale;
    n = rotateBy(rotation, n);
    bendVertex(p, n, height * scale, bend * (1.0 - fall));
    if (fall <= 0.0)
        return;

    // A broken plant straightens as it topples, and its leaves prop it 8 degrees off the ground.
    vec3 toward = dot(bend, bend) > 0.0 ? normalize(vec3(bend.x, 0.0, bend.y))
                                        : rotateBy(rotation, vec3(1.0, 0.0, 0.0));
    float halfAngle = 0.5 * fall * (radians(82.0) - atan(slope));
    vec4 topple = vec4(vec3(toward.z, 0.0, -toward.x) * sin(halfAngle), cos(halfAngle));
    p = rotateBy(topple, p);
    n = rotateBy(topple, n);
}

// Whether a point has been cut off. `restY` is its y in the mesh, times the plant's scale.
bool isCutOff(float restY, float stubble) {
    return stubble > 0.0 && abs(restY) > stubble;
}

// The product and the xorshift of 64-bit integers, held as (low, high).
highp uvec2 multiply64(highp uvec2 a, highp uvec2 b) {
    highp uint a0 = a.x & 0xffffu, a1 = a.x >> 16, b0 = b.x & 0xffffu, b1 = b.x >> 16;
    highp uint middle = a1 * b0 + (a0 * b0 >> 16);
    highp uint carry = a1 * b1 + (middle >> 16) + ((a0 * b1 + (middle & 0xffffu)) >> 16);
    return uvec2(a.x * b.x, carry + a.x * b.y + a.y * b.x);
}

highp uvec2 xorShift64(highp uvec2 a, int bits) {
    return a ^ uvec2((a.x >> bits) | (a.y << (32 - bits)), a.y >> bits);
}

// The number from 0 to 1 that makes a burning edge ragged: SplitMix64 of each run of four of the
// mesh's triangles. Without gl_PrimitiveID, any noise that is fixed to the mesh looks as good.
float dissolveNoise(int triangle) {
    highp uvec2 bits = multiply64(uvec2(triangle / 4 + 1, 0), uvec2(0x7f4a7c15u, 0x9e3779b9u));
    bits = multiply64(xorShift64(bits, 30), uvec2(0x1ce4e5b9u, 0xbf58476du));
    bits = multiply64(xorShift64(bits, 27), uvec2(0x133111ebu, 0x94d049bbu));
    return float(bits.y) / 4294967296.0;
}

// Whether a point has burnt away. `heightFraction` is its y in the mesh over the mesh's height.
// A plant burns from the top down, and its stems, which are its first section, last the longest.
bool isDissolved(float heightFraction, float noise, bool isStem, float dissolve) {
    float threshold = 0.85 * clamp(1.0 - heightFraction, 0.0, 1.0) + 0.15 * noise;
    return threshold * (isStem ? 1.0 : 0.9) < dissolve;
}
