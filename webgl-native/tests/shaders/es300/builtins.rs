//! The driver has each built-in function that we accept, and gives what we fold it to.

use webgl_api::glsl::{self, Dialect, Environment, Workarounds};

use super::{START, assert_computes, context, running, sources, translated};
use crate::support::Stage;

#[test]
fn folded_and_computed_values_agree() {
    // `F`, `I` and `U` are 1.0, 1 and 1u, either constant or not.
    let expressions = [
        "vec4(sinh(F), cosh(F), tanh(F), asinh(F) + acosh(F * 2.0) + atanh(F / 2.0))",
        "vec4(trunc(-1.7 * F), round(1.7 * F), roundEven(2.5 * F), mix(F, 3.0, F > 0.0))",
        "vec4(abs(-7 * I), sign(-I), clamp(9u * U, 1u, 4u), 17 % (5 * I))",
        "vec4(-8 * I >> 1, (0u - U) >> 24, ~I & 12 | 3 ^ I, int(0xFFFFFFF0u * U))",
        "vec4(inverse(mat3(2, 0, F, 1, 3, 2, 1, 1, 4))[1], determinant(mat4(F, 2, 3, 4, 0, 1, 5, 2, 7, 1, 1, 0, 3, 3, 0, 2)))",
        "vec4(transpose(outerProduct(vec3(F, 2, 3), vec2(4, 5)))[2], vec3(F, 2, 3) * mat2x3(mat4(2)))",
        "(mat2x4(F, 2, 3, 4, 5, 6, 7, 8) * mat3x2(1, 2, 3, 4, 5, 6))[2]",
        "vec4(unpackHalf2x16(packHalf2x16(vec2(F / 3.0, -9))), unpackSnorm2x16(packUnorm2x16(vec2(0.25, 0.7) * F)))",
        "vec4(floatBitsToUint(F) >> 23, intBitsToFloat(0x40000000 * I), isinf(1e40 * F), isnan(uintBitsToFloat(0x7FC00000u * U)))",
    ];
    let mut body = String::new();
    for (bit, expression) in expressions.iter().enumerate() {
        let with = |[f, i, u]: [&str; 3]| {
            format!(
                "\n#define F {f}\n#define I {i}\n#define U {u}\n{expression}\n#undef F\n#undef I\n#undef U\n"
            )
        };
        let (folded, computed) = (with(["1.0", "1", "1u"]), with(["u", "n", "uint(n)"]));
        body += &format!(
            "{{ const vec4 a = {folded}; if (!(distance(a, {computed}) < 1e-3)) x |= 1u << {bit}; }}"
        );
    }
    assert_computes("", &body, &[(1, 0)]);
}

#[test]
fn our_packing_functions_give_what_the_drivers_do() {
    // Sums a hash of each result, for 256 of the 65,536 values of 16 bits.
    let body = "
        for (uint i = 0u; i < 256u; i++) {
            uint bits = (uint(n) << 8 | i) * 0x10001u ^ 0x80000000u;
            vec2 h = unpackHalf2x16(bits), s = unpackSnorm2x16(bits), p = unpackUnorm2x16(bits);
            uvec2 exact = isnan(h.x) ? uvec2(1) : floatBitsToUint(h) ^ packHalf2x16(h);
            x = x * 31u + exact.x + exact.y / 3u + uint(isnan(unpackHalf2x16(packHalf2x16(h)).y));
            x = x * 31u + packSnorm2x16(s * 2.0) + packUnorm2x16(p * 3.0) / 5u;
        }
        x = x ^ x >> 8;";
    let own = sources(Stage::Fragment, "", body);
    let ours = translated(&own, Dialect::Core330, Workarounds::default());
    assert!(ours[1].contains("own_packHalf2x16"));
    let [own, ours] = [own, ours].map(|sources| running(&context(), &sources));
    for n in 0..256 {
        assert_eq!(own.result(n), ours.result(n), "{n:#x}");
    }
}

#[test]
fn the_driver_has_every_texture_lookup() {
    let samplers = ["2D", "3D", "Cube", "2DArray"]
        .into_iter()
        .flat_map(|shape| {
            let shadow = (shape != "3D").then(|| format!("sampler{shape}Shadow"));
            ["", "i", "u"]
                .map(|kind| format!("{kind}sampler{shape}"))
                .into_iter()
                .chain(shadow)
        });
    let environment = Environment {
        webgl2: true,
        ..Environment::default()
    };
    let (gl, mut count) = (context(), 0);
    for sampler in samplers {
        let globals = format!("uniform highp {sampler} s;");
        let is_accepted = |call: &String| {
            let source = format!("{START} {globals} void main() {{ float u; {call}; }}");
            glsl::compile(&source, glsl::Stage::Fragment, &environment).is_ok()
        };
        let calls: Vec<_> = candidates().filter(is_accepted).collect();
        count += calls.len();
        let body: String = calls
            .iter()
            .map(|call| format!("x += uint({call});"))
            .collect();
        running(&gl, &sources(Stage::Fragment, &globals, &body));
    }
    // As many as the specification has, with each `gsampler` counted three times.
    assert_eq!(count, 211);
}

fn candidates() -> impl Iterator<Item = String> {
    let forms = [
        "textureSize(s, 0)",
        "texelFetch(s, iP, 0)",
        "texelFetchOffset(s, iP, 0, iD)",
        "texture#(s, P)",
        "texture#(s, P, u)",
        "texture#Offset(s, P, iD)",
        "texture#Offset(s, P, iD, u)",
        "texture#Lod(s, P, u)",
        "texture#LodOffset(s, P, u, iD)",
        "texture#Grad(s, P, D, D)",
        "texture#GradOffset(s, P, D, D, iD)",
    ];
    let mut calls = std::collections::BTreeSet::new();
    for (form, projection) in forms.iter().flat_map(|form| [(form, ""), (form, "Proj")]) {
        for (p, d) in [(2, 2), (3, 2), (3, 3), (4, 2), (4, 3)] {
            let call = form
                .replace('P', &format!("vec{p}(u)"))
                .replace('D', &format!("vec{d}(1)"));
            calls.insert(call.replace('#', projection));
        }
    }
    calls.into_iter()
}
