//! Long random sequences of calls, mostly valid, each of which is checked.
//!
//! A program is made from its seed alone. `SAFETY_SEED` is the first seed, `SAFETY_CALLS` is how
//! many calls to make in all, and `SAFETY_TRACE` prints each call before it is made.

mod dice;
#[cfg(target_os = "linux")]
mod intruder;
mod observer;
mod pool;
mod run;
mod shaders;
mod steps;

use webgl_native::{Canvas, ContextAttributes, create_canvas};

use crate::{model::Machine, process::setting};
use dice::Dice;
use run::{Checks, Outcome, Run, Tally};

const CALLS_IN_A_PROGRAM: usize = 5000;

fn run_program(
    seed: u64,
    canvas: impl Fn() -> Canvas,
    checks: Checks,
    interrupt: Box<dyn FnMut()>,
) -> (Tally, Vec<Outcome>) {
    let dice = Dice::new(seed);
    let attributes = ContextAttributes {
        alpha: !dice.one_in(4),
        depth: dice.flip(),
        stencil: dice.flip(),
        antialias: dice.one_in(3),
        premultiplied_alpha: dice.flip(),
        preserve_drawing_buffer: dice.flip(),
        ..Default::default()
    };
    let gl = canvas().get_context_with(attributes).unwrap();
    Run::new(seed, dice, gl, canvas(), checks, interrupt).complete(CALLS_IN_A_PROGRAM)
}

/// Runs a program on the real driver, which it shares with other GL code.
fn run_natively(seed: u64, checks: Checks) -> (Tally, Vec<Outcome>) {
    #[cfg(target_os = "linux")]
    let interrupt = {
        let mut intruder = intruder::Intruder::new(seed);
        move || intruder.interrupt()
    };
    #[cfg(not(target_os = "linux"))]
    let interrupt = || ();
    run_program(seed, || create_canvas(8, 8), checks, Box::new(interrupt))
}

/// Runs programs with one seed after another, and checks that they did some real work.
fn run_programs(default_calls: u64, program: impl Fn(u64) -> Tally) -> Tally {
    let calls = setting("SAFETY_CALLS").unwrap_or(default_calls);
    if calls > default_calls {
        webgl_native::stop_logging_to_stderr();
    }
    let (mut seed, mut total) = (setting("SAFETY_SEED").unwrap_or(0), Tally::default());
    while total.calls() < calls {
        // A crash in the driver leaves no other clue.
        eprint!("seed {seed}\r");
        total.add(&program(seed));
        seed += 1;
    }
    eprintln!("{total}");
    assert!(total.valid(&[""]) > total.calls() / 2, "{total}");
    assert!(total.draws() > total.calls() / 100, "{total}");
    total
}

#[test]
fn every_call_leaves_us_and_the_driver_in_step() {
    run_programs(15_000, |seed| run_natively(seed, Checks::Audit).0);
}

/// This sees what no query shows, such as a texture's texels.
#[test]
fn leaving_out_the_refused_calls_changes_no_pixel() {
    run_programs(10_000, |seed| {
        let (tally, outcomes) = run_natively(seed, Checks::Faults);
        run_natively(seed, Checks::Repeat(outcomes));
        tally
    });
}

#[test]
fn the_driver_is_asked_for_nothing_unsafe_even_as_it_fails() {
    let total = run_programs(300_000, |seed| {
        let machine = Machine::new();
        let canvas = || machine.canvas(8, 8);
        if seed % 2 == 0 {
            machine.fail_at_random(seed);
        }
        run_program(seed, canvas, Checks::Faults, Box::new(|| ())).0
    });
    if total.calls() >= 300_000 {
        let never_valid = |(name, (_, valid)): (_, &(_, u64))| (*valid == 0).then_some(name);
        let missed: Vec<_> = total.0.iter().filter_map(never_valid).collect();
        // These two are valid only when they leave the context lost.
        assert_eq!(missed, [&"lose_context", &"restore_context"]);
    }
}
