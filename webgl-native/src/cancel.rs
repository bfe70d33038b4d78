//! Calling off work that another thread is doing.

use std::io::{self, BufRead, Read, Seek, SeekFrom};
use std::sync::atomic::{AtomicBool, Ordering};

/// The most that is read between two checks.
const STRIDE: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Cancellation(AtomicBool);

impl Cancellation {
    #[cfg(feature = "window")]
    pub(crate) fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn check(&self) -> io::Result<()> {
        if self.0.load(Ordering::Relaxed) {
            return Err(io::Error::other("it was cancelled"));
        }
        Ok(())
    }

    /// A reader that fails once this is cancelled, which stops whatever is reading from it.
    pub(crate) fn watch<R>(&self, reader: R) -> Watched<'_, R> {
        Watched(self, reader)
    }
}

pub(crate) struct Watched<'a, R>(&'a Cancellation, R);

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.check()?;
        let length = buffer.len().min(STRIDE);
        self.1.read(&mut buffer[..length])
    }
}

impl<R: BufRead> BufRead for Watched<'_, R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.0.check()?;
        self.1.fill_buf()
    }

    fn consume(&mut self, length: usize) {
        self.1.consume(length);
    }
}

impl<R: Seek> Seek for Watched<'_, R> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.1.seek(position)
    }
}
