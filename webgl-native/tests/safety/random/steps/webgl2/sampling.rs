//! How textures are sampled, sampler objects, and giving a program's samplers what they take.

use webgl_native::{extensions::ExtensionId, gl::*};

use super::{
    formats::{Format, Kind},
    textures,
};
use crate::random::{
    run::{Run, call},
    steps::textures::any_size,
};

/// The first nine are those of samplers too, and the last two cannot be set.
pub const TEXTURE_NAMES: [GLenum; 14] = [
    TEXTURE_MIN_FILTER,
    TEXTURE_MAG_FILTER,
    TEXTURE_WRAP_S,
    TEXTURE_WRAP_T,
    TEXTURE_WRAP_R,
    TEXTURE_COMPARE_MODE,
    TEXTURE_COMPARE_FUNC,
    TEXTURE_MIN_LOD,
    TEXTURE_MAX_LOD,
    TEXTURE_BASE_LEVEL,
    TEXTURE_MAX_LEVEL,
    DEPTH_STENCIL_TEXTURE_MODE_WEBGL,
    TEXTURE_IMMUTABLE_FORMAT,
    TEXTURE_IMMUTABLE_LEVELS,
];

/// A name, and a value for it. Anisotropy stays at 1, since llvmpipe may take minutes over more.
fn any_setting(run: &Run, names: &[GLenum]) -> (GLenum, i64) {
    let dice = &run.dice;
    let name = dice.name_of(names);
    let value = match name {
        TEXTURE_MAX_ANISOTROPY_EXT => return (name, 1),
        TEXTURE_MIN_FILTER if dice.flip() => NEAREST_MIPMAP_NEAREST + dice.below(4) as GLenum,
        TEXTURE_MIN_FILTER | TEXTURE_MAG_FILTER => dice.pick(&[NEAREST, NEAREST, LINEAR]),
        TEXTURE_WRAP_S | TEXTURE_WRAP_T | TEXTURE_WRAP_R => {
            dice.pick(&[REPEAT, MIRRORED_REPEAT, CLAMP_TO_EDGE])
        }
        TEXTURE_COMPARE_MODE => dice.pick(&[NONE, COMPARE_REF_TO_TEXTURE]),
        TEXTURE_COMPARE_FUNC => NEVER + dice.below(8) as GLenum,
        DEPTH_STENCIL_TEXTURE_MODE_WEBGL => dice.pick(&[DEPTH_COMPONENT, STENCIL_INDEX_WEBGL]),
        _ => dice.pick(&[0, 0, 1, 1, 2, 5]),
    };
    (name, dice.int(dice.name(value).into()))
}

pub fn set_parameter(run: &Run) {
    let (gl, dice) = run.parts();
    let target = dice.name(textures::bind_any(run).target);
    let count = 11 + usize::from(run.may_use(ExtensionId::WebglStencilTexturing));
    match any_setting(run, &TEXTURE_NAMES[dice.pick(&[0, 9])..count]) {
        (name @ (TEXTURE_MIN_LOD | TEXTURE_MAX_LOD | TEXTURE_BASE_LEVEL), _) if dice.flip() => {
            call!(run, gl.tex_parameterf(target, name, dice.float() * 2.0));
        }
        (name, value) => call!(run, gl.tex_parameteri(target, name, value)),
    }
}

pub fn use_sampler(run: &Run) {
    let ((gl, dice), pool) = (run.parts(), &run.objects.webgl2.samplers);
    let (sampler, (name, value)) = (&pool.pick(dice), any_setting(run, &TEXTURE_NAMES[..9]));
    match if pool.is_empty() { 0 } else { dice.below(12) } {
        0 => {
            let sampler = &call!(run, gl.create_sampler());
            pool.add(dice, sampler);
            for name in [TEXTURE_MIN_FILTER, TEXTURE_MAG_FILTER] {
                call!(run, gl.sampler_parameteri(sampler, name, NEAREST));
            }
        }
        1 => call!(run, gl.delete_sampler(&pool.retire(dice))),
        2 => _ = call!(run, gl.is_sampler(sampler)),
        3 => _ = call!(run, gl.get_sampler_parameter(sampler, name)),
        4 => call!(
            run,
            gl.sampler_parameterf(sampler, dice.pick(&TEXTURE_NAMES[7..9]), dice.float())
        ),
        5..=7 => call!(run, gl.bind_sampler(dice.int_in(0..=3), sampler)),
        _ => call!(run, gl.sampler_parameteri(sampler, name, value)),
    }
}

/// The target and the kind of image that a type of uniform samples.
fn sampled_by(ty: GLenum) -> Option<(GLenum, Kind)> {
    let name = Named(ty).to_string();
    let (numbers, shape) = name.split_once("SAMPLER_")?;
    let kind = match numbers {
        _ if shape.ends_with("SHADOW") => Kind::Depth,
        "INT_" => Kind::Int,
        "UNSIGNED_INT_" => Kind::Uint,
        _ => Kind::Float,
    };
    let target = match shape.trim_end_matches("_SHADOW") {
        "2D" => TEXTURE_2D,
        "3D" => TEXTURE_3D,
        "CUBE" => TEXTURE_CUBE_MAP,
        _ => TEXTURE_2D_ARRAY,
    };
    Some((target, kind))
}

/// Gives each sampler of the program in use a unit of its own, with a texture that suits it.
pub fn supply(run: &Run) {
    let ((gl, dice), objects) = (run.parts(), &run.objects.webgl2);
    let uniforms = run
        .objects
        .program_in_use
        .borrow()
        .uniforms
        .borrow()
        .clone();
    let samplers = uniforms
        .iter()
        .filter_map(|it| Some((&it.location, sampled_by(it.ty)?)));
    for (unit, (location, (target, kind))) in (0..).zip(samplers) {
        call!(run, gl.uniform1i(location, dice.int(unit.into())));
        call!(run, gl.active_texture(TEXTURE0 + unit));
        let mut known = (0..6).map(|_| objects.textures.pick(dice));
        let suits =
            |it: &textures::Texture| (it.target, it.shape.get().format.kind) == (target, kind);
        match known.find(suits) {
            Some(texture) => texture.bind(run),
            None if kind == Kind::Uint
                && dice.flip()
                && run.may_use(ExtensionId::WebglStencilTexturing) =>
            {
                textures::create_as(
                    run,
                    target,
                    Format::any(run, Kind::DepthStencil, false),
                    any_size(run),
                );
                call!(
                    run,
                    gl.tex_parameteri(
                        target,
                        DEPTH_STENCIL_TEXTURE_MODE_WEBGL,
                        STENCIL_INDEX_WEBGL
                    )
                );
            }
            None => {
                _ = textures::create_as(run, target, Format::any(run, kind, false), any_size(run))
            }
        }
        let sampler =
            (!objects.samplers.is_empty() && dice.one_in(3)).then(|| objects.samplers.pick(dice));
        call!(run, gl.bind_sampler(unit, sampler.as_ref()));
        match sampler {
            _ if kind != Kind::Depth => {}
            None => call!(
                run,
                gl.tex_parameteri(target, TEXTURE_COMPARE_MODE, COMPARE_REF_TO_TEXTURE)
            ),
            Some(it) => call!(
                run,
                gl.sampler_parameteri(&it, TEXTURE_COMPARE_MODE, COMPARE_REF_TO_TEXTURE)
            ),
        }
    }
}
