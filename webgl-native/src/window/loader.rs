//! Reads and decodes files on other threads, and keeps their callbacks until they are done.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, RwLock, mpsc};

use rayon_core::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::callback::{CallbackId, Registry, Ticket};
use crate::cancel::Cancellation;
use crate::{Error, Result, file};

/// Wakes the event loop from another thread.
pub(super) type Waker = Box<dyn Fn() + Send + Sync>;
/// Makes a file's contents from its bytes.
pub(super) type Decode<T> = fn(&Path, Vec<u8>, &Cancellation) -> Result<T>;
/// Waits for its file, and calls back.
type Delivery<S> = Box<dyn FnOnce(&mut S) -> Result>;

pub(super) struct Loader<S> {
    pub(super) pending: Registry<Delivery<S>>,
    pool: RefCell<Option<Result<ThreadPool, Arc<ThreadPoolBuildError>>>>,
    progress: Arc<Progress>,
}

/// What the loader's threads share with it.
struct Progress {
    cancellation: Cancellation,
    /// Each decode holds a read lock, so the write lock waits for them all.
    decoding: RwLock<()>,
    /// Kept only for a loop that sleeps, and so has a waker.
    finished: Mutex<BTreeSet<CallbackId>>,
    waker: Option<Waker>,
}

impl Progress {
    fn load<T>(&self, path: &Path, decode: Decode<T>) -> Result<T> {
        // Reading is not waited for, since a pipe or a network drive may never answer.
        let bytes = file::read(path, &self.cancellation)?;
        let _decoding = self.decoding.read();
        (self.cancellation.check()).map_err(|why| Error::load(path, why))?;
        panic::catch_unwind(AssertUnwindSafe(|| decode(path, bytes, &self.cancellation)))
            .unwrap_or_else(|_| Err(Error::load(path, "its decoder panicked")))
    }

    fn with_finished<R>(&self, action: impl FnOnce(&mut BTreeSet<CallbackId>) -> R) -> R {
        action(&mut self.finished.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl<S> Loader<S> {
    pub(super) fn new(waker: Option<Waker>) -> Self {
        Self {
            pending: Registry::new(),
            pool: RefCell::default(),
            progress: Arc::new(Progress {
                cancellation: Cancellation::default(),
                decoding: RwLock::default(),
                finished: Mutex::default(),
                waker,
            }),
        }
    }

    pub(super) fn start<T: Send + 'static>(
        &self,
        ticket: Ticket,
        path: PathBuf,
        decode: Decode<T>,
        deliver: impl FnOnce(&mut S, Result<T>) -> Result + 'static,
    ) {
        let (sender, receiver) = mpsc::sync_channel(1);
        let (id, progress) = (ticket.id, self.progress.clone());
        let finish = move |progress: &Progress, loaded| {
            _ = sender.send(loaded);
            if let Some(wake) = &progress.waker {
                progress.with_finished(|finished| finished.insert(id));
                wake();
            }
        };
        let builder = || ThreadPoolBuilder::new().thread_name(|_| "webgl-loader".into());
        match (self.pool.borrow_mut()).get_or_insert_with(|| builder().build().map_err(Arc::new)) {
            Ok(pool) => pool.spawn_fifo(move || finish(&progress, progress.load(&path, decode))),
            Err(why) => finish(&progress, Err(Error::load(&path, why.clone()))),
        }
        let delivery = move |state: &mut S| deliver(state, receiver.recv()?);
        self.pending.insert(ticket, Box::new(delivery));
    }

    /// The files that are done now, in the order asked for. Each is struck off only as it is
    /// reached, so that none is lost if a callback fails.
    pub(super) fn finished(&self) -> impl Iterator<Item = CallbackId> {
        let count = self.progress.with_finished(|finished| finished.len());
        (0..count).map_while(|_| self.progress.with_finished(BTreeSet::pop_first))
    }

    pub(super) fn has_finished(&self) -> bool {
        self.progress.with_finished(|finished| !finished.is_empty())
    }

    /// Drops the callbacks, and returns once nothing is being decoded. Nothing loads after this.
    pub(super) fn stop(&self) {
        self.progress.cancellation.cancel();
        self.pool.take();
        drop(self.progress.decoding.write());
        self.pending.clear();
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;
    use crate::window::callback::Owner;
    use crate::window::ownership::Census;

    fn start(loader: &Loader<()>, id: CallbackId, decode: Decode<()>) {
        let ticket = Ticket {
            id,
            owner: Owner::PAGE,
            _counted: Rc::<Census>::default().count(&()),
        };
        let path = crate::asset!("Cargo.toml");
        loader.start(ticket, path, decode, |_, loaded| loaded);
    }

    #[test]
    fn a_decoder_that_panics_is_an_error_for_its_own_file() {
        let (loader, id) = (Loader::new(None), CallbackId::default());
        start(&loader, id, |_, _, _| panic!("a decoder's bug"));
        start(&loader, id.next(), |_, _, _| Ok(()));
        let deliver = |id| loader.pending.remove(id).unwrap()(&mut ());
        let error = deliver(id).unwrap_err().to_string();
        assert!(
            error.ends_with("Cargo.toml: its decoder panicked"),
            "{error}"
        );
        deliver(id.next()).unwrap();
    }

    #[test]
    fn stopping_waits_for_the_decodes_under_way_and_starts_no_more() {
        static STARTED: AtomicUsize = AtomicUsize::new(0);
        static ENDED: AtomicUsize = AtomicUsize::new(0);
        let loader = Loader::new(None);
        let ids = std::iter::successors(Some(CallbackId::default()), |id| Some(id.next()));
        for id in ids.take(5000) {
            start(&loader, id, |_, _, cancellation| {
                STARTED.fetch_add(1, SeqCst);
                while cancellation.check().is_ok() {
                    std::thread::yield_now();
                }
                std::thread::sleep(std::time::Duration::from_millis(20));
                ENDED.fetch_add(1, SeqCst);
                Ok(())
            });
        }
        while STARTED.load(SeqCst) == 0 {
            std::thread::yield_now();
        }
        loader.stop();
        let ended = ENDED.load(SeqCst);
        // Each job holds the progress until it has run.
        while Arc::strong_count(&loader.progress) > 1 {
            std::thread::yield_now();
        }
        assert_eq!(STARTED.load(SeqCst), ended);
        assert!(ended < 5000);
    }
}
