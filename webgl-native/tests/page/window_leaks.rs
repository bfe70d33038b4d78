//! Real windows that come and go leave nothing behind. `.ci/x11` and `.ci/wayland` run these.

use std::io::IoSlice;
use std::process::{self, Command};
use std::sync::OnceLock;
use std::{fs, thread};

use webgl_native::prelude::*;
use x11rb::connection::RequestConnection;
use x11rb::protocol::xproto::GetInputFocusReply;

use crate::on_screen::on_display;
use crate::several_on_screen::{animate, open};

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
fn x11_resources() -> u32 {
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
            resources: x11_resources(),
        }
    }

    fn assert_flat_since(&self, before: &Self) {
        eprintln!("after 10 windows: {before:?}\nafter 110: {self:?}");
        assert!(self.resident_kib <= before.resident_kib + 1024);
        assert!(self.heap_kib <= before.heap_kib + 256);
        assert!(self.files <= before.files && self.threads <= before.threads);
        assert!(self.resources <= before.resources);
    }
}

#[test]
#[ignore = "needs a display"]
fn a_hundred_runs_in_turn_leave_nothing() {
    let usage = on_display(|| {
        x11_resources();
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
        x11_resources();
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
