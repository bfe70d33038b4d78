#version 300 es
#extension all : warn
layout(location = 1) in mat2x3 a;
layout(row_major) uniform B { mat4x3 m; uint n[2]; } b[2];
struct S { int a[2]; };
const S s[] = S[](S(int[](1, 2 << 3)), S(int[2](~4, 5 % 3)));
flat out uint v[2];
float[2] f(float x[2]) { return x; }
void main() {
  int i = s[gl_VertexID].a.length();
  while (bool more = i-- > 0) v[i] ^= packHalf2x16(b[1].m[i] * a) >> b[0].n[i];
  gl_ClipDistance[1] = f(float[](determinant(inverse(mat2(1, 2, 3, 4))), 1e40f))[i];
}
@#version 300 es
precision lowp float;
uniform lowp isampler3D t;
flat in uint v[2];
layout(location = 1) out ivec4 c[2];
void main() {
  for (uint i = 0u; i < 60u; i++) do switch (v[i]) {
    case 0u: int k = 1; if (c[0].x > k) break; return;
    default: continue;
    case 1u: c[1] = texelFetchOffset(t, ivec3(k), 0, ivec3(1));
  } while (c[1].y < 0);
}
@v[1] gl_Position
