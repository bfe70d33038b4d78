//! Reads all the state that the API shows, to prove that a refused call changed none of it.

use webgl_native::{GLenum, Parameter, WebGlProgram, gl};

use super::{
    run::Run,
    steps::{Uniform, webgl2},
};

/// Parts of the names of parameters that change by themselves, or never.
const UNWATCHED: [&str; 7] = [
    "TIMESTAMP",
    "DISJOINT",
    "MAX_",
    "VERSION",
    "VENDOR",
    "RENDERER",
    "ALIASED",
];

pub const CONSTANTS: [&[(&str, GLenum)]; 3] =
    [gl::CONSTANTS, gl::EXTENSION_CONSTANTS, gl::WEBGL2_CONSTANTS];

pub const ATTRIBUTE_NAMES: [GLenum; 8] = [
    gl::VERTEX_ATTRIB_ARRAY_BUFFER_BINDING,
    gl::VERTEX_ATTRIB_ARRAY_ENABLED,
    gl::VERTEX_ATTRIB_ARRAY_SIZE,
    gl::VERTEX_ATTRIB_ARRAY_STRIDE,
    gl::VERTEX_ATTRIB_ARRAY_TYPE,
    gl::VERTEX_ATTRIB_ARRAY_NORMALIZED,
    gl::CURRENT_VERTEX_ATTRIB,
    gl::VERTEX_ATTRIB_ARRAY_DIVISOR_ANGLE,
];

pub const TEXTURE_NAMES: [GLenum; 5] = [
    gl::TEXTURE_MIN_FILTER,
    gl::TEXTURE_MAG_FILTER,
    gl::TEXTURE_WRAP_S,
    gl::TEXTURE_WRAP_T,
    gl::TEXTURE_MAX_ANISOTROPY_EXT,
];

/// The attributes that programs use, unless they make a mistake.
pub const ATTRIBUTES: i64 = 6;

#[derive(Default)]
pub struct Observer {
    /// What `get_parameter` takes, and the count of enabled extensions when that was found.
    names: Option<(usize, Vec<GLenum>)>,
    /// Each value, under the name that was asked for, or 0.
    state: Vec<(GLenum, Parameter)>,
    /// The uniforms whose values end `state`.
    uniforms: (WebGlProgram, Vec<Uniform>),
}

/// Every name that `get_parameter` accepts now.
pub fn parameter_names(run: &Run, wanted: impl Fn(&str) -> bool) -> Vec<GLenum> {
    let constants = CONSTANTS.into_iter().flatten();
    let accepted = |&name: &GLenum| {
        run.gl.get_parameter(name);
        run.gl.get_error() != gl::INVALID_ENUM
    };
    let names = constants.filter(|(text, _)| wanted(text));
    names.map(|&(_, name)| name).filter(accepted).collect()
}

impl Observer {
    /// Reads the state. If it was to stay `unchanged`, describes how it did not.
    pub fn look(&mut self, run: &Run, unchanged: bool) -> Option<String> {
        if run.gl.is_context_lost() {
            *self = Self::default();
            return None;
        }
        let enabled = run.extensions.count();
        self.names.take_if(|(before, _)| *before != enabled);
        let is_comparable = self.names.is_some();
        let (_, names) = self.names.get_or_insert_with(|| {
            let watched = |text: &str| !UNWATCHED.iter().any(|part| text.contains(part));
            (enabled, parameter_names(run, watched))
        });
        let mut after = read(run, names);
        let fixed = after.len();
        after.extend(read_uniforms(run, &self.uniforms));
        // The program may have moved on to other uniforms since the last call.
        let program = run.objects.program_in_use.borrow();
        self.uniforms = (program.handle.clone(), program.uniforms.borrow().clone());
        let next = after[..fixed]
            .iter()
            .cloned()
            .chain(read_uniforms(run, &self.uniforms));
        let before = std::mem::replace(&mut self.state, next.collect());
        // Some of the questions do not apply to the present state.
        while run.gl.get_error() != gl::NO_ERROR {}

        // Comparing the text makes NaN equal to itself.
        let differ =
            |old: &Parameter, new: &Parameter| old != new && old.to_string() != new.to_string();
        let mut pairs = before.iter().zip(&after);
        let ((name, old), (_, new)) = (unchanged && is_comparable)
            .then(|| pairs.find(|(old, new)| differ(&old.1, &new.1)))??;
        Some(format!("{} went from {old} to {new}", gl::Named(*name)))
    }
}

