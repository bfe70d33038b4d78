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
mod tally;

use webgl_native::{Canvas, ContextAttributes, create_canvas};

use crate::{model::Machine, process::setting, scene};
use dice::Dice;
use run::{Checks, Outcome, Run};
use tally::Tally;

const CALLS_IN_A_PROGRAM: usize = 5000;

#[derive(Clone, Copy, PartialEq)]
enum Version {
    Webgl1,
    Webgl2,
}

fn run_program(
    version: Version,
    seed: u64,
    canvas: impl Fn() -> Canvas,
    checks: Checks,
    interrupt: Box<dyn FnMut()>,
) -> (Tally, Vec<Outcome>) {
    // A scene in WebGL 2 takes several times the arguments to set up.
    let dice = Dice::new(seed, if version == Version::Webgl2 { 3 } else { 1 });
    let attributes = ContextAttributes {
        alpha: !dice.one_in(4),
        depth: dice.flip(),
        stencil: dice.flip(),
        antialias: dice.one_in(3),
        premultiplied_alpha: dice.flip(),
        preserve_drawing_buffer: dice.flip(),
        ..Default::default()
    };
    let gl = match version {
        Version::Webgl1 => canvas().get_context_with(attributes).unwrap(),
        Version::Webgl2 => canvas().get_context2_with(attributes).unwrap().into(),
    };
    Run::new(seed, dice, gl, canvas(), checks, interrupt).complete(CALLS_IN_A_PROGRAM)
}

/// Runs a program on the real driver, which it shares with other GL code.
fn run_natively(version: Version, seed: u64, checks: Checks) -> (Tally, Vec<Outcome>) {
    #[cfg(target_os = "linux")]
    let interrupt = {
        let mut intruder = intruder::Intruder::new(seed);
        move || intruder.interrupt()
    };
    #[cfg(not(target_os = "linux"))]
    let interrupt = || ();
    run_program(
        version,
        seed,
        || create_canvas(8, 8),
        checks,
        Box::new(interrupt),
    )
}

/// Runs programs with one seed after another, and checks that they did some real work.
fn run_programs(default_calls: u64, program: impl Fn(u64) -> Tally) -> Tally {
    let calls = setting("SAFETY_CALLS").unwrap_or(default_calls);
    if calls > default_calls {
        webgl_native::stop_logging_to_stderr();
    }
    let (mut seed, mut total) = (setting("SAFETY_SEED").unwrap_or(0), Tally::default());
    while total.made() < calls {
        // A crash in the driver leaves no other clue.
        eprint!("seed {seed}\r");
        total.add(&program(seed));
        seed += 1;
    }
    eprintln!("{total}");
    assert!(total.count(&[""]).1 > total.made() / 2, "{total}");
    let [(_, (_, draws)), ..] = total.work();
    assert!(draws > total.made() / 100, "{total}");
    total
}

fn audit(version: Version, calls: u64) {
    run_programs(calls, |seed| run_natively(version, seed, Checks::Audit).0);
}

/// This sees what no query shows, such as a texture's texels.
fn repeat(version: Version, calls: u64) {
    run_programs(calls, |seed| {
        let (tally, outcomes) = run_natively(version, seed, Checks::Faults);
        run_natively(version, seed, Checks::Repeat(outcomes));
        tally
    });
}

fn model(version: Version) {
    const CALLS: u64 = 300_000;
    let total = run_programs(CALLS, |seed| {
        let machine = Machine::new();
        let canvas = || machine.canvas(8, 8);
        if seed % 2 == 0 {
            machine.fail_at_random(seed);
        }
        run_program(version, seed, canvas, Checks::Faults, Box::new(|| ())).0
    });
    if total.made() < CALLS {
        return;
    }
    let never_valid = |(name, (_, valid)): (_, &(_, u64))| (*valid == 0).then_some(name);
    let missed: Vec<_> = total.calls.iter().filter_map(never_valid).collect();
    // These two are valid only when they leave the context lost.
    assert_eq!(missed, [&"lose_context", &"restore_context"]);
    if version == Version::Webgl2 {
        let mut kinds = total.work().into_iter();
        assert!(kinds.all(|(_, (made, valid))| valid > made / 2), "{total}");
        assert!(total.captures > total.made() / 500, "{total}");
    }
}

mod webgl1 {
    use super::{Version::Webgl1, audit, model, repeat};

    #[test]
    fn every_call_leaves_us_and_the_driver_in_step() {
        audit(Webgl1, 15_000);
    }

    #[test]
    fn leaving_out_the_refused_calls_changes_no_pixel() {
        repeat(Webgl1, 10_000);
    }

    #[test]
    fn the_driver_is_asked_for_nothing_unsafe_even_as_it_fails() {
        model(Webgl1);
    }
}

mod webgl2 {
    use super::{Version::Webgl2, audit, create_canvas, model, repeat, scene};

    fn is_backed() -> bool {
        scene::webgl2(&create_canvas(1, 1), Default::default()).is_some()
    }

    #[test]
    fn every_call_leaves_us_and_the_driver_in_step() {
        if is_backed() {
            audit(Webgl2, 5000);
        }
    }

    #[test]
    fn leaving_out_the_refused_calls_changes_no_pixel() {
        if is_backed() {
            repeat(Webgl2, 5000);
        }
    }

    #[test]
    fn the_driver_is_asked_for_nothing_unsafe_even_as_it_fails() {
        model(Webgl2);
    }
}
