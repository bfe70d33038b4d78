//! Times two sides in turn, and prints how they compare.

use std::{env, fs, hint::black_box, time::Instant};

/// Where a side's memory happens to lie moves its time by several percent for as long as it lives.
/// So each workload is set up afresh this many times, with the sides taking turns to be first.
const SETUPS: usize = 12;

/// The first rounds pay for compiling shaders and for touching memory.
const WARMING_ROUNDS: usize = 4;

/// One side of a comparison.
pub struct Side<'a> {
    /// Does one batch, and waits for the driver.
    pub run: Box<dyn FnMut() + 'a>,
    pub resume: Box<dyn Fn() + 'a>,
    pub pause: Box<dyn Fn() + 'a>,
    /// Draws with whatever the batches have left, and reads the canvas.
    pub picture: Box<dyn Fn() -> Vec<u8> + 'a>,
}

/// What a workload is called, how many steps are in a batch, and the ratios that it aims for on a
/// real driver and on one that draws nothing.
pub struct Row(pub &'static str, pub usize, pub f64, pub Option<f64>);

/// The workloads that the command line names.
pub fn wanted_names() -> Vec<String> {
    let arguments = env::args().skip(1);
    arguments.filter(|it| !it.starts_with('-')).collect()
}

/// How many times to set each workload up.
pub fn setup_count() -> usize {
    let is_quick = env::args().any(|argument| argument == "--quick");
    if is_quick { 2 } else { SETUPS }
}

pub fn draws_nothing() -> bool {
    env::var_os("GALLIUM_NOOP").is_some()
}

/// glibc gives the top of its heap back to the system, and faults it in again, until a program has
/// once freed a large block. Whichever side lay at the top would take ten times as long.
pub fn settle_allocator() {
    drop(black_box(vec![0_u8; 30 << 20]));
}

pub fn print_header() {
    println!(
        "{:<20}{:>14}{:>14}{:>8}{:>8}",
        "workload", "ours, ns", "raw, ns", "target", "ratio"
    );
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The seconds that one batch took on our side, and on the other.
pub type Round = [f64; 2];

/// Calls `time(0)` for our side and `time(1)` for the other, taking turns to go first.
pub fn alternate(rounds: usize, mut time: impl FnMut(usize) -> f64) -> Vec<Round> {
    let round = |number: usize| {
        let mut seconds = [0.0; 2];
        for side in [number % 2, 1 - number % 2] {
            seconds[side] = time(side);
        }
        seconds
    };
    let all = (0..WARMING_ROUNDS + rounds).map(round);
    all.skip(WARMING_ROUNDS).collect()
}

/// Prints each side's median time for a step, and the median of the rounds' ratios.
pub fn print_row(Row(name, steps, target, noop_target): &Row, rounds: &[Round]) {
    let [ours, raw] =
        [0, 1].map(|side| median(rounds.iter().map(|seconds| seconds[side])) * 1e9 / *steps as f64);
    let ratio = median(rounds.iter().map(|[ours, raw]| ours / raw));
    let target = if draws_nothing() {
        *noop_target
    } else {
        Some(*target)
    };
    let target = target.map_or("-".to_owned(), |target| format!("{target:.2}"));
    println!("{name:<20}{ours:>14.0}{raw:>14.0}{target:>8}{ratio:>8.2}");
}

/// Tells the script `profile` whose time its samples are. Only Linux has the file.
fn name_thread(name: &str) {
    _ = fs::write("/proc/thread-self/comm", name);
}

/// Times both sides, and checks that they then draw the same.
pub fn compare(name: &str, rounds: usize, mut sides: [Side<'_>; 2]) -> Vec<Round> {
    let mut batches = [0; 2];
    let rounds = alternate(rounds, |side| {
        (sides[side].resume)();
        batches[side] += 1;
        if batches[side] > WARMING_ROUNDS {
            name_thread(["ours", "raw"][side]);
        }
        let start = Instant::now();
        (sides[side].run)();
        let seconds = start.elapsed().as_secs_f64();
        name_thread("untimed");
        (sides[side].pause)();
        seconds
    });
    let pictures = sides.each_ref().map(|side| {
        (side.resume)();
        (side.picture)()
    });
    check_pictures(name, &pictures);
    rounds
}

pub fn check_pictures(name: &str, [ours, raw]: &[Vec<u8>; 2]) {
    if !draws_nothing() {
        assert!(ours.iter().any(|&byte| byte != 0), "{name} drew nothing");
        let gaps = || std::iter::zip(ours, raw).map(|(ours, raw)| ours.abs_diff(*raw));
        assert!(
            ours == raw,
            "{name} drew different pixels on the two sides: {} bytes of {}, by up to {}",
            gaps().filter(|&gap| gap > 0).count(),
            ours.len(),
            gaps().max().unwrap_or(0)
        );
    }
}
