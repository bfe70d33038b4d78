//! Built-in functions: their overloads, and their values for constant arguments.

use super::Availability;
use crate::glsl::environment::Extension;
use crate::glsl::types::{Base, Scalar, Type};
use Evaluate::{Components, Texture, Vectors};
use Pattern::{BVec, Exactly, Gen, IVec, Mat, Vec as FVec};

#[derive(Debug)]
pub struct BuiltinFunction {
    pub name: &'static str,
    pub availability: Availability,
    returns: Pattern,
    overloads: &'static [&'static [Pattern]],
    evaluate: Evaluate,
}

/// A type in a signature. The generic ones in one signature all have the same size.
#[derive(Clone, Copy, Debug)]
enum Pattern {
    /// `float`, `vec2`, `vec3` or `vec4`.
    Gen,
    Vec,
    IVec,
    BVec,
    Mat,
    Exactly(Base),
}

impl Pattern {
    fn sized(self, size: u8) -> Option<Type> {
        Some(Type::of(match self {
            Exactly(base) => base,
            Gen => Base::Vector(Scalar::Float, size),
            _ if size == 1 => return None,
            FVec => Base::Vector(Scalar::Float, size),
            IVec => Base::Vector(Scalar::Int, size),
            BVec => Base::Vector(Scalar::Bool, size),
            Mat => Base::Matrix(size),
        }))
    }
}

#[derive(Clone, Copy, Debug)]
enum Evaluate {
    /// Each component comes from the same component of each argument. A scalar serves for all.
    Components(fn(&[f64]) -> f64),
    Vectors(fn(&[&[f64]]) -> Vec<f64>),
    /// Never constant. Holds the function's name in GLSL ES 3.00 and GLSL 3.30.
    Texture(&'static str),
}

impl BuiltinFunction {
    /// The table's rows for a name, whether or not a given shader can see them.
    pub fn named(name: &str) -> impl Iterator<Item = &'static Self> {
        FUNCTIONS.iter().filter(move |row| row.name == name)
    }

    /// The result of the overload that takes exactly these types.
    pub fn result(&self, arguments: &[Type]) -> Option<Type> {
        let size = (1..=4).find(|&size| {
            self.overloads.iter().any(|patterns| {
                let parameters = patterns.iter().map(|pattern| pattern.sized(size));
                parameters.eq(arguments.iter().copied().map(Some))
            })
        })?;
        self.returns.sized(size)
    }

    /// The overloads as the specification writes them.
    pub fn signatures(&self) -> impl Iterator<Item = String> {
        self.overloads.iter().map(|patterns| {
            let names = patterns.iter().map(|pattern| match pattern {
                Gen => "genType",
                FVec => "vec",
                IVec => "ivec",
                BVec => "bvec",
                Mat => "mat",
                Exactly(base) => base.keyword(),
            });
            format!("{}({})", self.name, names.collect::<Vec<_>>().join(", "))
        })
    }

    pub fn is_texture_lookup(&self) -> bool {
        matches!(self.evaluate, Texture(_))
    }

    /// The name in GLSL ES 3.00 and GLSL 3.30.
    pub fn modern_name(&self) -> &'static str {
        match self.evaluate {
            Texture(name) => name,
            _ => self.name,
        }
    }

    pub fn evaluate(&self, arguments: &[&[f64]]) -> Option<Vec<f64>> {
        match self.evaluate {
            Components(function) => {
                let size = arguments.iter().map(|argument| argument.len()).max()?;
                let component = |index: usize| {
                    let each = arguments.iter().map(|value| value[index % value.len()]);
                    function(&each.collect::<Vec<_>>())
                };
                Some((0..size).map(component).collect())
            }
            Vectors(function) => Some(function(arguments)),
            Texture(_) => None,
        }
    }
}

