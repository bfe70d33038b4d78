//! The objects that recorded calls name, and their handles in a replay.

use std::collections::HashMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use webgl_native::WebGlTimerQuery;
use webgl_native::prelude::*;

/// Names an object, or a uniform's location, whose handle has the type `T`.
///
/// Each kind is numbered from 1, in the order of making, across all contexts. Null is 0.
pub struct Id<T>(u32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    /// Its number.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether it names nothing.
    pub fn is_null(self) -> bool {
        self.0 == 0
    }
}

impl<T> Default for Id<T> {
    fn default() -> Self {
        Self(0, PhantomData)
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// The type of a handle that an [`Id`] can stand for.
pub trait Handle: Clone + Default + 'static {
    #[doc(hidden)]
    const KIND: &str;
    #[doc(hidden)]
    fn all(objects: &Objects) -> &Vec<Self>;
    #[doc(hidden)]
    fn all_mut(objects: &mut Objects) -> &mut Vec<Self>;
}

macro_rules! handles {
    ($($field:ident: $handle:ident,)*) => {
        /// The handles that a replay has made.
        pub struct Objects {
            $($field: Vec<$handle>,)*
        }

        impl Objects {
            pub(super) fn new() -> Self {
                Self { $($field: vec![$handle::default()],)* }
            }
        }

        $(impl Handle for $handle {
            const KIND: &str = stringify!($handle);

            #[inline]
            fn all(objects: &Objects) -> &Vec<Self> {
                &objects.$field
            }

            fn all_mut(objects: &mut Objects) -> &mut Vec<Self> {
                &mut objects.$field
            }
        })*
    };
}

handles! {
    buffers: WebGlBuffer,
    feedbacks: WebGlTransformFeedback,
    framebuffers: WebGlFramebuffer,
    locations: WebGlUniformLocation,
    programs: WebGlProgram,
    queries: WebGlQuery,
    renderbuffers: WebGlRenderbuffer,
    samplers: WebGlSampler,
    shaders: WebGlShader,
    syncs: WebGlSync,
    textures: WebGlTexture,
    timer_queries: WebGlTimerQuery,
    vertex_arrays: WebGlVertexArrayObject,
}

impl Objects {
    /// The handle for `id`, which is null until the call that makes it has been played.
    #[inline]
    pub fn get<T: Handle>(&self, id: Id<T>) -> &T {
        let all = T::all(self);
        all.get(id.index()).unwrap_or_else(|| &all[0])
    }

    pub(super) fn set<T: Handle>(&mut self, id: Id<T>, handle: T) {
        if !id.is_null() {
            let all = T::all_mut(self);
            all.resize(all.len().max(id.index() + 1), T::default());
            all[id.index()] = handle;
        }
    }
}

/// Turns the recorder's numbers for objects, which it reuses, into [`Id`]s.
#[derive(Default)]
pub(super) struct Numbering {
    current: HashMap<(&'static str, u64), u32>,
    counts: HashMap<&'static str, u32>,
}

impl Numbering {
    pub fn find<T: Handle>(&self, recorded: u64) -> Id<T> {
        let found = self.current.get(&(T::KIND, recorded));
        Id(found.copied().unwrap_or(0), PhantomData)
    }

    pub fn add<T: Handle>(&mut self, recorded: u64) -> Id<T> {
        // A location is not reused: the same uniform has been looked up again.
        if T::KIND != WebGlUniformLocation::KIND || self.find::<T>(recorded).is_null() {
            let count = self.counts.entry(T::KIND).or_default();
            *count += 1;
            self.current.insert((T::KIND, recorded), *count);
        }
        self.find(recorded)
    }
}
