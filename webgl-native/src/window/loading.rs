//! Files that load on other threads and call back on this one.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex};
use std::thread;

use super::callback::Registry;
use super::{Outcome, Window};
use crate::{Error, Image, Result, file};

type Job = Box<dyn FnOnce() + Send>;
type ErrorCallback<S> = Rc<Cell<Option<Box<dyn FnOnce(&mut S, Error) -> Result>>>>;
/// Calls back if the file has loaded, waiting for it if told to. `None` means not yet.
type Delivery<S> = Box<dyn FnMut(&mut S, Wait) -> Option<Result>>;

#[derive(Clone, Copy)]
pub(super) enum Wait {
    Yes,
    No,
}

pub(super) struct Loader<S> {
    pending: Registry<Delivery<S>>,
    pool: RefCell<Option<Pool>>,
}

impl<S> Loader<S> {
    pub(super) fn new() -> Self {
        Self {
            pending: Registry::new(),
            pool: RefCell::default(),
        }
    }

    pub(super) fn clear(&self) {
        self.pending.clear();
        self.pool.take();
    }

    pub(super) fn is_idle(&self) -> bool {
        self.pending.is_empty()
    }
}

/// At most a thread for each core. They end when the pool is dropped.
struct Pool {
    jobs: Sender<Job>,
    queue: Arc<Mutex<Receiver<Job>>>,
    unstarted: usize,
}

impl Pool {
    fn new() -> Self {
        let (jobs, queue) = mpsc::channel();
        Self {
            jobs,
            queue: Arc::new(Mutex::new(queue)),
            unstarted: thread::available_parallelism().map_or(1, NonZero::get),
        }
    }

    fn submit(&mut self, job: Job) {
        if self.unstarted > 0 {
            self.unstarted -= 1;
            let queue = self.queue.clone();
            let next = move || queue.lock().ok()?.recv().ok();
            thread::spawn(|| std::iter::from_fn(next).for_each(|job| job()));
        }
        self.jobs.send(job).expect("the pool holds the receiver");
    }
}

/// A file that is loading. If that fails, [`Window::run`] ends with an error that names the file,
/// unless [`on_error`](Self::on_error) is called.
pub struct Loading<S>(ErrorCallback<S>);

impl<S> Loading<S> {
    /// Calls `callback` if the file cannot be loaded, and lets the program go on.
    #[doc(alias = "onerror")]
    pub fn on_error<R: Outcome>(self, callback: impl FnOnce(&mut S, Error) -> R + 'static) {
        let callback = move |state: &mut S, error| callback(state, error).into_result();
        self.0.set(Some(Box::new(callback)));
    }
}

impl<S> fmt::Debug for Loading<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Loading")
    }
}

impl<S: 'static> Window<S> {
    /// Decodes an image on another thread, and calls `on_load` with it later.
    ///
    /// A relative path starts at the working folder; [`asset!`](crate::asset) starts it at the
    /// crate. [`Image::open`] is the counterpart of `await`.
    #[doc(alias = "loadImage", alias = "onload", alias = "src")]
    pub fn load_image<R: Outcome>(
        &self,
        path: impl Into<PathBuf>,
        on_load: impl FnOnce(&mut S, Image) -> R + 'static,
    ) -> Loading<S> {
        self.load(path.into(), |path| Image::open(path), on_load)
    }

    /// Reads a file of up to 1 GiB on another thread, and calls `on_load` with its bytes later.
    #[doc(alias = "fetch", alias = "arrayBuffer")]
    pub fn load_bytes<R: Outcome>(
        &self,
        path: impl Into<PathBuf>,
        on_load: impl FnOnce(&mut S, Vec<u8>) -> R + 'static,
    ) -> Loading<S> {
        self.load(path.into(), file::read, on_load)
    }

    /// [`load_bytes`](Self::load_bytes), decoded as `XMLHttpRequest` does: as UTF-8 unless a byte
    /// order mark says UTF-16, without the mark, and with U+FFFD for bad bytes.
    #[doc(alias = "fetch", alias = "XMLHttpRequest", alias = "responseText")]
    pub fn load_text<R: Outcome>(
        &self,
        path: impl Into<PathBuf>,
        on_load: impl FnOnce(&mut S, String) -> R + 'static,
    ) -> Loading<S> {
        let read = |path: &Path| Ok(encoding_rs::UTF_8.decode(&file::read(path)?).0.into_owned());
        self.load(path.into(), read, on_load)
    }

    fn load<T: Send + 'static, R: Outcome>(
        &self,
        path: PathBuf,
        read: fn(&Path) -> Result<T>,
        on_load: impl FnOnce(&mut S, T) -> R + 'static,
    ) -> Loading<S> {
        let (sender, receiver) = mpsc::channel();
        let waker = self.screen().map(|screen| screen.waker());
        let job = move || {
            let loaded = panic::catch_unwind(AssertUnwindSafe(|| read(&path)))
                .unwrap_or_else(|_| Err(Error::load(&path, "its decoder panicked")));
            if let (Ok(()), Some(wake)) = (sender.send(loaded), waker) {
                wake();
            }
        };
        let loader = &self.0.loader;
        (loader.pool.borrow_mut().get_or_insert_with(Pool::new)).submit(Box::new(job));

        let loading = Loading(ErrorCallback::default());
        let (mut on_load, on_error) = (Some(on_load), loading.0.clone());
        let deliver = move |state: &mut S, wait| {
            let received = match wait {
                Wait::Yes => receiver.recv().map_err(TryRecvError::from),
                Wait::No => receiver.try_recv(),
            };
            Some(match (received.ok()?, on_error.take()) {
                (Ok(contents), _) => on_load.take()?(state, contents).into_result(),
                (Err(error), Some(on_error)) => on_error(state, error),
                (Err(error), None) => Err(error),
            })
        };
        loader.pending.insert(self.next_id(), Box::new(deliver));
        self.0.canvas.set_loading(true);
        loading
    }

    /// Calls back for the files that have loaded, in the order asked for. True if there were any.
    pub(super) fn deliver_loads(&self, state: &mut S, wait: Wait) -> Result<bool> {
        let pending = &self.0.loader.pending;
        let mut any = false;
        for id in pending.ids().take_while(|_| !self.is_closed()) {
            if let Some(result) = pending.lend(id, |deliver| deliver(state, wait)).flatten() {
                pending.remove(id);
                result?;
                any = true;
            }
        }
        self.0.canvas.set_loading(!pending.is_empty());
        Ok(any)
    }
}