const FLOAT: Pattern = Exactly(Type::FLOAT.base);
const BOOL: Pattern = Exactly(Type::BOOL.base);
const VEC2: Pattern = Exactly(Base::Vector(Scalar::Float, 2));
const VEC3: Pattern = Exactly(Base::Vector(Scalar::Float, 3));
const VEC4: Pattern = Exactly(Base::Vector(Scalar::Float, 4));
const FLAT: Pattern = Exactly(Base::Sampler2D);
const CUBE: Pattern = Exactly(Base::SamplerCube);

type Overloads = &'static [&'static [Pattern]];

const ONE: Overloads = &[&[Gen]];
const TWO: Overloads = &[&[Gen, Gen]];
const TWO_OR_SCALAR: Overloads = &[&[Gen, Gen], &[Gen, FLOAT]];
const ORDERED: Overloads = &[&[FVec, FVec], &[IVec, IVec]];
const COMPARABLE: Overloads = &[&[FVec, FVec], &[IVec, IVec], &[BVec, BVec]];
const FLAT_AND_FLOAT: Overloads = &[&[FLAT, VEC2, FLOAT]];
const PROJECTED_AND_FLOAT: Overloads = &[&[FLAT, VEC3, FLOAT], &[FLAT, VEC4, FLOAT]];
const CUBE_AND_FLOAT: Overloads = &[&[CUBE, VEC3, FLOAT]];

const EVERYWHERE: Availability = Availability::EVERYWHERE;
const VERTEX: Availability = Availability::VERTEX;
const FRAGMENT: Availability = Availability::FRAGMENT;
const LOD: Availability = FRAGMENT.with(Extension::ShaderTextureLod);

const fn pure(
    name: &'static str,
    returns: Pattern,
    overloads: Overloads,
    evaluate: Evaluate,
) -> BuiltinFunction {
    BuiltinFunction {
        name,
        availability: EVERYWHERE,
        returns,
        overloads,
        evaluate,
    }
}

const fn each(name: &'static str, overloads: Overloads, f: fn(&[f64]) -> f64) -> BuiltinFunction {
    pure(name, Gen, overloads, Components(f))
}

const fn test(name: &'static str, overloads: Overloads, f: fn(&[f64]) -> f64) -> BuiltinFunction {
    pure(name, BVec, overloads, Components(f))
}

const fn derivative(name: &'static str) -> BuiltinFunction {
    BuiltinFunction {
        availability: FRAGMENT.with(Extension::StandardDerivatives),
        ..each(name, ONE, |_| 0.0)
    }
}

const fn texture(
    name: &'static str,
    modern_name: &'static str,
    availability: Availability,
    overloads: Overloads,
) -> BuiltinFunction {
    BuiltinFunction {
        availability,
        ..pure(name, VEC4, overloads, Texture(modern_name))
    }
}