fn read(run: &Run, names: &[GLenum]) -> Vec<(GLenum, Parameter)> {
    let gl = &run.gl;
    let mut state = Vec::with_capacity(256);
    let mut ask = |names: &[GLenum], query: &dyn Fn(GLenum) -> Parameter| {
        state.extend(names.iter().map(|&name| (name, query(name))));
    };
    ask(names, &|name| gl.get_parameter(name));
    for index in 0..ATTRIBUTES {
        ask(&ATTRIBUTE_NAMES, &|name| gl.get_vertex_attrib(index, name));
        ask(&[gl::VERTEX_ATTRIB_ARRAY_POINTER], &|name| {
            Parameter::Int(gl.get_vertex_attrib_offset(index, name))
        });
    }
    for target in [gl::ARRAY_BUFFER, gl::ELEMENT_ARRAY_BUFFER] {
        ask(&[gl::BUFFER_SIZE, gl::BUFFER_USAGE], &|name| {
            gl.get_buffer_parameter(target, name)
        });
    }
    for target in [gl::TEXTURE_2D, gl::TEXTURE_CUBE_MAP] {
        ask(&TEXTURE_NAMES, &|name| gl.get_tex_parameter(target, name));
    }
    let renderbuffer_names = [
        gl::RENDERBUFFER_WIDTH,
        gl::RENDERBUFFER_HEIGHT,
        gl::RENDERBUFFER_INTERNAL_FORMAT,
    ];
    ask(&renderbuffer_names, &|name| {
        gl.get_renderbuffer_parameter(gl::RENDERBUFFER, name)
    });
    ask(&super::steps::ATTACHMENT_POINTS, &|point| {
        let name = gl::FRAMEBUFFER_ATTACHMENT_OBJECT_NAME;
        gl.get_framebuffer_attachment_parameter(gl::FRAMEBUFFER, point, name)
    });
    ask(&[gl::FRAMEBUFFER], &|target| {
        gl.check_framebuffer_status(target).into()
    });
    let size = [gl.drawing_buffer_width(), gl.drawing_buffer_height()];
    ask(&[0], &|_| size[..].into());
    let Some(gl) = &run.gl2 else {
        return state;
    };
    for index in 0..4 {
        ask(&webgl2::INDEXED_NAMES, &|name| {
            gl.get_indexed_parameter(name, index)
        });
    }
    for target in webgl2::BUFFER_TARGETS {
        ask(&[gl::BUFFER_SIZE], &|name| {
            gl.get_buffer_parameter(target, name)
        });
    }
    for target in webgl2::TEXTURE_TARGETS {
        ask(&webgl2::TEXTURE_NAMES, &|name| {
            gl.get_tex_parameter(target, name)
        });
    }
    let sampler = gl.get_parameter(gl::SAMPLER_BINDING).into_sampler();
    ask(&webgl2::TEXTURE_NAMES[..9], &|name| {
        gl.get_sampler_parameter(&sampler, name)
    });
    ask(&webgl2::QUERY_TARGETS, &|target| {
        gl.get_query(target, gl::CURRENT_QUERY)
    });
    ask(&[gl::READ_FRAMEBUFFER], &|target| {
        gl.check_framebuffer_status(target).into()
    });
    state
}

fn read_uniforms(
    run: &Run,
    (program, uniforms): &(WebGlProgram, Vec<Uniform>),
) -> Vec<(GLenum, Parameter)> {
    let value = |uniform: &Uniform| (uniform.ty, run.gl.get_uniform(program, &uniform.location));
    uniforms.iter().map(value).collect()
}
