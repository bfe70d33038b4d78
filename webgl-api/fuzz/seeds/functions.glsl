precision mediump float;
struct M { sampler2D s[2]; float w; };
uniform M m[2];
uniform samplerCube sky;
float f(const in float x, out vec2 y[2], inout int);
vec4 look(M one, sampler2D s) {
  for (int i = 1; i >= 0; i -= 1) if (one.w > 0.0) return texture2D(one.s[i], vec2(i));
}
void main() {
  vec2 y[2]; int k;
  for (int i = 0; i < 2; ++i) {
    if (k++ > 2) continue; else if (k < 0) break;
    vec4 c = look(m[i], m[i].s[1 - i]) * textureCube(sky, vec3(f(1.0, y, k), y[i > 0 ? 0 : 1]));
  }
}
float f(const in float x, out vec2 y[2], inout int k) { k *= 2; return x; }
