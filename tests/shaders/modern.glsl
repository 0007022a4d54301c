#version 300 es
// 第二种写法：GLSL ES 3.00，均匀采样，余弦在 main 里，步进带二分。
precision mediump float;
precision highp sampler2D;

uniform highp vec3 uLightDir, uLightRadiance, uCameraPos;
uniform sampler2D uGDiffuse, uGDepth;
uniform sampler2D uGNormalWorld, uGShadow;
in mat4 vWorldToScreen;
in vec4 vPosWorld;
layout(location = 0) out vec4 result;

#define SATURATE(x) clamp(x, 0.0, 1.0)
#define FETCH(channel) \
    texture(channel, at)
const int SAMPLE_NUM = 1;
const float PI = radians(180.0);
float stride = 0.08, slab = 0.3;
uint seed;

struct Texel { vec3 brdf; vec3 normal; vec3 sun; };

vec3 project(in vec3 p);
bool trace(vec3 from, vec3 along, out vec3 found);

float next() {
    seed = seed * 1664525u + 1013904223u;
    seed ^= seed >> 15;
    seed *= 2246822519u;
    return float(seed >> 8) / 16777216.0;
}

Texel fetch(vec2 at) {
    return Texel(pow(FETCH(uGDiffuse).rgb, vec3(2.2)) / PI, FETCH(uGNormalWorld).xyz, uLightRadiance * FETCH(uGShadow).x);
}

float slant(Texel t, vec3 way) { return max(0.0, dot(t.normal, way)); }
vec3 sunlit(Texel t) { return t.brdf * t.sun * slant(t, normalize(uLightDir)); }

void main() {
    seed = uint(gl_FragCoord.x) * 7919u + uint(gl_FragCoord.y) * 104729u;
    Texel here = fetch(project(vPosWorld.xyz).xy);
    vec3 n = here.normal;
    vec3 t = normalize(abs(n.x) > 0.5 ? vec3(n.y, -n.x, 0.0) : vec3(0.0, n.z, -n.y));
    vec3 sum = vec3(0.0);
    int cast_ = 0;
    do {
        float z = next(), phi = 2.0 * PI * next();
        vec3 local = vec3(sqrt(1.0 - z * z) * vec2(cos(phi), sin(phi)), z), found;
        vec3 way = local.x * t + local.y * cross(n, t) + local.z * n;
        if (!trace(vPosWorld.xyz + 0.015 * n, way, found)) continue;
        Texel there = fetch(project(found).xy);
        if (dot(there.normal, way) < 0.0) sum += here.brdf * slant(here, way) * sunlit(there) * (2.0 * PI);
    } while (++cast_ < SAMPLE_NUM);
    result = vec4(pow(SATURATE(sunlit(here) + sum / float(SAMPLE_NUM)), vec3(1.0 / 2.2)), 1.0);
}

vec3 project(in vec3 p) {
    vec4 clip = vWorldToScreen * vec4(p, 1.0);
    return vec3(clip.xy / clip.w * 0.5 + 0.5, clip.w);
}

float gap(vec3 p) {
    vec3 s = project(p);
    float depth = textureLod(uGDepth, s.xy, 0.0).r;
    return depth == 0.0 ? -1e3 : s.z - depth;
}

bool trace(vec3 from, vec3 along, out vec3 found) {
    float far = 0.0;
    while (far < 6.0) {
        far += stride;
        vec3 s = project(from + far * along);
        if (s.z < 0.0 || any(greaterThan(abs(s.xy - 0.5), vec2(0.5)))) return false;
        float behind = gap(from + far * along);
        if (behind <= 0.0 || behind > slab) continue;
        float near = far - stride;
        for (int k = 0; k < 5; ++k) {
            float middle = 0.5 * (near + far);
            if (gap(from + middle * along) > 0.0) far = middle; else near = middle;
        }
        found = from + far * along;
        return true;
    }
    return false;
}
