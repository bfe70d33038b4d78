//! The list of workloads, with their targets.

use std::{cell::LazyCell, env, io::Write, process::Command, time::Instant};

use crate::{
    calls::{Calls, Unpack},
    engine,
    measure::{
        Row, alternate, check_pictures, compare, print_header, print_row, settle_allocator,
        setup_count, wanted_names,
    },
    ours::Ours,
    raw::Raw,
    workloads::{self, COMPILES, DRAWS, draw_among, image, upload},
};

/// Set in the processes that `startup` times, to the number of the side that each is to run.
const STARTUP_SIDE: &str = "OVERHEAD_STARTUP_SIDE";

pub fn main() {
    if let Ok(side) = env::var(STARTUP_SIDE) {
        return if side == "0" {
            start_up::<Ours>()
        } else {
            start_up::<Raw>()
        };
    }
    // SAFETY: no other thread has started.
    unsafe {
        env::set_var("MESA_SHADER_CACHE_DISABLE", "true");
        env::set_var("__GL_SHADER_DISK_CACHE", "0");
    }
    let (names, setups) = (wanted_names(), setup_count());
    let wanted = |row: &Row| names.is_empty() || names.iter().any(|name| name == row.0);
    // The workloads borrow their contexts, which a closure's type cannot say. A context is made just
    // before its workload, since raw GL sets up whichever one is current.
    macro_rules! run {
        ($row:expr, $rounds:expr, $new:path: $ours:expr, $other:ty: $raw:expr) => {
            if wanted(&$row) {
                let mut rounds = Vec::new();
                for setup in 0..setups {
                    let (ours, other) = (LazyCell::new($new), LazyCell::new(<$other>::new));
                    let mut sides = [None, None];
                    for side in [setup % 2, 1 - setup % 2] {
                        sides[side] = Some(if side == 0 { $ours(&*ours) } else { $raw(&*other) });
                    }
                    rounds.extend(compare($row.0, $rounds, sides.map(Option::unwrap)));
                }
                print_row(&$row, &rounds);
            }
        };
        ($module:ident::$workload:ident on $new:path: $steps:expr, $target:expr, $noop:expr) => {
            run!(Row(stringify!($workload), $steps, $target, $noop), 20, $new: $module::$workload, Raw: $module::$workload)
        };
        ($module:ident on $new:path: $($workload:ident)*) => {
            $(run!($module::$workload on $new: DRAWS, 1.05, Some(1.15));)*
        };
    }

    settle_allocator();
    print_header();
    run!(workloads::lesson on Ours::new: DRAWS, 0.85, Some(0.70));
    run!(workloads on Ours::new: draw switch stream);
    run!(engine on Ours::with_webgl2: vertex_arrays materials bones uniform_blocks instancing feedback);
    run!(engine on Ours::with_webgl2: objects sprites orphaning glyphs pixel_buffer array_textures);
    let plain = Unpack::default();
    for (name, target, unpack) in [
        ("upload", 1.05, plain),
        (
            "upload_flip",
            1.25,
            Unpack {
                flip: true,
                ..plain
            },
        ),
        (
            "upload_premultiply",
            1.5,
            Unpack {
                flip: true,
                premultiply: true,
            },
        ),
    ] {
        // Raw GL is given the finished pixels, so its side is always the plain upload.
        let [source, finished] = [plain, unpack].map(|unpack| LazyCell::new(move || image(unpack)));
        run!(
            Row(name, 1, target, None),
            10,
            Ours::new: |gl| upload(gl, source.clone(), unpack),
            Raw: |gl| upload(gl, finished.clone(), plain)
        );
    }
    run!(workloads::compile on Ours::new: COMPILES, 1.15, None);
    let startup = Row("startup", 1, 1.25, None);
    if wanted(&startup) {
        compare_startup(&startup);
    }
    // Both sides are ours: a draw among 10,000 live objects, against one among 10.
    let row = Row("many_objects", DRAWS, 1.05, Some(1.05));
    run!(row, 20, Ours::new: |gl| draw_among(gl, 10_000), Ours: |gl| draw_among(gl, 10));
}

/// Only a new process has yet to load the driver, so each sample is one.
fn compare_startup(row: &Row) {
    let mut pictures = [Vec::new(), Vec::new()];
    let rounds = alternate(31, |side| {
        let mut command = Command::new(env::current_exe().expect("this program's path"));
        let output = command
            .env(STARTUP_SIDE, side.to_string())
            .output()
            .expect("a child process");
        let (seconds, picture) = output
            .stdout
            .split_first_chunk()
            .expect("the child's result");
        pictures[side] = picture.to_vec();
        f64::from_ne_bytes(*seconds)
    });
    check_pictures(row.0, &pictures);
    print_row(row, &rounds);
}

fn start_up<G: Calls>() {
    let start = Instant::now();
    let (_gl, picture) = workloads::startup::<G>();
    let seconds = start.elapsed().as_secs_f64();
    std::io::stdout()
        .write_all(&[&seconds.to_ne_bytes(), &picture[..]].concat())
        .expect("a pipe");
}
