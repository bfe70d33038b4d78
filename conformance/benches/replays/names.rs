//! Turns a recorded call's arguments into glow's.

use conformance::recording::{Array, Id};
use glow::*;
use webgl_native::prelude::{
    WebGlBuffer, WebGlFramebuffer, WebGlProgram, WebGlRenderbuffer, WebGlSampler, WebGlShader,
    WebGlTexture, WebGlUniformLocation, WebGlVertexArrayObject,
};

/// GL's names for the recorded objects of one kind.
pub struct Table<T>(Vec<Option<T>>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Table<T> {
    #[inline]
    pub fn get<H>(&self, id: Id<H>) -> Option<&T> {
        self.0.get(id.index())?.as_ref()
    }

    pub fn set<H>(&mut self, id: Id<H>, name: Option<T>) {
        self.0
            .resize_with(self.0.len().max(id.index() + 1), || None);
        self.0[id.index()] = name;
    }
}

/// An argument that glow takes as a `T`.
pub trait Pass<'a, T> {
    fn pass(&'a self, names: &'a Names) -> T;
}

macro_rules! passes {
    ($(|$this:ident: $from:ty, $names:pat_param| -> $to:ty { $passed:expr })*) => {$(
        impl<'a> Pass<'a, $to> for $from {
            #[inline]
            fn pass(&'a self, $names: &'a Names) -> $to {
                let $this = self;
                $passed
            }
        }
    )*};
}

macro_rules! objects {
    ($($field:ident: $handle:ident => $native:ident,)*) => {
        #[derive(Default)]
        pub struct Names {
            pub locations: Table<NativeUniformLocation>,
            /// For each program, GL's index of each block that the page knows by another.
            pub blocks: Table<Vec<Option<u32>>>,
            $(pub $field: Table<$native>,)*
        }

        passes! {$(
            |it: Id<$handle>, names| -> Option<$native> { names.$field.get(*it).copied() }
            |it: Id<$handle>, names| -> $native { *names.$field.get(*it).expect("an object") }
        )*}
    };
}

objects! {
    buffers: WebGlBuffer => NativeBuffer,
    framebuffers: WebGlFramebuffer => NativeFramebuffer,
    programs: WebGlProgram => NativeProgram,
    renderbuffers: WebGlRenderbuffer => NativeRenderbuffer,
    samplers: WebGlSampler => NativeSampler,
    shaders: WebGlShader => NativeShader,
    textures: WebGlTexture => NativeTexture,
    vertex_arrays: WebGlVertexArrayObject => NativeVertexArray,
}

passes! {
    |it: bool, _| -> bool { *it }
    |it: f32, _| -> f32 { *it }
    |it: u32, _| -> u32 { *it }
    |it: i64, _| -> i32 { *it as i32 }
    |it: i64, _| -> u32 { *it as u32 }
    |it: String, _| -> &'a str { it }
    |it: Box<[f32]>, _| -> &'a [f32] { it }
    |it: Box<[i32]>, _| -> &'a [i32] { it }
    |it: Box<[u32]>, _| -> &'a [u32] { it }
    |it: Array, _| -> &'a [u8] { it.bytes().unwrap_or_default() }
    |it: Id<WebGlUniformLocation>, names| -> Option<&'a NativeUniformLocation> {
        names.locations.get(*it)
    }
}
