//! What a context is asked to be, and why one could not be made.

use std::fmt;

/// The second argument of `getContext`. The default is a browser's.
///
/// It may gain fields, so end it with `..Default::default()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "WebGLContextAttributes")]
pub struct ContextAttributes {
    /// Whether the drawing buffer has an alpha channel.
    pub alpha: bool,
    /// Whether it has a depth buffer.
    pub depth: bool,
    /// Whether it has a stencil buffer.
    pub stencil: bool,
    /// Whether it is multisampled, where the driver can do that.
    pub antialias: bool,
    /// Whether its colours are taken to be multiplied by alpha when it is shown or copied.
    #[doc(alias = "premultipliedAlpha")]
    pub premultiplied_alpha: bool,
    /// Whether it keeps its contents after it is shown.
    #[doc(alias = "preserveDrawingBuffer")]
    pub preserve_drawing_buffer: bool,
    /// A hint about which GPU to use. It is reported back, and has no other effect.
    #[doc(alias = "powerPreference")]
    pub power_preference: PowerPreference,
    /// Whether to fail where the driver renders in software.
    #[doc(alias = "failIfMajorPerformanceCaveat")]
    pub fail_if_major_performance_caveat: bool,
    /// A request to show drawing sooner than the next frame. It is always reported as false.
    pub desynchronized: bool,
    #[doc(hidden)]
    pub _more: More,
}

/// Stands for the fields to come. `#[non_exhaustive]` would forbid `..Default::default()` too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct More(());

impl Default for ContextAttributes {
    fn default() -> Self {
        Self {
            alpha: true,
            depth: true,
            stencil: false,
            antialias: true,
            premultiplied_alpha: true,
            preserve_drawing_buffer: false,
            power_preference: PowerPreference::Default,
            fail_if_major_performance_caveat: false,
            desynchronized: false,
            _more: More(()),
        }
    }
}

/// What a program would like of its GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(alias = "WebGLPowerPreference")]
#[non_exhaustive]
pub enum PowerPreference {
    /// No preference.
    #[default]
    Default,
    /// Battery life.
    LowPower,
    /// Speed.
    HighPerformance,
}

/// Why a canvas could not give a context.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
#[doc(alias = "webglcontextcreationerror")]
pub struct ContextError(String);

impl ContextError {
    /// An error with this explanation.
    pub fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }
}

/// The same as `Display`, since this is what a `main` that returns the error prints.
impl fmt::Debug for ContextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
