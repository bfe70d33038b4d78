//! The built-in functions that GLSL ES 3.00 adds, apart from texture lookups.

use half::f16;

use super::Availability;
use super::common::{clamp, max, min, sign};
use super::function::Evaluate::{Columns, Components, Interpolates, Vectors, Writes};
use super::function::{BuiltinFunction, ONE, Overloads, each, row, unless};
use super::patterns::Pattern::{Column, Matrix, Square, Transposed};
use super::patterns::{BGEN, BVEC, FLOAT, GEN, IGEN, INT, UGEN, UINT, UVEC, VEC, VEC2};
use crate::glsl::extensions::Extension;

const INTS: Overloads = &[&[IGEN, IGEN], &[IGEN, INT]];
const UINTS: Overloads = &[&[UGEN, UGEN], &[UGEN, UINT]];

const fn test(name: &'static str, f: fn(&[f64]) -> f64) -> BuiltinFunction {
    row(name, BVEC, &[&[UVEC, UVEC]], Components(f))
}

const fn packer(name: &'static str, f: fn(&[&[f64]]) -> Vec<f64>) -> BuiltinFunction {
    row(name, UINT, &[&[VEC2]], Vectors(f))
}

const fn unpacker(name: &'static str, f: fn(&[&[f64]]) -> Vec<f64>) -> BuiltinFunction {
    row(name, VEC2, &[&[UINT]], Vectors(f))
}

const fn derivative(name: &'static str) -> BuiltinFunction {
    each(name, ONE, |_| 0.0).only(Availability::FRAGMENT)
}

const fn interpolator(name: &'static str, overloads: Overloads) -> BuiltinFunction {
    let availability = Availability::FRAGMENT.with(Extension::MultisampleInterpolation);
    row(name, GEN, overloads, Interpolates).only(availability)
}

#[rustfmt::skip]
pub static FUNCTIONS: &[BuiltinFunction] = &[
    each("sinh", ONE, |x| x[0].sinh()),
    each("cosh", ONE, |x| x[0].cosh()),
    each("tanh", ONE, |x| x[0].tanh()),
    each("asinh", ONE, |x| x[0].asinh()),
    each("acosh", ONE, |x| unless(x[0] < 1.0, x[0].acosh())),
    each("atanh", ONE, |x| unless(x[0].abs() >= 1.0, x[0].atanh())),
    each("trunc", ONE, |x| x[0].trunc()),
    each("round", ONE, |x| x[0].round()),
    each("roundEven", ONE, |x| x[0].round_ties_even()),
    each("mix", &[&[GEN, GEN, BGEN]], |x| x[usize::from(x[2] != 0.0)]),
    row("modf", GEN, &[&[GEN, GEN]], Writes),
    row("abs", IGEN, &[&[IGEN]], Components(|x| x[0].abs())),
    row("sign", IGEN, &[&[IGEN]], Components(sign)),
    row("min", IGEN, INTS, Components(min)),
    row("min", UGEN, UINTS, Components(min)),
    row("max", IGEN, INTS, Components(max)),
    row("max", UGEN, UINTS, Components(max)),
    row("clamp", IGEN, &[&[IGEN, IGEN, IGEN], &[IGEN, INT, INT]], Components(clamp)),
    row("clamp", UGEN, &[&[UGEN, UGEN, UGEN], &[UGEN, UINT, UINT]], Components(clamp)),
    row("isnan", BGEN, ONE, Components(|x| x[0].is_nan().into())),
    row("isinf", BGEN, ONE, Components(|x| x[0].is_infinite().into())),
    row("floatBitsToInt", IGEN, ONE, Components(|x| bits(x[0]).cast_signed().into())),
    row("floatBitsToUint", UGEN, ONE, Components(|x| bits(x[0]).into())),
    each("intBitsToFloat", &[&[IGEN]], from_bits),
    each("uintBitsToFloat", &[&[UGEN]], from_bits),
    packer("packSnorm2x16", |v| pack(v, |x| (x.clamp(-1.0, 1.0) * 32767.0).round() as i16 as u16)),
    packer("packUnorm2x16", |v| pack(v, |x| (x.clamp(0.0, 1.0) * 65535.0).round() as u16)),
    packer("packHalf2x16", |v| pack(v, |x| f16::from_f64(x).to_bits())),
    unpacker("unpackSnorm2x16", |v| unpack(v, |x| (f64::from(x as i16) / 32767.0).max(-1.0))),
    unpacker("unpackUnorm2x16", |v| unpack(v, |x| f64::from(x) / 65535.0)),
    unpacker("unpackHalf2x16", |v| unpack(v, |x| f16::from_bits(x).into())),
    row("outerProduct", Matrix, &[&[Column, VEC]], Vectors(outer_product)),
    row("transpose", Transposed, &[&[Matrix]], Columns(transpose)),
    row("determinant", FLOAT, &[&[Square]], Columns(|m| vec![determinant(m)])),
    row("inverse", Square, &[&[Square]], Columns(inverse)),
    test("lessThan", |x| f64::from(x[0] < x[1])),
    test("lessThanEqual", |x| f64::from(x[0] <= x[1])),
    test("greaterThan", |x| f64::from(x[0] > x[1])),
    test("greaterThanEqual", |x| f64::from(x[0] >= x[1])),
    test("equal", |x| f64::from(x[0] == x[1])),
    test("notEqual", |x| f64::from(x[0] != x[1])),
    derivative("dFdx"),
    derivative("dFdy"),
    derivative("fwidth"),
    interpolator("interpolateAtCentroid", ONE),
    interpolator("interpolateAtSample", &[&[GEN, INT]]),
    interpolator("interpolateAtOffset", &[&[GEN, VEC2]]),
];

fn bits(value: f64) -> u32 {
    (value as f32).to_bits()
}

fn from_bits(x: &[f64]) -> f64 {
    f32::from_bits(x[0] as i64 as u32).into()
}

fn pack(v: &[&[f64]], half: fn(f64) -> u16) -> Vec<f64> {
    vec![f64::from(half(v[0][0])) + 65536.0 * f64::from(half(v[0][1]))]
}

fn unpack(v: &[&[f64]], half: fn(u16) -> f64) -> Vec<f64> {
    let word = v[0][0] as u32;
    vec![half(word as u16), half((word >> 16) as u16)]
}

fn outer_product(v: &[&[f64]]) -> Vec<f64> {
    let columns = v[1].iter().map(|y| v[0].iter().map(move |x| x * y));
    columns.flatten().collect()
}

fn transpose(columns: &[&[f64]]) -> Vec<f64> {
    let row = |row: usize| columns.iter().map(move |column| column[row]);
    (0..columns[0].len()).flat_map(row).collect()
}

fn determinant(columns: &[&[f64]]) -> f64 {
    let term = |row: usize| columns[0][row] * cofactor(columns, 0, row);
    match columns.len() {
        0 => 1.0,
        size => (0..size).map(term).sum(),
    }
}

fn cofactor(columns: &[&[f64]], column: usize, row: usize) -> f64 {
    let shorten = |column: &&[f64]| [&column[..row], &column[row + 1..]].concat();
    let mut minor: Vec<_> = columns.iter().map(shorten).collect();
    minor.remove(column);
    let sign = [1.0, -1.0][(column + row) % 2];
    sign * determinant(&minor.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

fn inverse(columns: &[&[f64]]) -> Vec<f64> {
    let (size, whole) = (columns.len(), determinant(columns));
    let entry = |at: usize| {
        unless(
            whole == 0.0,
            cofactor(columns, at % size, at / size) / whole,
        )
    };
    (0..size * size).map(entry).collect()
}
