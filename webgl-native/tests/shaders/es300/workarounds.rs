//! No workaround changes what is drawn.

use webgl_api::glsl::{Dialect, Workarounds};
use webgl_native::prelude::*;

use super::{context, running, translated};

/// Each alone, with whether GLSL ES 1.00 has what it rewrites.
fn each() -> [(Workarounds, bool); 11] {
    let with = |set: fn(&mut Workarounds)| {
        let mut workarounds = Workarounds::default();
        set(&mut workarounds);
        workarounds
    };
    [
        (with(|it| it.clamp_point_size = Some(8)), true),
        (with(|it| it.emulate_atan2 = true), true),
        (with(|it| it.unfold_short_circuits = true), true),
        (with(|it| it.zero_without_loops = true), true),
        (with(|it| it.rewrite_float_negation = true), true),
        (with(|it| it.add_and_true_to_loop_conditions = true), true),
        (with(|it| it.emulate_integer_abs = true), false),
        (with(|it| it.emulate_isnan = true), false),
        (with(|it| it.rewrite_do_while = true), false),
        (with(|it| it.pre_add_texel_fetch_offsets = true), false),
        (with(|it| it.clamp_frag_depth = true), false),
    ]
}

const POINT: &str = "void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 4.0; }";

/// `u` goes round the eight directions of a compass, and those between.
const SHARED: &str = "
    vec2 way = floor(vec2(cos(u * 0.3927), sin(u * 0.3927)) * 2.0 + 0.5), a[2];
    float turns = 0.0;
    for (int i = 0; i < 2; i++) a[i] -= -atan(way, way.yx) * (-mat2(1))[i][i];
    if (way.x > 0.0 && ++turns > 0.0 || way.y > 0.0 && (turns += 2.0) > 0.0) turns += 4.0;
    vec4 color = vec4(a[1] / 7.0 + 0.47, turns / 15.0, 1);";

const NEWER: &str = "
    int n = int(u);
    do { if (n % 3 == 0) continue; turns++; } while ((n /= 2) > 1);
    ivec2 size = abs(ivec2(way));
    bvec2 odd = isnan(uintBitsToFloat(uvec2(0x7F7FFFFF, 0xFF7FFFFFu) + uint(u)));
    color.b = (turns + float(size.x + 2 * size.y + 5 * int(odd.x) + int(odd.y))) / 51.0;
    color.a = texelFetchOffset(s, ivec2(int(u) % 2, 1), 0, ivec2(1, -1)).a;
    gl_FragDepth = u / 20.0;";

#[test]
fn the_same_is_drawn_with_each_workaround() {
    let gl = context();
    gl.enable(gl::DEPTH_TEST);
    gl.bind_texture(gl::TEXTURE_2D, &gl.create_texture());
    gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, gl::NEAREST);
    let (texels, format): (Vec<u8>, _) = ((0..24).collect(), gl::RGBA);
    gl.tex_image_2d(
        gl::TEXTURE_2D,
        0,
        format,
        3,
        2,
        0,
        format,
        gl::UNSIGNED_BYTE,
        &texels[..],
    );
    let globals = "precision highp float; uniform float u; uniform sampler2D s;";
    let older = [
        POINT.to_owned(),
        format!("{globals} void main() {{ {SHARED} gl_FragColor = color; }}"),
    ];
    let newer = [
        POINT.to_owned(),
        format!("{globals} out vec4 c; void main() {{ {SHARED} {NEWER} c = color; }}"),
    ]
    .map(|source| format!("#version 300 es\n{source}"));
    let drawn = |sources: &[String; 2]| {
        let computation = running(&gl, sources);
        let pixel = |u| {
            gl.clear(gl::DEPTH_BUFFER_BIT);
            computation.pixel(u)
        };
        (0..16).map(pixel).collect::<Vec<_>>()
    };
    for (sources, is_older) in [(older, true), (newer, false)] {
        let plain = translated(&sources, Dialect::Es300, Workarounds::default());
        let expected = drawn(&sources);
        assert!(
            expected.windows(2).all(|pair| pair[0] != pair[1]),
            "{expected:?}"
        );
        for (workarounds, _) in each().into_iter().filter(|it| it.1 || !is_older) {
            let rewritten = translated(&sources, Dialect::Es300, workarounds);
            assert_ne!(rewritten, plain, "{workarounds:?}");
            assert_eq!(drawn(&rewritten), expected, "{workarounds:?}");
        }
    }
}
