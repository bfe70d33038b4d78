//! Setting uniforms by name.

use std::cell::Cell;

use webgl_api::diagnostics::is_misspelling;
use webgl_api::gl::{self, Named};
use webgl_api::{GLenum, WebGlSampler, WebGlTexture};

use super::programs::{ProgramInfo, Uniform, Variables};
use super::values::{Flat, NamedValues, Other, Uniforms, counted};
use super::variables::Kind;

const CALL: &str = "set_uniforms";

/// Sets uniforms of the program, which must be in use, and binds each texture to its sampler's unit.
///
/// Numbers are converted to the uniform's type. In WebGL 2, `{ texture, sampler }` binds both.
/// A name that the program lacks is ignored, unless it looks misspelt. That, and a value of the
/// wrong size or kind, is explained once, as a bad GL call is.
#[doc(alias("setUniforms", "setUniformsAndBindTextures"))]
#[track_caller]
pub fn set_uniforms(program_info: &ProgramInfo, uniforms: &Uniforms) {
    let variables = &*program_info.variables;
    if program_info.program.is_null() {
        let message = "this ProgramInfo is a default value; get one from create_program_info";
        return variables.explain(CALL, "", || Some(message.into()));
    }
    let mut unknown = Vec::new();
    for (name, value) in &uniforms.0 {
        set(program_info, name, value, &mut unknown);
    }
    for name in unknown {
        variables.explain(CALL, &name, || {
            let mut unset = (variables.uniforms.iter()).filter(|it| !it.1.has_been_set.get());
            let (meant, _) = unset.find(|(known, _)| is_misspelling(&name, known))?;
            Some(format!(
                "the program has no uniform `{name}`, so it is ignored; did you mean `{meant}`?"
            ))
        });
    }
}

#[track_caller]
fn set(info: &ProgramInfo, name: &str, value: &Flat, unknown: &mut Vec<String>) {
    let variables = &*info.variables;
    if let Some(uniform) = variables.uniforms.get(name) {
        return set_one(variables, name, uniform, value);
    }
    if let Some(element) = element_of_array(info, name) {
        return set_one(variables, name, &element, value);
    }
    let mut is_struct = false;
    for (index, other) in value.others.iter().enumerate() {
        let Other::Fields(fields) = other else { break };
        is_struct = true;
        for (field, field_value) in &fields.0 {
            let path = match value.is_list {
                true => format!("{name}[{index}].{field}"),
                false => format!("{name}.{field}"),
            };
            set(info, &path, field_value, unknown);
        }
    }
    if !is_struct {
        unknown.push(name.to_owned());
    }
}

/// The tail of an array, if `name` is one with an index.
#[track_caller]
fn element_of_array(info: &ProgramInfo, name: &str) -> Option<Uniform> {
    let (array, index) = name.strip_suffix(']')?.rsplit_once('[')?;
    let (array, index) = (info.variables.uniforms.get(array)?, index.parse().ok()?);
    let length = array.length?.checked_sub(index).filter(|&it| it > 0)?;
    array.has_been_set.set(true);
    Some(Uniform {
        location: info.variables.gl.get_uniform_location(&info.program, name),
        length: Some(length),
        unit: array.unit + index as u32,
        has_been_set: Cell::default(),
        ..*array
    })
}

#[track_caller]
fn set_one(variables: &Variables, name: &str, uniform: &Uniform, value: &Flat) {
    uniform.has_been_set.set(true);
    let (kind, components) = (uniform.shape.kind, uniform.shape.components());
    let is_set = match kind {
        Kind::Sampler(target) => set_textures(variables, uniform, target, value),
        _ => set_numbers(variables, uniform, value),
    };
    let ty = Named(uniform.ty);
    let fits = |it: &&f64| match kind {
        Kind::Int => f64::from(**it as i32) == **it,
        Kind::Uint => f64::from(**it as u32) == **it,
        _ => true,
    };
    if !is_set {
        variables.explain(CALL, name, || {
            let takes = match kind {
                Kind::Sampler(_) => counted(1, "texture"),
                _ => counted(components, "number"),
            };
            let (is, each) = match uniform.length {
                Some(length) => (format!("an array of {length} {ty}"), " for each"),
                None => (format!("of type {ty}"), ""),
            };
            let given = value.describe();
            Some(format!(
                "`{name}` is not set: it is {is}, which takes {takes}{each}, but it was given {given}"
            ))
        });
    } else if matches!(kind, Kind::Int | Kind::Uint)
        && let Some(number) = value.numbers.iter().find(|it| !fits(it))
    {
        variables.explain(CALL, name, || {
            Some(format!(
                "`{name}` is of type {ty}, which cannot hold {number}, so the number is cut to fit"
            ))
        });
    }
}

