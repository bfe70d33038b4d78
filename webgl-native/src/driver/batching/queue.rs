//! Commands that have been put off, packed end to end so that adding one is a few stores.

use std::cell::Cell;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::{ptr, slice};

/// The unit of the queue. Each record starts at one.
type Word = MaybeUninit<u64>;

/// Runs the record that starts with it, and returns where the next starts.
type Run<T> = unsafe fn(&T, *const Word) -> *const Word;

/// One command. Its data follows it.
#[repr(C, align(8))]
struct Record<T, F, E> {
    run: Run<T>,
    command: F,
    length: u32,
    data: [E; 0],
}

impl<T, F: FnOnce(&T, &[E]), E> Record<T, F, E> {
    /// The words in a record with this much data.
    const fn words(length: usize) -> usize {
        (size_of::<Self>() + length * size_of::<E>()).div_ceil(size_of::<Word>())
    }

    /// # Safety
    /// `start` must be where [`Queue::push`] wrote a record of this type.
    unsafe fn run(target: &T, start: *const Word) -> *const Word {
        let record = start.cast::<Self>();
        // SAFETY: the caller's promise. The command is `Copy`, and the data follows the record.
        unsafe {
            let length = match size_of::<E>() {
                0 => 0,
                _ => (*record).length as usize,
            };
            let data = slice::from_raw_parts(record.add(1).cast(), length);
            ptr::read(&raw const (*record).command)(target, data);
            start.add(Self::words(length))
        }
    }
}

/// Commands for a `T`, oldest first. It never grows.
pub(super) struct Queue<T> {
    /// Whole records lie between the start of `words` and here.
    next: Cell<*mut Word>,
    /// How far records may go. While they run it is `next`, so that none is added.
    end: Cell<*mut Word>,
    words: *mut [Word],
    target: PhantomData<fn(&T)>,
}

impl<T> Queue<T> {
    pub fn with_capacity(bytes: usize) -> Self {
        assert!(u32::try_from(bytes).is_ok());
        let words = Box::into_raw(Box::new_uninit_slice(bytes / size_of::<Word>()));
        let queue = Self {
            next: Cell::new(ptr::null_mut()),
            end: Cell::new(ptr::null_mut()),
            words,
            target: PhantomData,
        };
        queue.reset();
        queue
    }

    /// Adds a command with a copy of its data, and returns the bytes of room that are left.
    ///
    /// # Panics
    /// If there is no room for it.
    #[inline(always)]
    pub fn push<F, E>(&self, data: &[E], command: F) -> usize
    where
        F: FnOnce(&T, &[E]) + Copy + 'static,
        E: Copy + 'static,
    {
        const { assert!(align_of::<Record<T, F, E>>() == size_of::<Word>()) };
        let words = Record::<T, F, E>::words(data.len());
        let room = self.end.get().addr() - self.next.get().addr();
        let left = room
            .checked_sub(words * size_of::<Word>())
            .expect("the queue has room");
        let record = self.next.get().cast::<Record<T, F, E>>();
        // SAFETY: the record and its data fit between `next` and `end`, where nothing is being
        // read, and a word's alignment suits both.
        unsafe {
            self.next.set(self.next.get().add(words));
            (&raw mut (*record).run).write(Record::<T, F, E>::run);
            (&raw mut (*record).command).write(command);
            if size_of::<E>() > 0 {
                (&raw mut (*record).length).write(data.len() as u32);
                ptr::copy_nonoverlapping(data.as_ptr(), record.add(1).cast(), data.len());
            }
        }
        left
    }

    /// Removes every command, and runs each if there is a target. Returns how many were run.
    pub fn drain(&self, target: Option<&T>) -> usize {
        let start = self.words.cast::<Word>();
        let (mut record, end) = (start.cast_const(), self.next.replace(start).cast_const());
        assert!(
            self.end.replace(start) != start,
            "no command uses its own queue"
        );
        let (_resetting, mut count) = (Resetting(self), 0);
        while let Some(target) = target.filter(|_| record != end) {
            // SAFETY: each record starts with the function that knows its type, and ends where the
            // next begins. Nothing can be added over them until the queue is reset.
            record = unsafe { record.cast::<Run<T>>().read()(target, record) };
            count += 1;
        }
        count
    }

    fn reset(&self) {
        let start = self.words.cast::<Word>();
        self.next.set(start);
        self.end.set(start.wrapping_add(self.words.len()));
    }
}

/// Opens a queue again, even if a command panics.
struct Resetting<'a, T>(&'a Queue<T>);

impl<T> Drop for Resetting<'_, T> {
    fn drop(&mut self) {
        self.0.reset();
    }
}

impl<T> Drop for Queue<T> {
    fn drop(&mut self) {
        // SAFETY: it came from a box. The commands are `Copy`, so they need no dropping.
        drop(unsafe { Box::from_raw(self.words) });
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::Queue;

    type Log = RefCell<Vec<u64>>;

    #[test]
    fn commands_of_every_size_run_once_and_in_order() {
        let (queue, log, mut expected) = (Queue::with_capacity(1 << 14), Log::default(), vec![]);
        for length in 0..100_u8 {
            let bytes = vec![length; length.into()];
            let note = |log: &Log, bytes: &[u8]| {
                log.borrow_mut()
                    .extend(bytes.iter().copied().map(u64::from))
            };
            queue.push(&bytes, note);
            let wide = u64::MAX - u64::from(length);
            queue.push(&[(); 0], move |log: &Log, _| log.borrow_mut().push(wide));
            expected.extend(bytes.into_iter().map(u64::from).chain([wide]));
        }
        assert_eq!(queue.drain(Some(&log)), 200);
        assert_eq!(queue.drain(Some(&log)), 0);
        assert_eq!(log.take(), expected);
    }

    #[test]
    fn commands_with_no_target_are_dropped() {
        let (queue, log) = (Queue::with_capacity(64), Log::default());
        let note = |log: &Log, words: &[u64]| log.borrow_mut().extend(words);
        assert_eq!(queue.push(&[1; 6], note), 0);
        queue.drain(None);
        queue.push(&[2], note);
        queue.drain(Some(&log));
        assert_eq!(log.take(), [2]);
    }
}
