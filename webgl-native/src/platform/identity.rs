//! What a new context says that it is.

use std::ffi::{CStr, c_char, c_void};
use std::fmt;

use super::Api;

/// Parts of the names of renderers that use no GPU. The last two are Direct3D's and macOS's.
const SOFTWARE: [&str; 5] = [
    "llvmpipe",
    "softpipe",
    "SwiftShader",
    "Basic Render Driver",
    "Software Renderer",
];

pub(super) struct Identity {
    version: String,
    renderer: String,
}

impl Identity {
    /// # Safety
    /// A context must be current, and `get_string` must be null or its `glGetString`.
    pub unsafe fn read(get_string: *const c_void) -> Option<Self> {
        type GetString = Option<unsafe extern "system" fn(u32) -> *const c_char>;
        // SAFETY: the caller's promise, and each answer is null or a string.
        let text = |name| unsafe {
            let text = std::mem::transmute::<*const c_void, GetString>(get_string)?(name);
            (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy().into_owned())
        };
        Some(Self {
            version: text(glow::VERSION)?,
            renderer: text(glow::RENDERER)?,
        })
    }

    /// A driver that is too old to take a request for a version gives whatever it has.
    pub fn is_at_least(&self, api: Api) -> bool {
        let es = self.version.strip_prefix("OpenGL ES ");
        let mut numbers = es.unwrap_or(&self.version).split(['.', ' ', '-']);
        let mut next = || numbers.next()?.parse::<u32>().ok();
        let (is_es, least) = match api {
            Api::Gles3 => (true, (3, 0)),
            Api::Gl33 => (false, (3, 3)),
            Api::Gles2 => (true, (2, 0)),
        };
        es.is_some() == is_es && next().zip(next()) >= Some(least)
    }

    pub fn is_software(&self) -> bool {
        SOFTWARE.iter().any(|name| self.renderer.contains(name))
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let version = self.version.trim_start_matches("OpenGL ");
        write!(f, "OpenGL {version} ({})", self.renderer)
    }
}

#[cfg(test)]
mod tests {
    use super::{Api::*, *};

    #[test]
    fn a_version_meets_only_the_apis_of_its_kind_that_are_no_newer() {
        let cases: [(&str, &[Api]); 10] = [
            ("1.1.0", &[]),
            ("2.1 Mesa 22.3.6", &[]),
            ("3.2.0 - Build 9.17.10.4459", &[]),
            ("3.3 (Core Profile) Mesa 22.3.6", &[Gl33]),
            ("4.1 Metal - 88.1", &[Gl33]),
            ("OpenGL ES-CM 1.1", &[]),
            ("OpenGL ES 2.0 Mesa 22.3.6", &[Gles2]),
            ("OpenGL ES 3.0.0 (ANGLE 2.1)", &[Gles3, Gles2]),
            ("OpenGL ES 3.2 NVIDIA 550.54", &[Gles3, Gles2]),
            ("", &[]),
        ];
        for (version, expected) in cases {
            let (version, renderer) = (version.to_owned(), String::new());
            let identity = Identity { version, renderer };
            let met = [Gles3, Gl33, Gles2].into_iter();
            let met: Vec<_> = met.filter(|&api| identity.is_at_least(api)).collect();
            assert_eq!(met, expected, "{identity}");
        }
    }
}
