//! Real X11 windows, and what other programs can do to them. `.ci/x11` runs these.

use std::io::{BufRead, BufReader};
use std::panic::{self, AssertUnwindSafe};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};
use std::{env, thread};

use webgl_native::prelude::*;

use crate::process::{alone_with, is_alone};
use crate::{fill, fixture};

const SERVER: &str = "PAGE_TEST_SERVER";

#[derive(Clone, Copy)]
enum Moment {
    BeforeContext,
    DuringSetUp,
    InCallback,
    Idle,
    Animating,
}

pub fn on_display(body: impl FnOnce()) -> String {
    let names = ["DISPLAY", "WAYLAND_DISPLAY"].into_iter();
    let displays: Vec<_> = (names.filter_map(|name| Some((name, env::var_os(name)?)))).collect();
    assert!(!displays.is_empty(), "there is no display");
    alone_with(|command| command.envs(displays), body).unwrap_or_default()
}

fn on_own_server(body: impl FnOnce()) -> String {
    if is_alone() {
        return on_display(body);
    }
    let mut server = Command::new("Xvfb")
        .args(["-displayfd", "1", "-noreset"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
    let display = format!(":{}", lines.next().unwrap().unwrap());
    let id = server.id().to_string();
    let stderr = panic::catch_unwind(AssertUnwindSafe(|| {
        alone_with(
            |command| command.env("DISPLAY", display).env(SERVER, id),
            body,
        )
    }));
    _ = server.kill();
    server.wait().unwrap();
    stderr.unwrap().unwrap()
}

fn succeed(command: &mut Command) {
    assert!(command.status().unwrap().success());
    thread::sleep(Duration::from_millis(100));
}

fn xdotool(action: &str) {
    let pid = std::process::id().to_string();
    let search = ["search", "--sync", "--onlyvisible", "--pid", &pid];
    let found = Command::new("xdotool").args(search).output().unwrap();
    let window = String::from_utf8(found.stdout).unwrap();
    // The server may drop a last request from a client that leaves without waiting for a reply.
    succeed(Command::new("xdotool").args([action, window.trim(), "get_num_desktops"]));
}

fn destroy_window() {
    xdotool("windowclose");
}

fn kill_connection() {
    xdotool("windowkill");
}

fn kill_server() {
    succeed(Command::new("kill").arg(env::var(SERVER).unwrap()));
}

/// Makes each call that reaches the window system.
fn draw(window: &Window, gl: &WebGlRenderingContext) {
    window.set_title(window.now() * window.device_pixel_ratio());
    window.resize_canvas_to_display_size();
    fill(gl, [0, 255, 0, 255]);
}

/// A program during which `blow` falls.
fn program(blow: fn(), moment: Moment) -> Result {
    let window = Window::new("Doomed", 64, 64)?;
    if let Moment::BeforeContext = moment {
        blow();
    }
    let gl = window.canvas().get_context()?;
    if let Moment::DuringSetUp = moment {
        blow();
    }
    draw(&window, &gl);
    let (same, same_gl) = (window.clone(), gl.clone());
    if let Moment::Animating | Moment::InCallback = moment {
        window.set_interval(move |_| draw(&same, &same_gl), 1);
    }
    let same = window.clone();
    let strike = move |_: &mut ()| match moment {
        Moment::InCallback => (blow(), draw(&same, &gl)).0,
        _ => drop(thread::spawn(blow)),
    };
    window.set_timeout(strike, 300);
    window.set_timeout(|_| Err("the program went on".into()), 10_000);
    window.run(())
}

macro_rules! at_each_moment {
    ($($name:ident: $moment:ident,)*) => {$(
        mod $name {
            use super::*;

            #[test]
            #[ignore = "needs a display"]
            fn destroying_the_window_ends_the_run() {
                let stderr = on_display(|| check(destroy_window, Moment::$moment, Ok(())));
                assert!(!stderr.contains("panicked"), "{stderr}");
            }

            #[test]
            #[ignore = "needs a display"]
            fn killing_the_connection_is_an_error() {
                let stderr = on_display(|| check(kill_connection, Moment::$moment, LOST));
                assert!(!stderr.contains("panicked"), "{stderr}");
            }

            #[test]
            #[ignore = "needs Xvfb"]
            fn killing_the_server_is_an_error() {
                let stderr = on_own_server(|| check(kill_server, Moment::$moment, LOST));
                assert!(!stderr.contains("panicked"), "{stderr}");
            }
        }
    )*};
}

const LOST: Result<(), &str> = Err("the connection to the display was lost");

fn check(blow: fn(), moment: Moment, expected: Result<(), &str>) {
    let result = program(blow, moment).map_err(|error| error.to_string());
    assert_eq!(result, expected.map_err(String::from));
}

at_each_moment! {
    before_the_context: BeforeContext,
    during_set_up: DuringSetUp,
    in_a_callback: InCallback,
    when_idle: Idle,
    when_animating: Animating,
}

#[test]
#[ignore = "needs a display"]
fn a_window_runs_on_after_a_panic() {
    on_display(|| {
        let window = Window::new("Panic", 64, 64).unwrap();
        let same = window.clone();
        window.load_bytes(fixture("README.md"), move |_, _| -> () {
            let closer = same.clone();
            same.load_bytes(fixture("README.md"), move |_, _| closer.close());
            thread::sleep(Duration::from_millis(100));
            panic!("a callback's bug")
        });
        window.set_timeout(|_| Err("the second file never came".into()), 10_000);
        assert!(panic::catch_unwind(AssertUnwindSafe(|| window.run(()))).is_err());
        window.run(()).unwrap();
    });
}

#[test]
#[ignore = "needs a display"]
fn random_numbers_are_not_the_seeded_ones() {
    on_display(|| {
        let (real, seeded) = (
            Window::<()>::new("Dice", 64, 64).unwrap(),
            Window::<()>::headless(1, 1),
        );
        let numbers = [(); 8].map(|()| real.random());
        assert!(numbers.iter().all(|number| (0.0..1.0).contains(number)));
        assert!(numbers.iter().all(|&number| number != seeded.random()));
    });
}

#[test]
#[ignore = "needs a display"]
fn the_date_is_the_systems_and_a_window_that_is_never_run_says_so() {
    let stderr = on_display(|| {
        let window = Window::<()>::new("Date", 64, 64).unwrap();
        let system = || SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis() as f64;
        let (before, date, after) = (system(), window.date_now(), system());
        assert!(date.fract() == 0.0 && (before..=after).contains(&date));
    });
    assert!(is_alone() || stderr.contains("never run"), "{stderr}");
}
