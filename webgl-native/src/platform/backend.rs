//! Which GL API to ask for, and what to say when none can be had.

use std::ffi::OsStr;
use std::fmt;

/// The kind of native driver that WebGL calls are forwarded to.
///
/// Left to itself, a canvas tries OpenGL ES 3, then desktop OpenGL 3.3, then OpenGL ES 2. Naming
/// a backend in code forces the choice. Where the code names none, `WEBGL_BACKEND=gles` or
/// `WEBGL_BACKEND=gl` in the environment does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// OpenGL ES 3, or else OpenGL ES 2.
    Gles,
    /// Desktop OpenGL 3.3 or later, core profile.
    Gl,
}

impl Backend {
    fn from_setting(value: &OsStr) -> Result<Option<Self>, PlatformError> {
        match value.to_ascii_lowercase().to_str() {
            Some("") => Ok(None),
            Some("gles") => Ok(Some(Self::Gles)),
            Some("gl") => Ok(Some(Self::Gl)),
            _ => Err(PlatformError::UnknownBackend(value.display().to_string())),
        }
    }
}

/// One API at the lowest version that we can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Api {
    Gles3,
    Gl33,
    Gles2,
}

impl Api {
    /// The APIs to try, best first.
    pub(crate) fn in_order(backend: Option<Backend>) -> Result<&'static [Self], PlatformError> {
        let backend = match (backend, std::env::var_os("WEBGL_BACKEND")) {
            (None, Some(value)) => Backend::from_setting(&value)?,
            (chosen, _) => chosen,
        };
        Ok(match backend {
            None => &[Self::Gles3, Self::Gl33, Self::Gles2],
            Some(Backend::Gles) => &[Self::Gles3, Self::Gles2],
            Some(Backend::Gl) => &[Self::Gl33],
        })
    }
}

impl fmt::Display for Api {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Gles3 => "OpenGL ES 3",
            Self::Gl33 => "OpenGL 3.3 core",
            Self::Gles2 => "OpenGL ES 2",
        })
    }
}

/// How well a context stands up to faults. Contexts that share objects must agree on resets.
#[derive(Clone, Copy)]
pub(super) enum Robustness {
    /// Its accesses stay in bounds, and a reset loses it.
    Full,
    Access,
    None,
}

impl Robustness {
    /// What `create` gives for the best that it can do.
    pub fn best<T>(create: impl Fn(Self) -> Result<T, String>) -> Result<T, String> {
        (create(Self::Full).or_else(|_| create(Self::Access))).or_else(|_| create(Self::None))
    }

    /// What to ask for, of an attribute for access followed by one for resets.
    pub fn part_of(self, attributes: &[i32; 4]) -> &[i32] {
        match self {
            Self::Full => attributes,
            Self::Access => &attributes[..2],
            Self::None => &[],
        }
    }
}

pub(super) const NOT_OFFERED: &str = "the driver does not offer it";

/// The ways of getting a context that have failed so far, one to a line.
#[derive(Debug, Default)]
pub(crate) struct Attempts {
    lines: String,
    /// A sentence on the driver that is there, if it was asked.
    found: String,
}

impl Attempts {
    /// Passes a success on, and notes a failure under the name `what`.
    pub(crate) fn note<T>(
        &mut self,
        what: impl fmt::Display,
        result: Result<T, impl fmt::Display>,
    ) -> Option<T> {
        let note = |why| {
            let line = format!("\n  {what}: {why}");
            if !self.lines.contains(&line) {
                self.lines += &line;
            }
        };
        result.map_err(note).ok()
    }

    #[cfg(any(windows, target_os = "macos"))]
    pub(super) fn note_driver(&mut self, driver: impl fmt::Display) {
        self.found = format!("\nThe system's driver has {driver}.");
    }
}

impl fmt::Display for Attempts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.lines, self.found)
    }
}

const ADVICE: &str = if cfg!(windows) {
    "Install the graphics driver from your GPU's maker. Where there is none, as in a virtual machine \
     or on a remote desktop, put ANGLE (libEGL.dll and libGLESv2.dll) or Mesa's opengl32.dll beside \
     the program."
} else if cfg!(target_os = "macos") {
    "macOS has desktop OpenGL only. For OpenGL ES, put ANGLE (libEGL.dylib and libGLESv2.dylib) \
     beside the program."
} else {
    "Install your GPU's EGL driver, or Mesa, which needs no GPU: `apt install libegl1 libegl-mesa0 \
     libgl1-mesa-dri` on Debian and Ubuntu, `dnf install mesa-libEGL mesa-dri-drivers` on Fedora."
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum PlatformError {
    #[error("WEBGL_BACKEND is {0:?}, but must be \"gles\" or \"gl\"")]
    UnknownBackend(String),
    #[error("no usable GL driver was found. Tried:{0}\n{ADVICE}")]
    NoDriver(String),
    #[error("the process is exiting")]
    Exiting,
    #[error("this window cannot be drawn to: {0}")]
    Unusable(String),
    #[error(
        "this window has a canvas already; drop that, its context and all their clones to make another"
    )]
    Taken,
    #[error("no GL context is current on this thread; make the toolkit's current first")]
    NoneCurrent,
    #[error(
        "the driver makes no context that shares objects with the toolkit's. That one needs OpenGL \
         ES 2 or a driver with OpenGL 3.3, and must not be a no-error context. Tried:{0}"
    )]
    NotShared(String),
}

impl From<Attempts> for PlatformError {
    fn from(attempts: Attempts) -> Self {
        Self::NoDriver(attempts.to_string())
    }
}
