#extension GL_ANGLE_multi_draw : require
#pragma STDGL invariant(all)

void main() {
    gl_PointSize = float(gl_DrawID) + gl_DepthRange.near;
}
