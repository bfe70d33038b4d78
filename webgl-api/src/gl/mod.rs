//! WebGL's constants: JavaScript's `gl.TRIANGLES` is `gl::TRIANGLES`.
//!
//! Those of WebGL 2 and of extensions are here too. They are accepted by a WebGL 2 context, and
//! once their extension is enabled.

use std::fmt;

macro_rules! constants {
    ($(#[$doc:meta])* $table:ident: $($name:ident = $value:literal,)*) => {
        $(
            #[doc = concat!("`", stringify!($value), "`")]
            #[allow(non_upper_case_globals, reason = "sizes in names have a lower-case x")]
            pub const $name: super::GLenum = $value;
        )*
        $(#[$doc])*
        pub const $table: &[(&str, super::GLenum)] = &[$((stringify!($name), $name)),*];
    };
}

mod core;
mod extensions;
mod webgl2;

pub use self::{core::*, extensions::*, webgl2::*};

/// One of the constants in [`gl`](self).
pub type GLenum = u32;

/// A [`GLenum`] that prints as its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Named(pub GLenum);

impl Named {
    /// The name that an extension gives it, where WebGL 2 has another.
    pub(crate) fn in_extension(self) -> String {
        let found = EXTENSION_CONSTANTS.iter().find(|it| it.1 == self.0);
        found.map_or_else(|| self.to_string(), |it| it.0.to_owned())
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut known = [CONSTANTS, WEBGL2_CONSTANTS, EXTENSION_CONSTANTS]
            .into_iter()
            .flatten();
        match known.find(|(_, value)| *value == self.0) {
            // The smallest values each have several names.
            _ if self.0 <= 1 => write!(f, "{}", self.0),
            Some((name, _)) => f.write_str(name),
            None => write!(f, "{:#06X}", self.0),
        }
    }
}

impl fmt::Debug for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
