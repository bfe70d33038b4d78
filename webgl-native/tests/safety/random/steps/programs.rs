//! Shaders and programs.

use std::{cell::RefCell, rc::Rc};

use webgl_native::{GLenum, WebGlProgram, WebGlShader, extensions::WebglDebugShaders, gl};

use super::uniforms::{self, Uniform};
use crate::random::{
    observer::ATTRIBUTES,
    run::{Run, call},
    shaders,
};

#[derive(Clone, Default)]
pub struct Program {
    pub handle: WebGlProgram,
    /// As they were found after some link, which may not have been the last.
    pub uniforms: Rc<RefCell<Vec<Uniform>>>,
}

/// A source in GLSL ES 3.00 if it is to be `modern`, and otherwise in 1.00.
fn any_source(run: &Run, stage: GLenum, modern: bool) -> String {
    match (stage, modern) {
        (gl::VERTEX_SHADER, false) => run.pick_usable(&shaders::VERTEX).to_owned(),
        (_, false) => run.pick_usable(&shaders::FRAGMENT).to_owned(),
        (gl::VERTEX_SHADER, true) => {
            format!("#version 300 es\n{}", run.pick_usable(&shaders::VERTEX_300))
        }
        (_, true) => {
            let rest = run.dice.pick(&shaders::FRAGMENT_300);
            format!("#version 300 es{}{rest}", shaders::FRAGMENT_300_START)
        }
    }
}

fn compile(run: &Run, shader: &WebGlShader, stage: GLenum, modern: bool) {
    let (gl, source) = (&run.gl, any_source(run, stage, modern));
    call!(run, gl.shader_source(shader, &run.dice.text(&source)));
    call!(run, gl.compile_shader(shader));
}

fn link(run: &Run, program: &Program) {
    let gl = &run.gl;
    call!(run, gl.link_program(&program.handle));
    if !run.dice.errs() {
        program
            .uniforms
            .replace(uniforms::find(run, &program.handle));
    }
}

fn make_current(run: &Run, program: &Program) {
    let gl = &run.gl;
    call!(run, gl.use_program(&program.handle));
    if run.succeeded() {
        run.objects.program_in_use.replace(program.clone());
    }
}

fn bind_attribute(run: &Run, program: &WebGlProgram) {
    let (gl, dice) = (&run.gl, &run.dice);
    let name = dice.text(dice.pick(&shaders::ATTRIBUTE_NAMES));
    call!(
        run,
        gl.bind_attrib_location(program, dice.int_in(0..=ATTRIBUTES - 2), &name)
    );
}

pub fn build(run: &Run) {
    let (gl, dice, objects) = (&run.gl, &run.dice, &run.objects);
    let program = Program {
        handle: call!(run, gl.create_program()),
        ..Program::default()
    };
    let modern = run.gl2.is_some() && !dice.one_in(6);
    for stage in [gl::VERTEX_SHADER, gl::FRAGMENT_SHADER] {
        let shader = call!(run, gl.create_shader(dice.name(stage)));
        objects.shaders.add(dice, &shader);
        compile(run, &shader, stage, modern);
        call!(
            run,
            gl.attach_shader(&program.handle, &objects.shaders.or_other(dice, &shader))
        );
    }
    if dice.one_in(3) {
        bind_attribute(run, &program.handle);
    }
    if run.gl2.is_some() && dice.flip() {
        super::webgl2::choose_varyings(run, &program.handle, modern);
    }
    link(run, &program);
    objects.programs.add(dice, &program);
    make_current(run, &program);
}

pub fn choose(run: &Run) {
    make_current(run, &run.objects.programs.pick(&run.dice));
}

/// Usually finds or builds a linked program, if the one in use is not.
pub fn find_linked(run: &Run) {
    let gl = &run.gl;
    for remedy in [choose, choose, build] {
        let program = run.objects.program_in_use.borrow().handle.clone();
        if call!(run, gl.get_program_parameter(&program, gl::LINK_STATUS)).is_true()
            || run.dice.errs()
        {
            return;
        }
        remedy(run);
    }
}

/// Changes a program or a shader that may be in use.
pub fn tinker(run: &Run) {
    let (gl, dice, objects) = (&run.gl, &run.dice, &run.objects);
    let (program, shader) = (objects.programs.pick(dice), objects.shaders.pick(dice));
    let handle = &program.handle;
    match dice.below(16) {
        0 => link(run, &program),
        1 => call!(
            run,
            gl.delete_program(&objects.programs.retire(dice).handle)
        ),
        2 | 3 => call!(run, gl.delete_shader(&objects.shaders.retire(dice))),
        4..=6 => {
            let attached = call!(run, gl.get_attached_shaders(handle)).unwrap_or_default();
            let shader = attached.get(dice.below(2)).unwrap_or(&shader);
            call!(
                run,
                gl.detach_shader(handle, &objects.shaders.or_other(dice, shader))
            );
            if !dice.one_in(4) {
                call!(run, gl.attach_shader(handle, shader));
            }
        }
        7 | 8 => {
            let stage = call!(run, gl.get_shader_parameter(&shader, gl::SHADER_TYPE));
            compile(run, &shader, stage.as_u32().unwrap_or(0), run.gl2.is_some());
        }
        9 | 10 => bind_attribute(run, handle),
        11 | 12 => call!(run, gl.validate_program(handle)),
        _ => {
            if let Some(debug) = run.extension::<WebglDebugShaders>() {
                call!(run, debug.get_translated_shader_source(&shader));
            }
        }
    }
}
