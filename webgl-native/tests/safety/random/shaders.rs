//! The shaders that programs are made from. They are few and short, as a driver compiles each
//! again for every state that it draws with.

use webgl_native::extensions::ExtensionId;

/// Each writes `place`, and all but the last read `position`.
pub const VERTEX: [(Option<ExtensionId>, &str); 6] = [
    (
        None,
        "attribute vec4 position; varying vec3 place;
        void main() { place = position.xyz; gl_Position = vec4(position.xy * 4.0 - 2.0, position.z, 1); gl_PointSize = 3.0; }",
    ),
    (
        None,
        "attribute vec4 position; attribute vec3 extra; uniform mat4 m4; uniform float size; varying vec3 place;
        void main() { place = extra; gl_Position = m4 * position - vec4(1, 1, 0, 0); gl_PointSize = size * 9.0; }",
    ),
    (
        None,
        "attribute vec2 position; attribute mat2 turn; uniform vec2 list[3]; uniform int index; varying vec3 place;
        void main() { place = position.xyx; gl_Position = vec4(turn * position - list[index], 0, 1); gl_PointSize = 1.0; }",
    ),
    (
        None,
        "attribute vec3 position; uniform sampler2D heights; varying vec3 place;
        void main() { place = texture2DLod(heights, position.xy, position.z).rgb; gl_Position = vec4(position * 2.0 - 1.0, 1); gl_PointSize = 2.0; }",
    ),
    (
        Some(ExtensionId::WebglMultiDraw),
        "#extension GL_ANGLE_multi_draw : require
        attribute vec2 position; varying vec3 place;
        void main() { place = vec3(gl_DrawID) / 4.0; gl_Position = vec4(position * 3.0 - 1.5, 0, 1); gl_PointSize = 2.0; }",
    ),
    (
        None,
        "uniform vec4 point; varying vec3 place;
        void main() { place = point.xyz; gl_Position = point; gl_PointSize = 4.0; }",
    ),
];

pub const FRAGMENT: [(Option<ExtensionId>, &str); 10] = [
    (
        None,
        "precision mediump float; uniform sampler2D picture; varying vec3 place;
        void main() { gl_FragColor = texture2D(picture, place.xy); }",
    ),
    (
        None,
        "precision mediump float; uniform samplerCube cube; varying vec3 place;
        void main() { gl_FragColor = textureCube(cube, place - 0.5); }",
    ),
    (
        None,
        "precision mediump float; uniform sampler2D pair[2]; uniform samplerCube cube; varying vec3 place;
        void main() { gl_FragColor = texture2D(pair[0], place.xy) * texture2D(pair[1], place.yz) + textureCube(cube, place); }",
    ),
    (
        None,
        "precision mediump float; struct Light { vec3 color; bool on; }; uniform Light lights[2];
        uniform mat2 m2[2]; uniform mat3 m3; uniform ivec2 i2; uniform ivec3 i3; uniform ivec4 i4[2]; uniform bvec3 flags; uniform float weights[4];
        void main() { gl_FragColor = vec4(m3 * lights[1].color + vec3(i3) * vec3(flags), lights[0].on) * weights[1] + vec4(m2[1] * vec2(i2), i4[1].xy); }",
    ),
    (None, "void main() {}"),
    (
        Some(ExtensionId::WebglDrawBuffers),
        "#extension GL_EXT_draw_buffers : require
        precision mediump float; uniform vec4 color;
        void main() { gl_FragData[0] = color; gl_FragData[1] = color.abgr; }",
    ),
    (
        Some(ExtensionId::ExtFragDepth),
        "#extension GL_EXT_frag_depth : require
        precision mediump float; varying vec3 place;
        void main() { if (place.y > 0.8) discard; gl_FragColor = place.xyzx; gl_FragDepthEXT = place.x; }",
    ),
    (
        Some(ExtensionId::OesStandardDerivatives),
        "#extension GL_OES_standard_derivatives : require
        precision mediump float; varying vec3 place;
        void main() { gl_FragColor = vec4(fwidth(place), 1); }",
    ),
    (
        Some(ExtensionId::ExtShaderTextureLod),
        "#extension GL_EXT_shader_texture_lod : require
        precision mediump float; uniform sampler2D picture; uniform float level; varying vec3 place;
        void main() { gl_FragColor = texture2DLodEXT(picture, place.xy, level * 5.0); }",
    ),
    (
        Some(ExtensionId::WebglBlendFuncExtended),
        "#extension GL_EXT_blend_func_extended : require
        precision mediump float; uniform vec4 color;
        void main() { gl_FragColor = color; gl_SecondaryFragColorEXT = color.abgr; }",
    ),
];

