//! Records the calls that change something or draw, for `conformance compare`.
//!
//! A context is recorded if, when it is made, its thread has a [listener](listen) or
//! `WEBGL_RECORD` names a file. A recording is scratch: only the same version can [read] it.

mod arguments;
mod reader;
mod recorder;
mod tags;

pub use reader::{Entry, Unreadable, Value, read, without_header};
pub use recorder::{END_FRAME, Listener, VARIABLE, end_frame, listen};
pub(crate) use recorder::{Recorder, record};
