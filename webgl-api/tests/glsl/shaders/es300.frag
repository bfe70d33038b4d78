#version 300 es
#extension GL_EXT_conservative_depth : require
#extension GL_OES_sample_variables : require
precision mediump float;
struct Layer { lowp sampler2DArray map; };
uniform Layer layers[2];
centroid in vec2 uv;
flat in uint id;
layout(location = 1) out vec4 colors[2];
layout(depth_greater) out float gl_FragDepth;

void main() {
  uint turn = id;
  do {
    switch (turn & 3u) {
      case 0u:
        float weight = 0.5;
        if (uv.x > weight) break;
        colors[1].r = weight;
      default:
        continue;
      case 2u:
      case 3u:
        colors[0] += textureOffset(layers[turn].map, vec3(uv, gl_SampleID), ivec2(1, -1));
    }
    gl_FragDepth = 1.0;
  } while ((turn >>= 2) > 0u);
}
