#define SAMPLE_NUM 1

const float STEP = 0.04;
const float THICKNESS = 0.25;
const int STEPS = 150;

vec3 EvalDiffuse(vec3 wi, vec3 wo, vec2 uv) {
  return GetGBufferDiffuse(uv) * INV_PI * max(dot(wi, GetGBufferNormalWorld(uv)), 0.0);
}

vec3 EvalDirectionalLight(vec2 uv) {
  return uLightRadiance * GetGBufferuShadow(uv);
}

bool RayMarch(vec3 ori, vec3 dir, out vec3 hitPos) {
  for (int i = 1; i <= STEPS; i++) {
    hitPos = ori + float(i) * STEP * dir;
    vec2 uv = GetScreenCoordinate(hitPos);
    if (uv != clamp(uv, 0.0, 1.0) || GetDepth(hitPos) <= 0.0) break;
    float behind = GetDepth(hitPos) - GetGBufferDepth(uv);
    if (behind > 0.0 && behind < THICKNESS) {
      return dot(dir, GetGBufferNormalWorld(uv)) < 0.0;
    }
  }
  return false;
}

void main() {
  float state = InitRand(gl_FragCoord.xy);
  vec2 uv = GetScreenCoordinate(vPosWorld.xyz);
  vec3 n = GetGBufferNormalWorld(uv);
  vec3 wi = normalize(uLightDir);
  vec3 wo = normalize(uCameraPos - vPosWorld.xyz);
  vec3 start = vPosWorld.xyz + 0.02 * n;
  vec3 b1, b2, hit, bounce = vec3(0.0);
  LocalBasis(n, b1, b2);
  for (int i = 0; i < SAMPLE_NUM; i++) {
    float pdf;
    vec3 dir = mat3(b1, b2, n) * SampleHemisphereCos(state, pdf);
    vec3 weight = EvalDiffuse(dir, wo, uv) / pdf;
    vec3 found = vec3(0.0);
    if (RayMarch(start, dir, hit)) {
      vec2 there = GetScreenCoordinate(hit);
      found = EvalDiffuse(wi, -dir, there) * EvalDirectionalLight(there);
    }
    bounce += weight * found * length(dir);
  }
  vec3 light = EvalDiffuse(wi, wo, uv) * EvalDirectionalLight(uv) + bounce / float(SAMPLE_NUM);
  vec3 colour = pow(clamp(light, 0.0, 1.0), vec3(1.0 / 2.2));
  gl_FragColor = vec4(colour, 1.0);
}
