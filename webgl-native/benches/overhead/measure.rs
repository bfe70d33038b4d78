//! Times two sides in turn, and prints how they compare.

use std::time::Instant;

use crate::workloads::Side;

/// What a workload is called, how many steps are in a batch, and the ratios that it aims for on a
/// real driver and on one that draws nothing.
pub struct Row(pub &'static str, pub usize, pub f64, pub Option<f64>);

pub fn draws_nothing() -> bool {
    std::env::var_os("GALLIUM_NOOP").is_some()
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
    // The first rounds pay for compiling shaders and for touching memory.
    (0..rounds + 4).map(round).skip(4).collect()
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

/// Times both sides, and checks that they then draw the same.
pub fn compare(name: &str, rounds: usize, mut sides: [Side<'_>; 2]) -> Vec<Round> {
    let rounds = alternate(rounds, |side| {
        (sides[side].resume)();
        let start = Instant::now();
        (sides[side].run)();
        let seconds = start.elapsed().as_secs_f64();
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
        assert!(ours == raw, "{name} drew different pixels on the two sides");
    }
}
