//! The setters of uniforms that WebGL 2 adds, and uniform blocks.

use webgl_native::gl::*;

use super::buffers;
use crate::random::{
    run::{Run, call},
    steps::Uniform,
};

/// Sets a uniform, unless it leaves that to a setter of WebGL 1, and says whether it did.
#[rustfmt::skip]
#[allow(non_upper_case_globals, reason = "the names of matrices have a lower-case x")]
pub fn set(run: &Run, uniform: &Uniform) -> bool {
    let ((gl, dice), at) = (run.parts(), &uniform.location);
    let (elements, skipped) = (dice.pick(&[1, uniform.elements]), dice.pick(&[0, 0, 1, 3]));
    let (first, flips, int) = (dice.int(skipped as i64), dice.flip(), || dice.int_in(0..=3));
    let length = |components: usize| dice.int(dice.pick(&[0, components * elements]) as i64);
    let floats = |components: usize| dice.floats(skipped + components * elements);
    let ints = |components| -> Vec<_> { floats(components).iter().map(|_| int() as i32).collect() };
    let uints = |components| -> Vec<_> { floats(components).iter().map(|_| int() as u32).collect() };
    let ty = if dice.errs() { dice.pick(&[UNSIGNED_INT, INT, FLOAT_MAT3x4, FLOAT_MAT4x3]) } else { uniform.ty };
    match (ty, skipped) {
        (UNSIGNED_INT, 0) if dice.flip() => call!(run, gl.uniform1ui(at, int())),
        (UNSIGNED_INT_VEC2, 0) if dice.flip() => call!(run, gl.uniform2ui(at, int(), int())),
        (UNSIGNED_INT_VEC3, 0) if dice.flip() => call!(run, gl.uniform3ui(at, int(), int(), int())),
        (UNSIGNED_INT_VEC4, 0) if dice.flip() => call!(run, gl.uniform4ui(at, int(), int(), int(), int())),
        (UNSIGNED_INT, 0) => call!(run, gl.uniform1uiv(at, &uints(1))),
        (UNSIGNED_INT_VEC2, 0) => call!(run, gl.uniform2uiv(at, &uints(2))),
        (UNSIGNED_INT_VEC3, 0) => call!(run, gl.uniform3uiv(at, &uints(3))),
        (UNSIGNED_INT_VEC4, 0) => call!(run, gl.uniform4uiv(at, &uints(4))),
        (FLOAT_MAT2x3, 0) => call!(run, gl.uniform_matrix2x3fv(at, flips, &floats(6))),
        (FLOAT_MAT2x4, 0) => call!(run, gl.uniform_matrix2x4fv(at, flips, &floats(8))),
        (FLOAT_MAT3x2, 0) => call!(run, gl.uniform_matrix3x2fv(at, flips, &floats(6))),
        (FLOAT_MAT3x4, 0) => call!(run, gl.uniform_matrix3x4fv(at, flips, &floats(12))),
        (FLOAT_MAT4x2, 0) => call!(run, gl.uniform_matrix4x2fv(at, flips, &floats(8))),
        (FLOAT_MAT4x3, 0) => call!(run, gl.uniform_matrix4x3fv(at, flips, &floats(12))),
        (_, 0) => return false,
        (FLOAT, _) => call!(run, gl.uniform1fv_with_offset(at, &floats(1), first, length(1))),
        (FLOAT_VEC2, _) => call!(run, gl.uniform2fv_with_offset(at, &floats(2), first, length(2))),
        (FLOAT_VEC3, _) => call!(run, gl.uniform3fv_with_offset(at, &floats(3), first, length(3))),
        (FLOAT_VEC4, _) => call!(run, gl.uniform4fv_with_offset(at, &floats(4), first, length(4))),
        (INT, _) => call!(run, gl.uniform1iv_with_offset(at, &ints(1), first, length(1))),
        (INT_VEC2, _) => call!(run, gl.uniform2iv_with_offset(at, &ints(2), first, length(2))),
        (INT_VEC3, _) => call!(run, gl.uniform3iv_with_offset(at, &ints(3), first, length(3))),
        (INT_VEC4, _) => call!(run, gl.uniform4iv_with_offset(at, &ints(4), first, length(4))),
        (UNSIGNED_INT, _) => call!(run, gl.uniform1uiv_with_offset(at, &uints(1), first, length(1))),
        (UNSIGNED_INT_VEC2, _) => call!(run, gl.uniform2uiv_with_offset(at, &uints(2), first, length(2))),
        (UNSIGNED_INT_VEC3, _) => call!(run, gl.uniform3uiv_with_offset(at, &uints(3), first, length(3))),
        (UNSIGNED_INT_VEC4, _) => call!(run, gl.uniform4uiv_with_offset(at, &uints(4), first, length(4))),
        (FLOAT_MAT2x3, _) => call!(run, gl.uniform_matrix2x3fv_with_offset(at, flips, &floats(6), first, length(6))),
        (FLOAT_MAT2x4, _) => call!(run, gl.uniform_matrix2x4fv_with_offset(at, flips, &floats(8), first, length(8))),
        (FLOAT_MAT3x2, _) => call!(run, gl.uniform_matrix3x2fv_with_offset(at, flips, &floats(6), first, length(6))),
        (FLOAT_MAT3x4, _) => call!(run, gl.uniform_matrix3x4fv_with_offset(at, flips, &floats(12), first, length(12))),
        (FLOAT_MAT4x2, _) => call!(run, gl.uniform_matrix4x2fv_with_offset(at, flips, &floats(8), first, length(8))),
        (FLOAT_MAT4x3, _) => call!(run, gl.uniform_matrix4x3fv_with_offset(at, flips, &floats(12), first, length(12))),
        (FLOAT_MAT2, _) => call!(run, gl.uniform_matrix2fv_with_offset(at, flips, &floats(4), first, length(4))),
        (FLOAT_MAT3, _) => call!(run, gl.uniform_matrix3fv_with_offset(at, flips, &floats(9), first, length(9))),
        (FLOAT_MAT4, _) => call!(run, gl.uniform_matrix4fv_with_offset(at, flips, &floats(16), first, length(16))),
        _ => return false,
    }
    true
}

/// Gives each block of the program in use a binding, with just enough of a buffer at it.
pub fn supply_blocks(run: &Run) {
    let (gl, dice) = run.parts();
    let program = &run.objects.program_in_use.borrow().handle.clone();
    let size_of = |block| {
        run.peek(|_| gl.get_active_uniform_block_parameter(program, block, UNIFORM_BLOCK_DATA_SIZE))
    };
    let first = dice.between(0..=2);
    for (block, size) in (0..).map_while(|block: i64| Some((block, size_of(block).as_i64()?))) {
        call!(
            run,
            gl.uniform_block_binding(program, dice.int(block), dice.int(first + block))
        );
        buffers::supply_indexed(run, UNIFORM_BUFFER, first + block, size);
    }
}
