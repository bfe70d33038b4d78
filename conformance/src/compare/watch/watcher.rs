//! What is kept about a context, and the questions that are put to it.

use std::collections::HashMap;
use std::rc::Rc;

use webgl_native::ElementType;
use webgl_native::prelude::*;

use crate::compare::seen::{Computed, Image, Indices, Shader, Work};
use crate::recording::Id;

/// A pattern for any of several calls that have the same fields.
macro_rules! any {
    ($($call:ident)|+ { $($fields:tt)* }) => { any!(@each { $($fields)*, .. } $($call)+) };
    ($($call:ident)|+) => { any!(@each { .. } $($call)+) };
    (@each $fields:tt $($call:ident)+) => { $($crate::recording::Call::$call $fields)|+ };
}
pub(super) use any;

#[derive(Default)]
pub struct Watcher {
    pub gl: WebGlRenderingContext,
    /// Since it was last taken.
    pub work: Work,
    /// How many operations there have been.
    pub operations: usize,
    /// The index of the call that is being looked at.
    pub(super) call: usize,
    pub(super) frame: usize,
    /// For each noun, how many the frame has had, and the call that made the last.
    pub(super) counts: HashMap<&'static str, (usize, usize)>,
    /// What each clear at the end of `work` wrote to.
    pub(super) latest_clears: Vec<Cleared>,
    pub(super) gl2: Option<WebGl2RenderingContext>,
    pub(super) attributes: ContextAttributes,
    pub(super) extensions: Vec<ExtensionId>,
    /// Whether each draw buffer blends, which cannot be asked.
    pub(super) blends: [bool; 8],
    pub(super) buffers: HashMap<WebGlBuffer, Buffer>,
    pub(super) images: HashMap<ImageName, Rc<Image>>,
    /// The call that gave each its source.
    pub(super) sources: HashMap<WebGlShader, usize>,
    /// The source that each was last compiled from, and that call.
    pub(super) compiled: HashMap<WebGlShader, (String, usize)>,
    pub(super) programs: HashMap<WebGlProgram, Rc<Program>>,
    pub(super) locations: HashMap<Id<WebGlUniformLocation>, (WebGlProgram, Rc<str>, u32)>,
}

/// A clear replaces an earlier one that has the same of these.
#[derive(PartialEq)]
pub(super) struct Cleared {
    pub plane: Plane,
    /// The scissor box and the write mask.
    pub limits: Vec<f64>,
}