/// Whether the value suited the uniform, and so was set.
#[track_caller]
fn set_textures(variables: &Variables, uniform: &Uniform, target: GLenum, value: &Flat) -> bool {
    let pairs: Option<Vec<_>> = value.others.iter().map(texture_and_sampler).collect();
    let length = uniform.length.unwrap_or(1);
    let suits = |pairs: &Vec<_>| value.numbers.is_empty() && (1..=length).contains(&pairs.len());
    let Some(pairs) = pairs.filter(suits) else {
        return false;
    };
    let units: Vec<i32> = (uniform.unit.cast_signed()..).take(length).collect();
    variables.gl.uniform1iv(&uniform.location, &units);
    for (unit, (texture, sampler)) in (uniform.unit..).zip(pairs) {
        variables.gl.active_texture(gl::TEXTURE0 + unit);
        variables.gl.bind_texture(target, texture);
        if let Some(gl) = &variables.gl2 {
            gl.bind_sampler(unit, sampler);
        }
    }
    true
}

fn texture_and_sampler(other: &Other) -> Option<(&WebGlTexture, Option<&WebGlSampler>)> {
    fn field<'a>(fields: &'a NamedValues, name: &str) -> Option<&'a Other> {
        fields.get(name)?.others.first()
    }
    match other {
        Other::Texture(texture) => Some((texture, None)),
        Other::Fields(fields) => match (field(fields, "texture")?, field(fields, "sampler")?) {
            (Other::Texture(texture), Other::Sampler(sampler)) => Some((texture, Some(sampler))),
            _ => None,
        },
        _ => None,
    }
}

/// Whether the value suited the uniform, and so was set.
#[track_caller]
fn set_numbers(variables: &Variables, uniform: &Uniform, value: &Flat) -> bool {
    let (count, shape) = (value.numbers.len(), uniform.shape);
    let suits = match uniform.length {
        Some(_) => count > 0 && count.is_multiple_of(shape.components()),
        None => count == shape.components(),
    };
    if !suits || !value.others.is_empty() {
        return false;
    }
    let to_bits = |&number: &f64| match shape.kind {
        Kind::Int => (number as i32).cast_unsigned(),
        Kind::Uint => number as u32,
        _ => (number as f32).to_bits(),
    };
    let words: Vec<u32> = value.numbers.iter().map(to_bits).collect();
    let ints: &[i32] = bytemuck::cast_slice(&words);
    let floats: &[f32] = bytemuck::cast_slice(&words);
    let (gl, at) = (&variables.gl, &uniform.location);
    match (shape.kind, shape.columns, shape.rows, &variables.gl2) {
        (Kind::Int, _, 1, _) => gl.uniform1iv(at, ints),
        (Kind::Int, _, 2, _) => gl.uniform2iv(at, ints),
        (Kind::Int, _, 3, _) => gl.uniform3iv(at, ints),
        (Kind::Int, ..) => gl.uniform4iv(at, ints),
        (Kind::Uint, _, 1, Some(gl)) => gl.uniform1uiv(at, &words),
        (Kind::Uint, _, 2, Some(gl)) => gl.uniform2uiv(at, &words),
        (Kind::Uint, _, 3, Some(gl)) => gl.uniform3uiv(at, &words),
        (Kind::Uint, _, _, Some(gl)) => gl.uniform4uiv(at, &words),
        (_, 1, 1, _) => gl.uniform1fv(at, floats),
        (_, 1, 2, _) => gl.uniform2fv(at, floats),
        (_, 1, 3, _) => gl.uniform3fv(at, floats),
        (_, 1, ..) => gl.uniform4fv(at, floats),
        (_, 2, 2, _) => gl.uniform_matrix2fv(at, false, floats),
        (_, 3, 3, _) => gl.uniform_matrix3fv(at, false, floats),
        (_, 2, 3, Some(gl)) => gl.uniform_matrix2x3fv(at, false, floats),
        (_, 2, 4, Some(gl)) => gl.uniform_matrix2x4fv(at, false, floats),
        (_, 3, 2, Some(gl)) => gl.uniform_matrix3x2fv(at, false, floats),
        (_, 3, 4, Some(gl)) => gl.uniform_matrix3x4fv(at, false, floats),
        (_, 4, 2, Some(gl)) => gl.uniform_matrix4x2fv(at, false, floats),
        (_, 4, 3, Some(gl)) => gl.uniform_matrix4x3fv(at, false, floats),
        _ => gl.uniform_matrix4fv(at, false, floats),
    }
    true
}
