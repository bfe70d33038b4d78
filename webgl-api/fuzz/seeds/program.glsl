#extension GL_ANGLE_multi_draw : enable
attribute vec4 a; attribute mat3 b; attribute vec2 c;
uniform struct { lowp vec4 x[2]; } u;
invariant varying vec3 v[2];
invariant gl_Position;
void main() { v[1] = b * a.xyz; gl_Position = u.x[gl_DrawID] + c.stts; }
@
#extension GL_EXT_draw_buffers : enable
#extension GL_EXT_blend_func_extended : enable
#extension GL_EXT_frag_depth : enable
uniform struct { lowp vec4 x[2]; } u;
varying lowp vec3 v[2];
invariant v, gl_FragCoord;
void main() {
  if (!gl_FrontFacing) discard;
  gl_FragData[1] = u.x[0];
  gl_SecondaryFragDataEXT[0].rgb = v[0];
  gl_FragDepthEXT = gl_DepthRange.far;
}
