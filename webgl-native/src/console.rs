//! The counterpart of the browser's console.

use webgl_api::diagnostics;

/// Keeps the explanations of bad GL calls off standard error.
///
/// They go there only while the program has no [`log`] logger. One that it installs, at any time,
/// gets them instead under the target `webgl`, and this call does not affect it.
#[doc(alias = "console", alias = "silence", alias = "quiet")]
pub fn stop_logging_to_stderr() {
    diagnostics::use_stderr(false);
}

/// Undoes [`stop_logging_to_stderr`].
#[doc(alias = "console")]
pub fn log_to_stderr() {
    diagnostics::use_stderr(true);
}
