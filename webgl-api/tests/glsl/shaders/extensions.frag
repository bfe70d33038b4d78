#extension GL_EXT_draw_buffers : require
#extension GL_EXT_frag_depth : enable
#extension GL_EXT_shader_texture_lod : enable
#extension GL_OES_standard_derivatives : enable
precision mediump float;

uniform sampler2D layers[2];

void main() {
    for (int i = 0; i < 2; i++) {
        gl_FragData[i] = texture2DLodEXT(layers[i], dFdx(gl_PointCoord), 1.0);
    }
    if (gl_FrontFacing) gl_FragDepthEXT = 0.5;
}
