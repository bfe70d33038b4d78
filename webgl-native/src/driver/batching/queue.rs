//! Commands that have been put off, packed end to end so that adding one is a few stores.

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
    /// `start` must be where [`Queue::try_push`] wrote a record of this type.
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
    words: Box<[Word]>,
    /// These many words hold whole records.
    used: usize,
    target: PhantomData<fn(&T)>,
}

impl<T> Queue<T> {
    pub fn with_capacity(bytes: usize) -> Self {
        assert!(u32::try_from(bytes).is_ok());
        Self {
            words: Box::new_uninit_slice(bytes / size_of::<Word>()),
            used: 0,
            target: PhantomData,
        }
    }

    /// Adds a command with a copy of its data, if there is room.
    #[inline(always)]
    pub fn try_push<F, E>(&mut self, data: &[E], command: F) -> bool
    where
        F: FnOnce(&T, &[E]) + Copy + 'static,
        E: Copy + 'static,
    {
        const { assert!(align_of::<Record<T, F, E>>() == size_of::<Word>()) };
        let end = self.used + Record::<T, F, E>::words(data.len());
        if end > self.words.len() {
            return false;
        }
        // SAFETY: the record and its data fit between `used` and `end`, and a word's alignment
        // suits both.
        unsafe {
            let record = self
                .words
                .as_mut_ptr()
                .add(self.used)
                .cast::<Record<T, F, E>>();
            self.used = end;
            (&raw mut (*record).run).write(Record::<T, F, E>::run);
            (&raw mut (*record).command).write(command);
            if size_of::<E>() > 0 {
                (&raw mut (*record).length).write(data.len() as u32);
                ptr::copy_nonoverlapping(data.as_ptr(), record.add(1).cast(), data.len());
            }
        }
        true
    }

    /// Runs and removes every command, and returns the bytes that they took up.
    pub fn run(&mut self, target: &T) -> usize {
        let records = &self.words[..std::mem::take(&mut self.used)];
        let std::ops::Range {
            start: mut next,
            end,
        } = records.as_ptr_range();
        while next != end {
            // SAFETY: each record starts with the function that knows its type, and ends where the
            // next begins.
            next = unsafe { next.cast::<Run<T>>().read()(target, next) };
        }
        size_of_val(records)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::Queue;

    type Log = RefCell<Vec<u64>>;

    #[test]
    fn commands_of_every_size_run_once_and_in_order() {
        let (mut queue, log, mut expected) = (Queue::with_capacity(4096), Log::default(), vec![]);
        for length in 0..20_u8 {
            let bytes = vec![length; length.into()];
            assert!(queue.try_push(&bytes, |log: &Log, bytes| {
                log.borrow_mut()
                    .extend(bytes.iter().copied().map(u64::from));
            }));
            let wide = u64::MAX - u64::from(length);
            assert!(queue.try_push(&[(); 0], move |log: &Log, _| log.borrow_mut().push(wide)));
            expected.extend(bytes.into_iter().map(u64::from).chain([wide]));
        }
        assert!(queue.run(&log) > 0);
        assert_eq!(queue.run(&log), 0);
        assert_eq!(log.take(), expected);
    }

    #[test]
    fn a_command_that_does_not_fit_changes_nothing() {
        let (mut queue, log) = (Queue::with_capacity(64), Log::default());
        let note = |log: &Log, words: &[u64]| log.borrow_mut().extend(words);
        assert!(!queue.try_push(&[9; 7], note));
        assert!(queue.try_push(&[1; 6], note));
        assert!(!queue.try_push(&[], note));
        queue.run(&log);
        assert_eq!(log.take(), [1; 6]);
    }
}
