//! The texture lookups of GLSL ES 3.00.

use super::Availability;
use super::function::{BuiltinFunction, Evaluate, Overloads, row};
use super::patterns::Pattern::{
    self, Coordinates as P, Gradient as D, Texel, TexelOffset as OFFSET, TexelPosition, TextureSize,
};
use super::patterns::{FLOAT, INT, VEC3, VEC4};
use crate::glsl::sampler::Shape::{Cube, Flat, Layers, Volume};

const ANY: Pattern = Pattern::Sampler(|_| true);
const NO_CUBE: Pattern = Pattern::Sampler(|it| it.shape != Cube);
const BIASED: Pattern = Pattern::Sampler(|it| !it.is_shadow() || it.shape != Layers);
const LEVELLED: Pattern = Pattern::Sampler(|it| !it.is_shadow() || it.shape == Flat);
const SHIFTED: Pattern =
    Pattern::Sampler(|it| it.shape == Flat || (it.shape != Cube && !it.is_shadow()));
const FETCHED: Pattern = Pattern::Sampler(|it| it.shape != Cube && !it.is_shadow());
/// Those that project a `vec3`, and a `vec4`.
const PROJ3: Pattern = Pattern::Sampler(|it| it.shape == Flat && !it.is_shadow());
const PROJ4: Pattern = Pattern::Sampler(|it| matches!(it.shape, Flat | Volume));

const fn lookup(name: &'static str, overloads: Overloads) -> BuiltinFunction {
    row(name, Texel, overloads, Evaluate::Texture(name))
}

const fn biased(name: &'static str, overloads: Overloads) -> BuiltinFunction {
    lookup(name, overloads).only(Availability::FRAGMENT)
}

#[rustfmt::skip]
pub static FUNCTIONS: &[BuiltinFunction] = &[
    row("textureSize", TextureSize, &[&[ANY, INT]], Evaluate::Texture("textureSize")),
    lookup("texture", &[&[ANY, P]]),
    biased("texture", &[&[BIASED, P, FLOAT]]),
    lookup("textureOffset", &[&[SHIFTED, P, OFFSET]]),
    biased("textureOffset", &[&[SHIFTED, P, OFFSET, FLOAT]]),
    lookup("textureLod", &[&[LEVELLED, P, FLOAT]]),
    lookup("textureLodOffset", &[&[SHIFTED, P, FLOAT, OFFSET]]),
    lookup("textureGrad", &[&[ANY, P, D, D]]),
    lookup("textureGradOffset", &[&[NO_CUBE, P, D, D, OFFSET]]),
    lookup("texelFetch", &[&[FETCHED, TexelPosition, INT]]),
    lookup("texelFetchOffset", &[&[FETCHED, TexelPosition, INT, OFFSET]]),
    lookup("textureProj", &[&[PROJ3, VEC3], &[PROJ4, VEC4]]),
    biased("textureProj", &[&[PROJ3, VEC3, FLOAT], &[PROJ4, VEC4, FLOAT]]),
    lookup("textureProjOffset", &[&[PROJ3, VEC3, OFFSET], &[PROJ4, VEC4, OFFSET]]),
    biased("textureProjOffset", &[&[PROJ3, VEC3, OFFSET, FLOAT], &[PROJ4, VEC4, OFFSET, FLOAT]]),
    lookup("textureProjLod", &[&[PROJ3, VEC3, FLOAT], &[PROJ4, VEC4, FLOAT]]),
    lookup("textureProjLodOffset", &[&[PROJ3, VEC3, FLOAT, OFFSET], &[PROJ4, VEC4, FLOAT, OFFSET]]),
    lookup("textureProjGrad", &[&[PROJ3, VEC3, D, D], &[PROJ4, VEC4, D, D]]),
    lookup("textureProjGradOffset", &[&[PROJ3, VEC3, D, D, OFFSET], &[PROJ4, VEC4, D, D, OFFSET]]),
];
