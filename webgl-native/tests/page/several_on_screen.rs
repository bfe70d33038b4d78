//! Several real windows. `.ci/x11` runs these, and so does `.ci/wayland`, each without the other's module.

use std::cell::Cell;
use std::process::{self, Command};
use std::rc::Rc;
use std::thread;

use webgl_native::prelude::*;

use crate::fill;
use crate::on_screen::on_display;
use crate::several::drop_in_every_order;

/// Draws in each frame, counts them, and closes the window after `frames`.
pub fn animate<S: 'static>(window: &Window<S>, frames: u32) -> Rc<Cell<u32>> {
    fn next<S: 'static>(window: Window<S>, count: Rc<Cell<u32>>, frames: u32) {
        (window.clone()).request_animation_frame(move |_, _| {
            fill(&window.canvas().get_context().unwrap(), [0, 255, 0, 255]);
            count.update(|count| count + 1);
            match count.get() < frames {
                true => next(window, count, frames),
                false => window.close(),
            }
        });
    }
    let count = Rc::<Cell<u32>>::default();
    window.set_timeout(|_| Err("the frames stopped".into()), 60_000);
    next(window.clone(), count.clone(), frames);
    count
}

pub fn open<S: 'static>() -> Window<S> {
    Window::new("Several", 64, 64).unwrap()
}

#[test]
#[ignore = "needs a display"]
fn a_run_lasts_until_its_last_window_closes_and_another_can_follow() {
    on_display(|| {
        for _ in 0..2 {
            let (first, same_type, started) = (open::<u8>(), open::<u8>(), open::<char>());
            let further = first.open("Further", 64, 64).unwrap();
            let counts = [
                animate(&first, 2),
                animate(&further, 6),
                animate(&same_type, 9),
                animate(&started, 12),
            ];
            started.start('a').unwrap();
            first.run(0).unwrap();
            assert_eq!(counts.map(|count| count.get()), [2, 6, 9, 12]);
        }
    });
}

#[test]
#[ignore = "needs a display"]
fn a_callback_can_close_the_only_window_and_run_another() {
    on_display(|| {
        let (first, count) = (open::<()>(), Rc::new(Cell::new(Rc::default())));
        let (same, seen) = (first.clone(), count.clone());
        let replace = move |_: &mut ()| {
            same.close();
            let next = open();
            seen.set(animate(&next, 3));
            next.run("its own state")
        };
        first.set_timeout(replace, 1);
        first.run(()).unwrap();
        assert_eq!(count.take().get(), 3);
    });
}

#[test]
#[ignore = "needs a display"]
fn a_window_with_no_state_is_not_waited_for() {
    on_display(|| {
        let (first, second) = (open::<u8>(), open::<char>());
        let (_, count) = (animate(&first, 3), animate(&second, 3));
        first.run(0).unwrap();
        assert_eq!(count.get(), 0);
        second.run('a').unwrap();
        assert_eq!(count.get(), 3);
    });
}

#[test]
#[ignore = "needs a display"]
fn an_error_in_one_window_closes_them_all() {
    on_display(|| {
        let (first, second) = (open::<()>(), open::<()>());
        second.set_timeout(|_| Err("the second failed".into()), 1);
        assert_eq!(first.run(()).unwrap_err().to_string(), "the second failed");
        assert!(first.is_closed() && second.is_closed());
    });
}

#[test]
#[ignore = "needs a display"]
fn another_thread_is_told_where_windows_open() {
    on_display(|| {
        open::<()>().close();
        let opened = thread::spawn(|| Window::<()>::new("", 64, 64).map(drop));
        let error = opened.join().unwrap().unwrap_err().to_string();
        assert!(
            error.contains("the thread that opened the first"),
            "{error}"
        );
    });
}

