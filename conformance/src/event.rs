//! What a host tells its caller.

use std::sync::Arc;

/// Something that happened while a page ran.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// An assertion of a test held.
    Passed,
    /// An assertion of a test did not.
    Failed(String),
    /// An exception went uncaught, or the driver raised an error.
    Error(String),
    /// The page goes on without a script that could not be loaded, or without a file of any kind
    /// that lies outside its root.
    Missing(String),
    /// The page wrote to the console, or could not load some other file.
    Console(String),
}

pub(crate) type Listener = Arc<dyn Fn(Event) + Send + Sync>;
