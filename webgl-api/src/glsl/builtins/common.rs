//! The built-in functions that both versions of the language have.

use super::function::Evaluate::{Components, Vectors};
use super::function::{BuiltinFunction, ONE, Overloads, each, row, unless};
use super::patterns::Pattern::Matrix;
use super::patterns::{BOOL, BVEC, FLOAT, GEN, IVEC, VEC, VEC3};
use crate::glsl::types::Scalar;

const TWO: Overloads = &[&[GEN, GEN]];
const TWO_OR_SCALAR: Overloads = &[&[GEN, GEN], &[GEN, FLOAT]];
const ORDERED: Overloads = &[&[VEC, VEC], &[IVEC, IVEC]];
const COMPARABLE: Overloads = &[&[VEC, VEC], &[IVEC, IVEC], &[BVEC, BVEC]];

const fn test(name: &'static str, overloads: Overloads, f: fn(&[f64]) -> f64) -> BuiltinFunction {
    row(name, BVEC, overloads, Components(f))
}

#[rustfmt::skip]
pub static FUNCTIONS: &[BuiltinFunction] = &[
    each("radians", ONE, |x| x[0].to_radians()),
    each("degrees", ONE, |x| x[0].to_degrees()),
    each("sin", ONE, |x| x[0].sin()),
    each("cos", ONE, |x| x[0].cos()),
    each("tan", ONE, |x| x[0].tan()),
    each("asin", ONE, |x| unless(x[0].abs() > 1.0, x[0].asin())),
    each("acos", ONE, |x| unless(x[0].abs() > 1.0, x[0].acos())),
    each("atan", ONE, |x| x[0].atan()),
    each("atan", TWO, |x| unless(x == [0.0, 0.0], x[0].atan2(x[1]))),
    each("pow", TWO, |x| unless(x[0] < 0.0 || (x[0] == 0.0 && x[1] <= 0.0), x[0].powf(x[1]))),
    each("exp", ONE, |x| x[0].exp()),
    each("log", ONE, |x| unless(x[0] <= 0.0, x[0].ln())),
    each("exp2", ONE, |x| x[0].exp2()),
    each("log2", ONE, |x| unless(x[0] <= 0.0, x[0].log2())),
    each("sqrt", ONE, |x| unless(x[0] < 0.0, x[0].sqrt())),
    each("inversesqrt", ONE, |x| unless(x[0] <= 0.0, x[0].sqrt().recip())),
    each("abs", ONE, |x| x[0].abs()),
    each("sign", ONE, sign),
    each("floor", ONE, |x| x[0].floor()),
    each("ceil", ONE, |x| x[0].ceil()),
    each("fract", ONE, |x| x[0] - x[0].floor()),
    each("mod", TWO_OR_SCALAR, |x| x[0] - x[1] * (x[0] / x[1]).floor()),
    each("min", TWO_OR_SCALAR, min),
    each("max", TWO_OR_SCALAR, max),
    each("clamp", &[&[GEN, GEN, GEN], &[GEN, FLOAT, FLOAT]], clamp),
    each("mix", &[&[GEN, GEN, GEN], &[GEN, GEN, FLOAT]], |x| x[0] * (1.0 - x[2]) + x[1] * x[2]),
    each("step", &[&[GEN, GEN], &[FLOAT, GEN]], |x| 1.0 - f64::from(x[1] < x[0])),
    each("smoothstep", &[&[GEN, GEN, GEN], &[FLOAT, FLOAT, GEN]], smoothstep),
    row("length", FLOAT, ONE, Vectors(|v| vec![length(v[0])])),
    row("distance", FLOAT, TWO, Vectors(|v| vec![length(&combine(1.0, v[0], -1.0, v[1]))])),
    row("dot", FLOAT, TWO, Vectors(|v| vec![dot(v[0], v[1])])),
    row("cross", VEC3, &[&[VEC3, VEC3]], Vectors(cross)),
    row("normalize", GEN, ONE, Vectors(normalize)),
    row("faceforward", GEN, &[&[GEN, GEN, GEN]], Vectors(faceforward)),
    row("reflect", GEN, TWO, Vectors(|v| combine(1.0, v[0], -2.0 * dot(v[0], v[1]), v[1]))),
    row("refract", GEN, &[&[GEN, GEN, FLOAT]], Vectors(refract)),
    row("matrixCompMult", Matrix, &[&[Matrix, Matrix]], Components(|x| x[0] * x[1])),
    test("lessThan", ORDERED, |x| f64::from(x[0] < x[1])),
    test("lessThanEqual", ORDERED, |x| f64::from(x[0] <= x[1])),
    test("greaterThan", ORDERED, |x| f64::from(x[0] > x[1])),
    test("greaterThanEqual", ORDERED, |x| f64::from(x[0] >= x[1])),
    test("equal", COMPARABLE, |x| f64::from(x[0] == x[1])),
    test("notEqual", COMPARABLE, |x| f64::from(x[0] != x[1])),
    test("not", &[&[BVEC]], |x| 1.0 - x[0]),
    row("any", BOOL, &[&[BVEC]], Vectors(|v| vec![f64::from(v[0].contains(&1.0))])),
    row("all", BOOL, &[&[BVEC]], Vectors(|v| vec![f64::from(!v[0].contains(&0.0))])),
];

pub fn sign(x: &[f64]) -> f64 {
    f64::from(x[0] > 0.0) - f64::from(x[0] < 0.0)
}

pub fn min(x: &[f64]) -> f64 {
    if x[1] < x[0] { x[1] } else { x[0] }
}

pub fn max(x: &[f64]) -> f64 {
    if x[0] < x[1] { x[1] } else { x[0] }
}

pub fn clamp(x: &[f64]) -> f64 {
    unless(x[1] > x[2], x[0].max(x[1]).min(x[2]))
}

fn normalize(v: &[&[f64]]) -> Vec<f64> {
    let length = length(v[0]);
    scale(unless(length == 0.0, length.recip()), v[0])
}

fn smoothstep(x: &[f64]) -> f64 {
    let t = ((x[2] - x[0]) / (x[1] - x[0])).clamp(0.0, 1.0);
    unless(x[0] >= x[1], t * t * (3.0 - 2.0 * t))
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn length(vector: &[f64]) -> f64 {
    // The square overflows as a `float` does.
    Scalar::Float.convert(dot(vector, vector)).sqrt()
}

fn scale(factor: f64, vector: &[f64]) -> Vec<f64> {
    vector.iter().map(|x| factor * x).collect()
}

/// `p * a + q * b`.
fn combine(p: f64, a: &[f64], q: f64, b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| p * a + q * b).collect()
}

fn cross(v: &[&[f64]]) -> Vec<f64> {
    let component = |(j, k): (usize, usize)| v[0][j] * v[1][k] - v[0][k] * v[1][j];
    [(1, 2), (2, 0), (0, 1)].map(component).to_vec()
}

fn faceforward(v: &[&[f64]]) -> Vec<f64> {
    scale(if dot(v[2], v[1]) < 0.0 { 1.0 } else { -1.0 }, v[0])
}

fn refract(v: &[&[f64]]) -> Vec<f64> {
    let (incident, normal, eta) = (v[0], v[1], v[2][0]);
    let cosine = dot(normal, incident);
    let k = 1.0 - eta * eta * (1.0 - cosine * cosine);
    if k < 0.0 {
        return vec![0.0; incident.len()];
    }
    combine(eta, incident, -(eta * cosine + k.sqrt()), normal)
}
