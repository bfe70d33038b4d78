//! What the whole process holds. Nothing else may run beside a test that asks.

/// The bytes of the heap that are in use, the threads, and the open files.
fn footprint() -> [usize; 3] {
    let count = |folder| std::fs::read_dir(folder).unwrap().count();
    // SAFETY: it has no precondition.
    let heap = unsafe { libc::mallinfo2() };
    let (threads, files) = (count("/proc/self/task"), count("/proc/self/fd"));
    [heap.uordblks + heap.hblkhd, threads, files]
}

#[track_caller]
pub fn assert_leaves_nothing(work: impl Fn()) {
    let [before, after] = [5, 30].map(|times| {
        (0..times).for_each(|_| work());
        footprint()
    });
    assert!(after[0] < before[0] + (256 << 10), "{before:?} {after:?}");
    assert_eq!(before[1..], after[1..]);
}
