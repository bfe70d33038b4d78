//! Finding and setting uniforms.

use webgl_native::{GLenum, WebGlProgram, WebGlUniformLocation, gl};

use crate::random::run::{Run, call};

#[derive(Clone, Default)]
pub struct Uniform {
    pub location: WebGlUniformLocation,
    pub ty: GLenum,
    /// The elements from this one to the end of its array.
    pub elements: usize,
}

const TYPES: [GLenum; 12] = [
    gl::FLOAT,
    gl::FLOAT_VEC2,
    gl::FLOAT_VEC3,
    gl::FLOAT_VEC4,
    gl::INT,
    gl::INT_VEC2,
    gl::INT_VEC3,
    gl::INT_VEC4,
    gl::FLOAT_MAT2,
    gl::FLOAT_MAT3,
    gl::FLOAT_MAT4,
    gl::SAMPLER_2D,
];

/// Every element of every active uniform.
pub fn find(run: &Run, program: &WebGlProgram) -> Vec<Uniform> {
    let (gl, dice) = (&run.gl, &run.dice);
    let count = call!(run, gl.get_program_parameter(program, gl::ACTIVE_UNIFORMS));
    let mut found = Vec::new();
    for index in 0..count.as_i64().unwrap_or(0) {
        let Some(info) = call!(run, gl.get_active_uniform(program, dice.int(index))) else {
            continue;
        };
        for element in 0..info.size {
            let name = match info.name.strip_suffix("[0]") {
                Some(array) => format!("{array}[{element}]"),
                None => info.name.clone(),
            };
            found.push(Uniform {
                location: call!(run, gl.get_uniform_location(program, &dice.text(&name))),
                ty: info.ty,
                elements: (info.size - element) as usize,
            });
        }
    }
    found
}

/// Sets or reads a uniform of the program in use, or by mistake of another.
pub fn set(run: &Run) {
    let (gl, dice) = (&run.gl, &run.dice);
    let in_use = run.objects.program_in_use.borrow().clone();
    let uniforms = run.objects.programs.or_other(dice, &in_use).uniforms;
    let index = dice.below(uniforms.borrow().len().max(1));
    let uniform = uniforms.borrow().get(index).cloned().unwrap_or_default();
    let at = &uniform.location;
    if dice.one_in(8) {
        call!(run, gl.get_uniform(&in_use.handle, at));
        return;
    }
    if run.gl2.is_some() && super::webgl2::set_uniform(run, &uniform) {
        return;
    }
    let ty = match uniform.ty {
        _ if dice.errs() => dice.pick(&TYPES),
        gl::BOOL => dice.pick(&[gl::FLOAT, gl::INT]),
        gl::BOOL_VEC3 => dice.pick(&[gl::FLOAT_VEC3, gl::INT_VEC3]),
        ty => ty,
    };
    // An array may be given more than it holds.
    let elements = dice.pick(&[
        1,
        uniform.elements,
        uniform.elements * 2 - uniform.elements.min(1),
    ]);
    let floats = |components| dice.floats(components * elements);
    let ints = |components| -> Vec<i32> {
        let length = dice.length(components * elements);
        (0..length).map(|_| dice.int_in(0..=3) as i32).collect()
    };
    let (float, int) = (|| dice.float(), || dice.int_in(0..=3));
    match (ty, dice.flip()) {
        (gl::FLOAT, false) => call!(run, gl.uniform1f(at, float())),
        (gl::FLOAT_VEC2, false) => call!(run, gl.uniform2f(at, float(), float())),
        (gl::FLOAT_VEC3, false) => call!(run, gl.uniform3f(at, float(), float(), float())),
        (gl::FLOAT_VEC4, false) => call!(run, gl.uniform4f(at, float(), float(), float(), float())),
        (gl::INT_VEC2, false) => call!(run, gl.uniform2i(at, int(), int())),
        (gl::INT_VEC3, false) => call!(run, gl.uniform3i(at, int(), int(), int())),
        (gl::INT_VEC4, false) => call!(run, gl.uniform4i(at, int(), int(), int(), int())),
        (gl::FLOAT, _) => call!(run, gl.uniform1fv(at, &floats(1))),
        (gl::FLOAT_VEC2, _) => call!(run, gl.uniform2fv(at, &floats(2))),
        (gl::FLOAT_VEC3, _) => call!(run, gl.uniform3fv(at, &floats(3))),
        (gl::FLOAT_VEC4, _) => call!(run, gl.uniform4fv(at, &floats(4))),
        (gl::INT_VEC2, _) => call!(run, gl.uniform2iv(at, &ints(2))),
        (gl::INT_VEC3, _) => call!(run, gl.uniform3iv(at, &ints(3))),
        (gl::INT_VEC4, _) => call!(run, gl.uniform4iv(at, &ints(4))),
        (gl::FLOAT_MAT2, _) => call!(run, gl.uniform_matrix2fv(at, dice.errs(), &floats(4))),
        (gl::FLOAT_MAT3, _) => call!(run, gl.uniform_matrix3fv(at, dice.errs(), &floats(9))),
        (gl::FLOAT_MAT4, _) => call!(run, gl.uniform_matrix4fv(at, dice.errs(), &floats(16))),
        (_, false) => call!(run, gl.uniform1i(at, int())),
        (_, true) => call!(run, gl.uniform1iv(at, &ints(1))),
    }
}

/// Gives each sampler of the program in use a unit of its own, with a texture of its kind.
pub fn supply_samplers(run: &Run) {
    let (gl, dice) = (&run.gl, &run.dice);
    let mut samplers = run
        .objects
        .program_in_use
        .borrow()
        .uniforms
        .borrow()
        .clone();
    samplers.retain(|uniform| matches!(uniform.ty, gl::SAMPLER_2D | gl::SAMPLER_CUBE));
    for (unit, sampler) in (0..).zip(samplers) {
        call!(run, gl.uniform1i(&sampler.location, dice.int(unit.into())));
        call!(run, gl.active_texture(gl::TEXTURE0 + unit));
        let mut textures = (0..6).map(|_| run.objects.textures.pick(dice));
        let is_cube = sampler.ty == gl::SAMPLER_CUBE;
        if let Some(texture) = textures.find(|texture| texture.is_cube == is_cube) {
            texture.bind(run);
        }
    }
}
