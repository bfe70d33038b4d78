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

pub const ATTRIBUTE_NAMES: [&str; 3] = ["position", "extra", "turn"];
