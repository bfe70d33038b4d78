//! The built-in functions that only GLSL ES 1.00 has, or has in this form.

use super::Availability;
use super::function::{BuiltinFunction, Evaluate, ONE, Overloads, each, row};
use super::patterns::{FLOAT, Pattern, VEC2, VEC3, VEC4};
use crate::glsl::extensions::Extension;
use crate::glsl::sampler::Sampler;
use crate::glsl::types::Base;

const FLAT: Pattern = Pattern::Exactly(Base::Sampler(Sampler::FLAT));
const CUBE: Pattern = Pattern::Exactly(Base::Sampler(Sampler::CUBE));

const FLAT_AND_FLOAT: Overloads = &[&[FLAT, VEC2, FLOAT]];
const PROJECTED_AND_FLOAT: Overloads = &[&[FLAT, VEC3, FLOAT], &[FLAT, VEC4, FLOAT]];
const CUBE_AND_FLOAT: Overloads = &[&[CUBE, VEC3, FLOAT]];

const EVERYWHERE: Availability = Availability::EVERYWHERE;
const VERTEX: Availability = Availability::VERTEX;
const FRAGMENT: Availability = Availability::FRAGMENT;
const LOD: Availability = FRAGMENT.with(Extension::ShaderTextureLod);

const fn derivative(name: &'static str) -> BuiltinFunction {
    each(name, ONE, |_| 0.0).only(FRAGMENT.with(Extension::StandardDerivatives))
}

const fn texture(
    name: &'static str,
    modern_name: &'static str,
    availability: Availability,
    overloads: Overloads,
) -> BuiltinFunction {
    row(name, VEC4, overloads, Evaluate::Texture(modern_name)).only(availability)
}

#[rustfmt::skip]
pub static FUNCTIONS: &[BuiltinFunction] = &[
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
