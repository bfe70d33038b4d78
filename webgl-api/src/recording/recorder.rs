//! Where a context's calls go.

use std::{
    cell::Cell,
    env,
    fs::{self, File},
    io::{self, Write},
    panic::Location,
    path::{Path, PathBuf},
    sync::{
        LazyLock, Mutex,
        atomic::{AtomicU64, Ordering},
    },
};

use super::{
    arguments::{Argument, bytes, number},
    tags,
};
use crate::diagnostics::report;

/// The environment variable that names a file to record to. The file must not exist yet.
pub const VARIABLE: &str = "WEBGL_RECORD";

/// The name of what [`end_frame`] records.
pub const END_FRAME: &str = "end_frame";

/// Is given the bytes of each call.
pub type Listener = fn(&[u8]);

/// Records a call of an entry point: `record!(gl; name: arguments)`. Unless the context is being
/// recorded, this is one test, and the arguments are not evaluated.
macro_rules! record {
    ($gl:expr; $name:ident $(: $($argument:expr),*)?) => {
        $crate::recording::record!($gl; (stringify!($name)) $(: $($argument),*)?)
    };
    ($gl:expr; ($name:expr) $(: $($argument:expr),*)?) => {
        if let Some(recorder) = $gl.recorder() {
            // The braces make copies, so that the arguments themselves can stay in registers.
            recorder.write($name, &[$($(&{ $argument }),*)?]);
        }
    };
}
pub(crate) use record;

thread_local! {
    static LISTENER: Cell<Option<Listener>> = const { Cell::new(None) };
}

/// `None` if there is nothing to record to.
static FILE: LazyLock<Mutex<Option<(File, PathBuf)>>> = LazyLock::new(|| Mutex::new(open()));

/// Records the contexts that this thread makes from now on, to `listener` and not to a file.
pub fn listen(listener: Listener) {
    LISTENER.set(Some(listener));
}

/// Records that an event loop has finished its frame `frame`, counting from 1.
pub fn end_frame(frame: u64) {
    if let Some(listener) = current_listener() {
        let context = 0;
        Recorder { context, listener }.write(END_FRAME, &[&frame]);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Recorder {
    listener: Listener,
    context: u64,
}

impl Recorder {
    /// A recorder for a new context, if it is to be recorded.
    pub fn for_new_context() -> Option<Self> {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Some(Self {
            listener: current_listener()?,
            context: NEXT.fetch_add(1, Ordering::Relaxed),
        })
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    pub fn write(&self, name: &str, arguments: &[&dyn Argument]) {
        let (mut out, caller) = (Vec::new(), Location::caller());
        number(&mut out, self.context);
        bytes(&mut out, name.as_bytes());
        bytes(&mut out, caller.file().as_bytes());
        number(&mut out, caller.line().into());
        number(&mut out, arguments.len() as u64);
        for argument in arguments {
            argument.write(&mut out);
        }
        (self.listener)(&out);
    }
}

fn current_listener() -> Option<Listener> {
    let has_file = || FILE.lock().is_ok_and(|file| file.is_some());
    LISTENER.get().or_else(|| has_file().then_some(append))
}

fn open() -> Option<(File, PathBuf)> {
    let path = PathBuf::from(env::var_os(VARIABLE).filter(|it| !it.is_empty())?);
    let file = File::create_new(&path).and_then(|mut file| {
        file.write_all(tags::HEADER.as_bytes())?;
        Ok(file)
    });
    let file = file.inspect_err(|error| complain(&path, error)).ok()?;
    Some((file, path))
}

/// Nothing is buffered, because a program may exit at any moment.
fn append(call: &[u8]) {
    if let Ok(mut slot) = FILE.lock()
        && let Some((file, _)) = &mut *slot
        && let Err(error) = file.write_all(call)
        && let Some((file, path)) = slot.take()
    {
        drop((slot, file));
        // What is there would pass for the whole recording.
        _ = fs::remove_file(&path);
        complain(&path, &error);
    }
}

fn complain(path: &Path, error: &io::Error) {
    let path = path.display();
    report(
        log::Level::Error,
        format_args!("{VARIABLE}: cannot record to {path}: {error}"),
    );
}
