//! Several real windows. `.ci/x11` runs these, and `.ci/wayland` those that are not in `x11`.

use std::cell::Cell;
use std::rc::Rc;
use std::{fs, thread};

use webgl_native::prelude::*;

use crate::fill;
use crate::on_screen::on_display;
use crate::several::drop_in_every_order;

/// Draws in each frame, counts them, and closes the window after `frames`.
fn animate<S: 'static>(window: &Window<S>, frames: u32) -> Rc<Cell<u32>> {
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

fn open<S: 'static>() -> Window<S> {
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

/// What the process holds.
#[derive(Debug)]
struct Usage {
    resident_kib: usize,
    heap_kib: usize,
    files: usize,
    threads: usize,
    /// Windows, pixmaps and the like, in the X server.
    resources: u32,
}

impl Usage {
    fn now() -> Self {
        // SAFETY: neither call has a precondition.
        let heap = unsafe {
            libc::malloc_trim(0);
            libc::mallinfo2()
        };
        let status = fs::read_to_string("/proc/self/status").unwrap();
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
        let entries = |folder| fs::read_dir(folder).unwrap().count();
        Self {
            resident_kib: (resident
                .unwrap()
                .trim_matches([' ', '\t', 'k', 'B'])
                .parse())
            .unwrap(),
            heap_kib: (heap.uordblks + heap.hblkhd) / 1024,
            files: entries("/proc/self/fd"),
            threads: entries("/proc/self/task"),
            resources: x11::resources(),
        }
    }

    fn assert_flat_since(&self, before: &Self) {
        eprintln!("after 10 windows: {before:?}\nafter 110: {self:?}");
        assert!(self.resident_kib <= before.resident_kib + 2048);
        assert!(self.heap_kib <= before.heap_kib + 256);
        assert!(self.files <= before.files && self.threads <= before.threads);
        assert!(self.resources <= before.resources);
    }
}

#[test]
#[ignore = "needs a display"]
fn a_hundred_runs_in_turn_leave_nothing() {
    let usage = on_display(|| {
        x11::resources();
        let run = |count| {
            for _ in 0..count {
                let window = open();
                animate(&window, 2);
                window.load_bytes(crate::fixture("README.md"), |_, _| ());
                window.run(()).unwrap();
            }
            // The loaders' threads end in their own time.
            thread::sleep(std::time::Duration::from_millis(300));
            Usage::now()
        };
        let before = run(10);
        run(100).assert_flat_since(&before);
    });
    eprint!("{usage}");
}

#[test]
#[ignore = "needs a display"]
fn a_hundred_further_windows_in_turn_leave_nothing() {
    struct Page {
        window: Window<Self>,
        further: Option<Window<Self>>,
        opened: u32,
        before: Option<Usage>,
    }
    impl Page {
        fn tick(&mut self) -> Result {
            match self.further.take() {
                Some(further) if !further.is_closed() => self.further = Some(further),
                Some(_) => {}
                None if self.opened == 110 => {
                    Usage::now().assert_flat_since(self.before.as_ref().unwrap());
                    self.window.close();
                }
                None => {
                    self.before = (self.before.take()).or((self.opened == 10).then(Usage::now));
                    let further = self.window.open("Further", 64, 64)?;
                    animate(&further, 2);
                    (self.further, self.opened) = (Some(further), self.opened + 1);
                }
            }
            self.window.set_timeout(Self::tick, 5);
            Ok(())
        }
    }
    let usage = on_display(|| {
        x11::resources();
        let window = open();
        window.set_timeout(Page::tick, 0);
        let page = Page {
            window: window.clone(),
            further: None,
            opened: 0,
            before: None,
        };
        window.run(page).unwrap();
    });
    eprint!("{usage}");
}

mod x11 {
    use std::io::IoSlice;
    use std::process::{self, Command};
    use std::sync::OnceLock;

    use x11rb::connection::RequestConnection;
    use x11rb::protocol::xproto::GetInputFocusReply;

    use super::*;

    /// Any id of ours names this process to the server.
    fn an_id() -> u32 {
        let window = open::<()>();
        let search = ["search", "--sync", "--pid", &process::id().to_string()];
        let found = Command::new("xdotool")
            .args(search)
            .output()
            .unwrap()
            .stdout;
        window.close();
        let found = String::from_utf8(found).unwrap();
        found.lines().next().unwrap().parse().unwrap()
    }

    /// How many this process has in the server, which is none under Wayland.
    pub fn resources() -> u32 {
        /// The X-Resource extension's request, whose reply lists pairs of a kind and a count.
        const QUERY_CLIENT_RESOURCES: u8 = 2;
        static ID: OnceLock<u32> = OnceLock::new();
        if std::env::var_os("DISPLAY").is_none() {
            return 0;
        }
        let (id, (server, _)) = (ID.get_or_init(an_id), x11rb::connect(None).unwrap());
        let extension = server.extension_information("X-Resource").unwrap().unwrap();
        let codes = [extension.major_opcode, QUERY_CLIENT_RESOURCES];
        let request = [&codes[..], &2_u16.to_ne_bytes(), &id.to_ne_bytes()].concat();
        let sent =
            server.send_request_with_reply::<GetInputFocusReply>(&[IoSlice::new(&request)], vec![]);
        let reply = sent.unwrap().raw_reply().unwrap();
        let counts = reply[32..].as_chunks().0.iter().skip(1).step_by(2);
        counts.map(|&count| u32::from_ne_bytes(count)).sum()
    }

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
}