#[derive(Default)]
pub(super) struct Buffer {
    pub bytes: Rc<Vec<u8>>,
    pub version: usize,
    pub element_type: Option<ElementType>,
    pub computed: Option<Computed>,
    /// Whether the GPU has written to it since `bytes` were right.
    pub is_stale: bool,
    /// By type, offset and count.
    pub indices: HashMap<(GLenum, usize, usize), Rc<Indices>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Store {
    Texture(WebGlTexture),
    Renderbuffer(WebGlRenderbuffer),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct ImageName {
    pub store: Store,
    /// A face of a cube map, or 0.
    pub face: GLenum,
    pub level: u32,
    /// The stencil of an image that also has depth is written apart from it.
    pub is_stencil: bool,
}

impl ImageName {
    pub fn of_texture(texture: &WebGlTexture, target: GLenum, level: u32) -> Self {
        let face = if CUBE_FACES.contains(&target) {
            target
        } else {
            0
        };
        Self {
            store: Store::Texture(texture.clone()),
            face,
            level,
            is_stencil: false,
        }
    }

    pub fn of_renderbuffer(renderbuffer: WebGlRenderbuffer) -> Self {
        Self {
            store: Store::Renderbuffer(renderbuffer),
            face: 0,
            level: 0,
            is_stencil: false,
        }
    }
}

/// What is at one attachment point.
#[derive(Clone, PartialEq)]
pub(super) struct Plane {
    pub point: GLenum,
    /// `None` for the canvas.
    pub image: Option<ImageName>,
    pub layer: usize,
}

/// What a link made.
pub(super) struct Program {
    /// The vertex shader and the fragment shader, each with the call that gave it its source.
    pub shaders: Vec<(Rc<Shader>, usize)>,
    pub built_ins: Vec<&'static str>,
    /// With their locations.
    pub attributes: Vec<(WebGlActiveInfo, u32)>,
    /// Each element of an array is one.
    pub uniforms: Vec<Uniform>,
    pub blocks: Vec<Block>,
    pub varyings: Vec<String>,
    pub captures_separately: bool,
}

pub(super) struct Uniform {
    pub name: String,
    pub variable: Rc<str>,
    pub element: u32,
    pub ty: GLenum,
    pub location: WebGlUniformLocation,
}

pub(super) struct Block {
    pub name: String,
    pub members: Vec<Member>,
}

pub(super) struct Member {
    pub name: String,
    pub ty: GLenum,
    pub offset: usize,
    pub matrix_stride: usize,
    pub is_row_major: bool,
}

pub(super) const CUBE_FACES: std::ops::RangeInclusive<GLenum> =
    gl::TEXTURE_CUBE_MAP_POSITIVE_X..=gl::TEXTURE_CUBE_MAP_NEGATIVE_Z;

pub(super) fn faces_of(target: GLenum) -> std::ops::RangeInclusive<GLenum> {
    if target == gl::TEXTURE_CUBE_MAP {
        CUBE_FACES
    } else {
        target..=target
    }
}

/// Any answer that is numbers or `bool`s.
pub(super) fn numbers(answer: &Parameter) -> Vec<f64> {
    fn all<T: Copy + Into<f64>>(values: &[T]) -> Vec<f64> {
        values.iter().map(|&it| it.into()).collect()
    }
    match answer {
        Parameter::Bool(value) => vec![f64::from(*value)],
        Parameter::Int(value) => vec![*value as f64],
        Parameter::Float(value) => vec![f64::from(*value)],
        Parameter::Bools(values) => all(values),
        Parameter::Ints(values) => all(values),
        Parameter::Uints(values) => all(values),
        Parameter::Floats(values) => all(values),
        Parameter::IntList(values) => values.iter().map(|&it| it as f64).collect(),
        _ => Vec::new(),
    }
}

/// An answer that is one whole number or a `bool`. Null gives 0.
pub(super) fn whole(answer: Parameter) -> u32 {
    answer
        .as_i64()
        .map_or(answer.is_true().into(), |it| it as u32)
}

impl Watcher {
    pub(super) fn ask(&self, pname: GLenum) -> u32 {
        whole(self.gl.get_parameter(pname))
    }

    pub(super) fn is_on(&self, pname: GLenum) -> bool {
        self.ask(pname) != 0
    }

    pub(super) fn has(&self, extension: ExtensionId) -> bool {
        self.extensions.contains(&extension)
    }

    /// Whether there is WebGL 2, or the extension that became part of it.
    pub(super) fn has_promoted(&self, extension: ExtensionId) -> bool {
        self.gl2.is_some() || self.has(extension)
    }

    pub(super) fn active_unit(&self) -> u32 {
        self.ask(gl::ACTIVE_TEXTURE).wrapping_sub(gl::TEXTURE0)
    }

    /// On the active unit. `target` may be a face.
    pub(super) fn bound_texture(&self, target: GLenum) -> WebGlTexture {
        let binding = match target {
            gl::TEXTURE_2D => gl::TEXTURE_BINDING_2D,
            gl::TEXTURE_3D => gl::TEXTURE_BINDING_3D,
            gl::TEXTURE_2D_ARRAY => gl::TEXTURE_BINDING_2D_ARRAY,
            _ => gl::TEXTURE_BINDING_CUBE_MAP,
        };
        self.gl.get_parameter(binding).into_texture()
    }

    pub(super) fn bound_buffer(&self, target: GLenum) -> WebGlBuffer {
        let binding = match target {
            gl::ELEMENT_ARRAY_BUFFER => gl::ELEMENT_ARRAY_BUFFER_BINDING,
            gl::COPY_READ_BUFFER => gl::COPY_READ_BUFFER_BINDING,
            gl::COPY_WRITE_BUFFER => gl::COPY_WRITE_BUFFER_BINDING,
            gl::PIXEL_PACK_BUFFER => gl::PIXEL_PACK_BUFFER_BINDING,
            gl::PIXEL_UNPACK_BUFFER => gl::PIXEL_UNPACK_BUFFER_BINDING,
            gl::TRANSFORM_FEEDBACK_BUFFER => gl::TRANSFORM_FEEDBACK_BUFFER_BINDING,
            gl::UNIFORM_BUFFER => gl::UNIFORM_BUFFER_BINDING,
            _ => gl::ARRAY_BUFFER_BINDING,
        };
        self.gl.get_parameter(binding).into_buffer()
    }

    pub(super) fn bound_framebuffer(&self, target: GLenum) -> WebGlFramebuffer {
        let binding = match target {
            gl::READ_FRAMEBUFFER if self.gl2.is_some() => gl::READ_FRAMEBUFFER_BINDING,
            _ => gl::FRAMEBUFFER_BINDING,
        };
        self.gl.get_parameter(binding).into_framebuffer()
    }

    pub(super) fn bound_vertex_array(&self) -> WebGlVertexArrayObject {
        match self.has_promoted(ExtensionId::OesVertexArrayObject) {
            true => self
                .gl
                .get_parameter(gl::VERTEX_ARRAY_BINDING)
                .into_vertex_array(),
            false => WebGlVertexArrayObject::default(),
        }
    }
}
