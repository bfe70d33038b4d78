#version 300 es
#extension GL_ANGLE_clip_cull_distance : require
layout(location = 1) in mat2x4 bone;
in uint kind;
layout(std140) uniform Camera { layout(row_major) mat4x3 view; vec4 planes[2]; };
invariant out vec2 uv;
flat out uint id;

const vec2 CORNERS[] = vec2[](vec2(0), vec2(1, 0), vec2(0, 1));

void main() {
  uv = CORNERS[gl_VertexID % CORNERS.length()] - CORNERS[kind];
  id = packUnorm2x16(uv);
  gl_Position = vec4(view * (bone * uv), 1);
  gl_ClipDistance[1] = dot(planes[kind], gl_Position);
}
