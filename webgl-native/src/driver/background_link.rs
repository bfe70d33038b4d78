//! Links on a thread of ours, for a driver that cannot link in the background itself.
//!
//! The thread's context shares the driver's objects, and must be the last to go. A program that the
//! other one frees hands its compiled forms back to the context that made them, even if that has
//! been destroyed.

use std::{
    any::Any,
    cell::RefCell,
    collections::HashMap,
    rc::Rc,
    sync::{
        Arc, Weak,
        mpsc::{Receiver, Sender, SyncSender, TryRecvError, channel, sync_channel},
    },
    thread,
};

use glow::{HasContext, NativeProgram};
use webgl_api::{driver::Name, glsl};

use super::{functions, link};
use crate::platform::{Output, Pass, SharedContext, Turn};

type Outcome = Result<(), String>;

enum Job {
    /// The link is skipped if no one is left to want it.
    Link(Name, Weak<glsl::Program>, SyncSender<Outcome>),
    /// Only the thread knows when it has finished with a program.
    Delete(Name),
    /// Dropped once the jobs before it are done.
    Mark(Sender<()>),
}

enum Progress {
    Waiting(
        Receiver<Outcome>,
        #[expect(dead_code, reason = "it keeps the job wanted")] Arc<glsl::Program>,
    ),
    Done(Outcome),
}

pub(super) struct BackgroundLinker {
    links: RefCell<HashMap<Name, Progress>>,
    /// The second channel closes when the thread's context has gone.
    worker: Option<(Sender<Job>, Receiver<()>, thread::JoinHandle<()>)>,
    _display_owner: Option<Rc<dyn Any>>,
}

fn stopped() -> Outcome {
    Err("the thread that links programs has stopped".to_owned())
}

/// Waits for the thread to close a channel, unless the process is exiting and may have killed it.
fn wait(channel: &Receiver<()>) {
    if Pass::try_take().is_some() {
        channel.recv().ok();
    }
}

impl BackgroundLinker {
    /// A linker, where the platform can share a context with another thread.
    pub fn new(context: Turn<'_>) -> Option<Self> {
        let shared = context.share()?;
        let ((jobs, queue), (ready, started)) = (channel(), sync_channel(1));
        let thread = thread::Builder::new().name("webgl-link".to_owned());
        let thread = thread
            .spawn(move || work(shared, &ready, &queue).unwrap_or_default())
            .ok()?;
        started.recv().ok()?;
        Some(Self {
            links: RefCell::default(),
            worker: Some((jobs, started, thread)),
            _display_owner: context.display_owner(),
        })
    }

    fn send(&self, job: Job) {
        // If the thread has gone, the job's channel closes, which reads as a failed link.
        self.worker
            .as_ref()
            .and_then(|(jobs, ..)| jobs.send(job).ok());
    }

    pub fn start(&self, name: Name, program: &glsl::Program) {
        let (program, (sender, receiver)) = (Arc::new(program.clone()), sync_channel(1));
        self.send(Job::Link(name, Arc::downgrade(&program), sender));
        self.links
            .borrow_mut()
            .insert(name, Progress::Waiting(receiver, program));
    }

    /// Whether a link has finished; `None` if it is not one of this linker's.
    pub fn finished(&self, name: Name) -> Option<bool> {
        let mut links = self.links.borrow_mut();
        let progress = links.get_mut(&name)?;
        if let Progress::Waiting(receiver, _) = progress {
            *progress = match receiver.try_recv() {
                Err(TryRecvError::Empty) => return Some(false),
                received => Progress::Done(received.unwrap_or_else(|_| stopped())),
            };
        }
        Some(true)
    }

    /// Waits for a link; `None` if it is not one of this linker's.
    pub fn result(&self, name: Name) -> Option<Outcome> {
        Some(match &self.links.borrow_mut().remove(&name)? {
            Progress::Waiting(receiver, _) => receiver.recv().unwrap_or_else(|_| stopped()),
            Progress::Done(outcome) => outcome.clone(),
        })
    }

    /// Gives up every link, and waits until the thread has left the driver.
    pub fn settle(&self) {
        self.links.take();
        let (mark, reached) = channel();
        self.send(Job::Mark(mark));
        wait(&reached);
    }

    /// Deletes a program whose result has not been asked for, and says whether there was one.
    pub fn abandon(&self, name: Name) -> bool {
        self.links
            .borrow_mut()
            .remove(&name)
            .inspect(|_| self.send(Job::Delete(name)))
            .is_some()
    }
}

impl Drop for BackgroundLinker {
    fn drop(&mut self) {
        // Its context must go before the display does.
        if let Some((jobs, running, thread)) = self.worker.take() {
            drop(jobs);
            wait(&running);
            // On Windows no thread can end while another runs its destructors, as this one may.
            if !cfg!(windows) && Pass::try_take().is_some() {
                thread.join().ok();
            }
        }
    }
}

fn work(shared: SharedContext, ready: &SyncSender<()>, jobs: &Receiver<Job>) -> Option<()> {
    let context = shared.adopt();
    // The other thread may be waiting for this one, so this one must not wait for an exit.
    let pass = Pass::try_take()?;
    // SAFETY: the work only calls GL.
    let (gl, ..) = unsafe { context.take_turn(Output::Unused, functions::load) }
        .ok()?
        .ok()?;
    drop(pass);
    ready.send(()).ok()?;
    // A job that cannot be run is dropped, which fails it. The context must stay until the end.
    for job in jobs {
        let Some(_pass) = Pass::try_take() else {
            continue;
        };
        // SAFETY: the work only calls GL, in the context's turn. The program lives until a later job
        // deletes it or its result is received.
        _ = unsafe { context.take_turn(Output::Unused, |_| job.run(&gl)) };
    }
    Some(())
}

impl Job {
    /// # Safety
    /// The linker's context must be current, and the job's program alive.
    unsafe fn run(self, gl: &glow::Context) {
        // SAFETY: the caller's promise.
        unsafe {
            match self {
                Self::Link(name, program, result) => {
                    let Some(program) = program.upgrade() else {
                        return;
                    };
                    let outcome = link::finish_link(gl, name, link::begin_link(gl, name, &program));
                    // Another context sees only changes that are complete.
                    gl.finish();
                    result.send(outcome).ok();
                }
                Self::Delete(name) => gl.delete_program(NativeProgram(name)),
                Self::Mark(mark) => drop(mark),
            }
        }
    }
}