#[test]
#[ignore = "needs a display"]
fn a_window_and_what_it_made_can_go_in_any_order() {
    on_display(|| {
        let other = open();
        drop_in_every_order(&other, |order| match order % 2 {
            0 => open(),
            _ => other.open("Further", 64, 64).unwrap(),
        });
        let count = animate(&other, 2);
        other.run(()).unwrap();
        assert_eq!(count.get(), 2);
    });
}

mod x11 {
    use super::*;
    use crate::egl_devices::build_shim;
    use crate::process::{alone_with, is_alone};

    #[test]
    #[ignore = "needs a display"]
    fn destroying_one_window_leaves_the_other_drawing() {
        let stderr = on_display(|| {
            let first = open();
            let title = format!("Doomed {}", process::id());
            let doomed = first.open(&title, 64, 64).unwrap();
            animate(&doomed, u32::MAX);
            let (same, count) = (first.clone(), Rc::new(Cell::new(Rc::default())));
            let seen = count.clone();
            doomed.on_close(move |_| seen.set(animate(&same, 5)));
            let destroy = move |_: &mut ()| {
                let search = ["search", "--sync", "--onlyvisible", "--name", &title];
                let mut xdotool = Command::new("xdotool");
                let destroy = xdotool
                    .args(search)
                    .args(["windowclose", "get_num_desktops"]);
                assert!(destroy.output().unwrap().status.success());
            };
            first.set_timeout(destroy, 300);
            first.run(()).unwrap();
            assert_eq!(count.take().get(), 5);
        });
        assert!(!stderr.contains("panicked"), "{stderr}");
    }

    #[test]
    #[ignore = "needs a display"]
    fn a_frame_of_three_windows_waits_for_the_monitor_once() {
        let program = || {
            let (first, separate) = (open::<()>(), open());
            let further = first.open("Further", 64, 64).unwrap();
            for window in [&first, &further, &separate] {
                animate(window, 60);
            }
            first.run(()).unwrap();
            eprintln!("60 frames took {:.0} ms", first.now());
        };
        if is_alone() {
            return program();
        }
        let (shim, display) = (build_shim(), std::env::var_os("DISPLAY").unwrap());
        let stderr = alone_with(
            |command| {
                (command
                    .env("DISPLAY", display)
                    .env("LD_LIBRARY_PATH", shim.path()))
                .envs([("SHIM_MONITOR", "1"), ("SHIM_HIDES", "")])
            },
            program,
        );
        let stderr = stderr.unwrap();
        eprint!("{}", stderr.replace("waited\n", ""));
        // A window is also drawn as it appears, and the two pages need not keep exactly in step.
        let waits = stderr.matches("waited").count();
        assert!((50..90).contains(&waits), "{waits}");
    }
}

mod wayland {
    use super::*;

    fn is_red_on_screen() -> bool {
        let folder = tempfile::tempdir().unwrap();
        let taken = Command::new("weston-screenshooter")
            .current_dir(&folder)
            .status();
        assert!(taken.unwrap().success());
        let file = std::fs::read_dir(&folder).unwrap().next().unwrap().unwrap();
        let picture = Image::open(file.path()).unwrap();
        (picture.data().chunks(4)).any(|pixel| pixel[..3] == [255, 0, 0])
    }

    /// Wayland has no way to hide a window.
    #[test]
    #[ignore = "needs weston"]
    fn a_closed_window_leaves_the_screen_although_its_context_is_kept() {
        on_display(|| {
            let first = open();
            let red = first.open("Red", 64, 64).unwrap();
            let gl = red.canvas().get_context().unwrap();
            fill(&gl, [255, 0, 0, 255]);
            let same = first.clone();
            let look = move |_: &mut ()| match (red.is_closed(), is_red_on_screen()) {
                (false, true) => red.close(),
                (true, false) => same.close(),
                _ => assert!(same.now() < 20_000.0, "closed: {}", red.is_closed()),
            };
            first.set_interval(look, 100);
            first.run(()).unwrap();
            fill(&gl, [0, 0, 255, 255]);
            assert_eq!(crate::first_pixel(&gl), [0, 0, 255, 255]);
        });
    }
}
