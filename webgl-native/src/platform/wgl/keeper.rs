//! The thread that owns the hidden windows.
//!
//! A window dies with its thread, before that thread's destructors run. And its thread must answer
//! messages, or any program that sends one to every window hangs. So none is made on a user's thread.

use std::ptr;
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;

use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::WindowsAndMessaging as win32;

type Job = Box<dyn FnOnce() + Send>;

/// The thread's queue, and its id.
static KEEPER: LazyLock<Option<(Sender<Job>, u32)>> = LazyLock::new(|| {
    let ((jobs, queue), (ready, started)) = (mpsc::channel(), mpsc::sync_channel(1));
    let thread = thread::Builder::new().name("webgl-windows".to_owned());
    thread.spawn(move || serve(&ready, &queue)).ok()?;
    Some((jobs, started.recv().ok()?))
});

fn serve(ready: &SyncSender<u32>, queue: &Receiver<Job>) {
    // SAFETY: zeros are a valid message, and each call is given that one to fill or to read.
    unsafe {
        let mut message = std::mem::zeroed();
        let message = ptr::from_mut(&mut message);
        // A thread can be posted to only once it has looked for a message.
        win32::PeekMessageW(message, 0, 0, 0, win32::PM_NOREMOVE);
        _ = ready.send(GetCurrentThreadId());
        while win32::GetMessageW(message, 0, 0, 0) != -1 {
            win32::DispatchMessageW(message);
            queue.try_iter().for_each(|job| job());
        }
    }
}

/// Has `job` run on the thread, after those that were given before it.
pub(super) fn later(job: impl FnOnce() + Send + 'static) {
    if let Some((jobs, thread)) = &*KEEPER
        && jobs.send(Box::new(job)).is_ok()
    {
        // SAFETY: this message only wakes the thread.
        unsafe { win32::PostThreadMessageW(*thread, win32::WM_NULL, 0, 0) };
    }
}

/// As [`later`], but waits for the result.
pub(super) fn run<T: Send + 'static>(
    job: impl FnOnce() -> Result<T, String> + Send + 'static,
) -> Result<T, String> {
    let (sender, result) = mpsc::sync_channel(1);
    later(move || _ = sender.send(job()));
    (result.recv()).map_err(|_| "the thread for hidden windows is not running".to_owned())?
}