/// Each writes `place` and `tag`, and all but the last read `position`.
pub const VERTEX_300: [(Option<ExtensionId>, &str); 7] = [
    (
        None,
        "in vec4 position; out vec3 place; flat out ivec2 tag;
        void main() { place = position.xyz; tag = ivec2(gl_VertexID, gl_InstanceID); gl_Position = vec4(position.xy * 4.0 - 2.0, position.z, 1); gl_PointSize = 3.0; }",
    ),
    (
        None,
        "in vec3 position; in ivec2 extra; in uvec4 turn; out vec3 place; flat out ivec2 tag;
        void main() { place = position; tag = extra + ivec2(turn.xw); gl_Position = vec4(position * 3.0 - 1.5, 1); gl_PointSize = 2.0; }",
    ),
    (
        None,
        "in vec2 position; in mat2x3 turn; uniform Shared { mat3x2 skew; vec4 rows[3]; }; uniform int index; out vec3 place; flat out ivec2 tag;
        void main() { place = turn * position; tag = ivec2(rows[index]); gl_Position = vec4(skew * place * 2.0 - 1.0, 0, 1); gl_PointSize = 1.0; }",
    ),
    (
        None,
        "in vec3 position; uniform mat2x3 a; uniform mat2x4 b; uniform mat3x2 c[2]; uniform mat3x4 d; uniform mat4x2 e; uniform mat4x3 f; uniform mat4 g; uniform mat3 h; uniform mat2 i; out vec3 place; flat out ivec2 tag;
        void main() { place = a[0] + f[1] + h[2]; tag = ivec2(c[1][0] + e[3] + i[1]); gl_Position = vec4(position * 2.0 - 1.0, 1) + b[0] * d[1] * g[2]; gl_PointSize = 2.0; }",
    ),
    (
        Some(ExtensionId::WebglClipCullDistance),
        "#extension GL_ANGLE_clip_cull_distance : require
        in vec2 position; out vec3 place; flat out ivec2 tag;
        void main() { place = position.xyx; tag = ivec2(1); gl_ClipDistance[1] = position.x - 0.2; gl_Position = vec4(position * 3.0 - 1.5, 0, 1); gl_PointSize = 2.0; }",
    ),
    (
        None,
        "in vec3 position; uniform highp usampler2D heights; out vec3 place; flat out ivec2 tag;
        void main() { place = position; tag = ivec2(texelFetch(heights, ivec2(position.xy * 9.0), gl_VertexID - 1)); gl_Position = vec4(position * 2.0 - 1.0, 1); gl_PointSize = 2.0; }",
    ),
    (
        None,
        "out vec3 place; flat out ivec2 tag;
        void main() { tag = ivec2(gl_VertexID & 1, gl_VertexID & 2); place = vec3(tag, 0); gl_Position = vec4(place * 2.0 - 1.0, 1); gl_PointSize = 4.0; }",
    ),
];

/// These follow the declarations of `place`, `tag` and every precision.
pub const FRAGMENT_300: [&str; 9] = [
    "out vec4 color; uniform sampler3D volume; uniform sampler2DArray layers;
    void main() { color = texture(volume, place) + texelFetch(layers, ivec3(tag, 1), tag.x & 3); }",
    "out vec4 color; uniform sampler2D picture; uniform samplerCube cube;
    void main() { color = texelFetch(picture, tag & 1, tag.x & 3) + textureLod(cube, place - 0.5, 1.0); }",
    "out vec4 color; uniform sampler2DShadow plain; uniform samplerCubeShadow around; uniform sampler2DArrayShadow stack;
    void main() { color = vec4(texture(plain, place), texture(around, place.xyzx), texture(stack, place.xyzz), 1); }",
    "out ivec4 ints; uniform isampler3D volume; uniform isamplerCube cube;
    void main() { ints = texture(volume, place) + texture(cube, place); }",
    "out uvec4 uints; uniform usampler2DArray layers; uniform uint u1; uniform uvec2 u2[2]; uniform uvec3 u3; uniform uvec4 u4;
    void main() { uints = texture(layers, place) + uvec4(u3, u1) + u2[1].xyxy + u4; }",
    "layout(location = 0) out vec4 color; layout(location = 1) out ivec4 ints; layout(location = 2) out uvec4 uints;
    void main() { color = place.xyzx; ints = tag.xyxy; uints = uvec4(tag, 1, 2); }",
    "out vec4 color; uniform Light { vec3 glow; float weights[2]; } lights[2];
    void main() { color = vec4(lights[0].glow, lights[1].weights[tag.x]); }",
    "out vec4 color; uniform float f1[3]; uniform vec2 f2; uniform vec3 f3; uniform vec4 f4; uniform int i1; uniform ivec2 i2; uniform ivec3 i3; uniform ivec4 i4[2];
    void main() { color = vec4(f3, f1[tag.x]) * f4 + f2.xyxy + vec4(ivec4(i3, i1) + i2.xyxy + i4[1]); gl_FragDepth = place.x; }",
    "void main() {}",
];

pub const FRAGMENT_300_START: &str = "
    precision highp float; precision highp int; precision highp sampler3D; precision highp sampler2DArray;
    precision highp sampler2DShadow; precision highp samplerCubeShadow; precision highp sampler2DArrayShadow;
    precision highp isampler3D; precision highp isamplerCube; precision highp usampler2DArray;
    in vec3 place; flat in ivec2 tag;";

pub const ATTRIBUTE_NAMES: [&str; 3] = ["position", "extra", "turn"];

/// By the kind of number that each holds.
pub const OUTPUT_NAMES: [&str; 3] = ["color", "ints", "uints"];