#[rustfmt::skip]
static FUNCTIONS: &[BuiltinFunction] = &[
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
    each("sign", ONE, |x| f64::from(x[0] > 0.0) - f64::from(x[0] < 0.0)),
    each("floor", ONE, |x| x[0].floor()),
    each("ceil", ONE, |x| x[0].ceil()),
    each("fract", ONE, |x| x[0] - x[0].floor()),
    each("mod", TWO_OR_SCALAR, |x| x[0] - x[1] * (x[0] / x[1]).floor()),
    each("min", TWO_OR_SCALAR, |x| if x[1] < x[0] { x[1] } else { x[0] }),
    each("max", TWO_OR_SCALAR, |x| if x[0] < x[1] { x[1] } else { x[0] }),
    each("clamp", &[&[Gen, Gen, Gen], &[Gen, FLOAT, FLOAT]], clamp),
    each("mix", &[&[Gen, Gen, Gen], &[Gen, Gen, FLOAT]], |x| x[0] * (1.0 - x[2]) + x[1] * x[2]),
    each("step", &[&[Gen, Gen], &[FLOAT, Gen]], |x| 1.0 - f64::from(x[1] < x[0])),
    each("smoothstep", &[&[Gen, Gen, Gen], &[FLOAT, FLOAT, Gen]], smoothstep),
    pure("length", FLOAT, ONE, Vectors(|v| vec![length(v[0])])),
    pure("distance", FLOAT, TWO, Vectors(|v| vec![length(&combine(1.0, v[0], -1.0, v[1]))])),
    pure("dot", FLOAT, TWO, Vectors(|v| vec![dot(v[0], v[1])])),
    pure("cross", VEC3, &[&[VEC3, VEC3]], Vectors(cross)),
    pure("normalize", Gen, ONE, Vectors(normalize)),
    pure("faceforward", Gen, &[&[Gen, Gen, Gen]], Vectors(faceforward)),
    pure("reflect", Gen, TWO, Vectors(|v| combine(1.0, v[0], -2.0 * dot(v[0], v[1]), v[1]))),
    pure("refract", Gen, &[&[Gen, Gen, FLOAT]], Vectors(refract)),
    pure("matrixCompMult", Mat, &[&[Mat, Mat]], Components(|x| x[0] * x[1])),
    test("lessThan", ORDERED, |x| f64::from(x[0] < x[1])),
    test("lessThanEqual", ORDERED, |x| f64::from(x[0] <= x[1])),
    test("greaterThan", ORDERED, |x| f64::from(x[0] > x[1])),
    test("greaterThanEqual", ORDERED, |x| f64::from(x[0] >= x[1])),
    test("equal", COMPARABLE, |x| f64::from(x[0] == x[1])),
    test("notEqual", COMPARABLE, |x| f64::from(x[0] != x[1])),
    test("not", &[&[BVec]], |x| 1.0 - x[0]),
    pure("any", BOOL, &[&[BVec]], Vectors(|v| vec![f64::from(v[0].contains(&1.0))])),
    pure("all", BOOL, &[&[BVec]], Vectors(|v| vec![f64::from(!v[0].contains(&0.0))])),
    derivative("dFdx"),
    derivative("dFdy"),
    derivative("fwidth"),
    texture("texture2D", "texture", EVERYWHERE, &[&[FLAT, VEC2]]),
    texture("texture2D", "texture", FRAGMENT, FLAT_AND_FLOAT),
    texture("texture2DProj", "textureProj", EVERYWHERE, &[&[FLAT, VEC3], &[FLAT, VEC4]]),
    texture("texture2DProj", "textureProj", FRAGMENT, PROJECTED_AND_FLOAT),
    texture("textureCube", "texture", EVERYWHERE, &[&[CUBE, VEC3]]),
    texture("textureCube", "texture", FRAGMENT, CUBE_AND_FLOAT),
    texture("texture2DLod", "textureLod", VERTEX, FLAT_AND_FLOAT),
    texture("texture2DProjLod", "textureProjLod", VERTEX, PROJECTED_AND_FLOAT),
    texture("textureCubeLod", "textureLod", VERTEX, CUBE_AND_FLOAT),
    texture("texture2DLodEXT", "textureLod", LOD, FLAT_AND_FLOAT),
    texture("texture2DProjLodEXT", "textureProjLod", LOD, PROJECTED_AND_FLOAT),
    texture("textureCubeLodEXT", "textureLod", LOD, CUBE_AND_FLOAT),
    texture("texture2DGradEXT", "textureGrad", LOD, &[&[FLAT, VEC2, VEC2, VEC2]]),
    texture("texture2DProjGradEXT", "textureProjGrad", LOD,
        &[&[FLAT, VEC3, VEC2, VEC2], &[FLAT, VEC4, VEC2, VEC2]]),
    texture("textureCubeGradEXT", "textureGrad", LOD, &[&[CUBE, VEC3, VEC3, VEC3]]),
];

/// Where GLSL leaves a result undefined, Chromium folds it to zero.
fn unless(is_undefined: bool, result: f64) -> f64 {
    if is_undefined { 0.0 } else { result }
}

fn clamp(x: &[f64]) -> f64 {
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
