//! Which call set what, and which calls failed, so that a difference can be given its lines.

use std::ops::Range;
use std::rc::Rc;

use webgl_native::prelude::*;

/// Something that a call can set.
#[derive(Clone, PartialEq)]
pub enum Key {
    /// Whatever the call with this index did.
    Call(usize),
    /// State of the context: the method that sets it, and the constant or index that chooses which.
    Setting(&'static str, u32),
    /// What is bound to a target, at a unit or an index.
    Binding(GLenum, u32),
    /// A variable, from this element on.
    Uniform(WebGlProgram, Rc<str>, u32),
    /// All of a program's uniforms, which linking it again resets.
    Uniforms(WebGlProgram),
    BlockBinding(WebGlProgram, u32),
    TextureParameter(WebGlTexture, GLenum),
    SamplerParameter(WebGlSampler, GLenum),
    Image {
        texture: WebGlTexture,
        face: GLenum,
        level: u32,
    },
    /// Every level but the first.
    Mipmaps(WebGlTexture),
    /// The method that sets it, the vertex array, and the location.
    Attribute(&'static str, WebGlVertexArrayObject, u32),
    Bytes(WebGlBuffer, Range<usize>),
    /// An attachment point, `DRAW_BUFFER0` for all the draw buffers, or `READ_BUFFER`.
    Framebuffer(WebGlFramebuffer, GLenum),
}

impl Key {
    /// Whether setting this sets `wanted`.
    fn covers(&self, wanted: &Self) -> bool {
        match (self, wanted) {
            (Self::Uniform(program, name, first), Self::Uniform(its, same, element)) => {
                program == its && name == same && first <= element
            }
            (Self::Uniforms(program), Self::Uniform(its, ..)) => program == its,
            (
                Self::Mipmaps(texture),
                Self::Image {
                    texture: its,
                    level,
                    ..
                },
            ) => texture == its && *level > 0,
            (Self::Bytes(buffer, written), Self::Bytes(its, read)) => {
                buffer == its && written.start < read.end && read.start < written.end
            }
            _ => self == wanted,
        }
    }
}

/// Something that a reader should look at: whatever last set `key`.
#[derive(Clone)]
pub struct Cause {
    /// What to call it, or nothing if it is the very thing that differs.
    pub noun: &'static str,
    pub key: Key,
    /// The call that depended on it, if that is not the draw.
    pub before: Option<usize>,
}

impl Key {
    pub fn called(self, noun: &'static str) -> Cause {
        Cause {
            noun,
            key: self,
            before: None,
        }
    }
}

/// Calls are known by their indices in the recording.
#[derive(Default)]
pub struct History {
    settings: Vec<(usize, Key)>,
    failures: Vec<(usize, String)>,
}

/// What became of something, up to some call.
#[derive(Default)]
pub struct Trace {
    /// The last call that set it.
    pub set_by: Option<usize>,
    /// A later call that tried to.
    pub failed: Option<usize>,
}

impl History {
    pub fn note_setting(&mut self, call: usize, key: Key) {
        self.settings.push((call, key));
    }

    pub fn note_failure(&mut self, call: usize, why: String) {
        self.failures.push((call, why));
    }

    pub fn failure_of(&self, call: usize) -> Option<&str> {
        let found = self.failures.binary_search_by_key(&call, |it| it.0).ok()?;
        Some(&self.failures[found].1)
    }

    pub fn failures(&self) -> &[(usize, String)] {
        &self.failures
    }

    /// The first of those `calls` that set `wanted`.
    pub fn first_setter(&self, wanted: &Key, calls: impl Fn(usize) -> bool) -> Option<usize> {
        let mut settings = self
            .settings
            .iter()
            .filter(|it| self.failure_of(it.0).is_none());
        Some(
            settings
                .find(|(call, key)| calls(*call) && key.covers(wanted))?
                .0,
        )
    }

    /// Looks only at those `calls`.
    pub fn trace(&self, wanted: &Key, calls: impl Fn(usize) -> bool) -> Trace {
        let mut trace = Trace::default();
        if let Key::Call(call) = *wanted {
            trace.set_by = Some(call);
            return trace;
        }
        for &(call, ref key) in self.settings.iter().rev() {
            if calls(call) && key.covers(wanted) {
                if self.failure_of(call).is_none() {
                    trace.set_by = Some(call);
                    break;
                }
                trace.failed.get_or_insert(call);
            }
        }
        trace
    }
}
