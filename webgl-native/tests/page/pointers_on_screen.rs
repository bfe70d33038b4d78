//! The real mouse, pointer lock and full screen, under a window manager. `.ci/x11` runs these.

use std::process::{self, Command};

use webgl_native::prelude::*;

use crate::on_screen::on_display;
use crate::pointers::{Log, log_modes};

/// Something to do, and what must then be logged.
type Step = (fn(&Window<Log>), &'static str);

/// Runs a command, in which `WINDOW` stands for the program's first.
fn command(line: &str) -> String {
    let run = |line: &str| {
        let mut words = line.split(' ');
        let output = Command::new(words.next().unwrap()).args(words).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    let pid = process::id();
    let window = run(&format!(
        "xdotool search --sync --all --onlyvisible --pid {pid} --name Main"
    ));
    run(&line.replace("WINDOW", window.trim()))
}

fn xdotool(line: &str) {
    // The server may drop a last request from a client that leaves without waiting for a reply.
    command(&format!("xdotool {line} get_num_desktops"));
}

/// Takes each step once the last has been answered. The mouse starts at 50, 50 in the window.
fn play(set_up: fn(&Window<Log>), steps: &'static [Step]) {
    on_display(|| {
        let window = Window::<Log>::new("Main", 200, 100).unwrap();
        xdotool("windowactivate --sync WINDOW mousemove --window WINDOW 50 50");
        let (same, mut steps, mut awaited) = (window.clone(), steps.iter(), None);
        let mut deadline = 0.0;
        let advance = move |log: &mut Log| {
            match awaited {
                None => set_up(&same),
                Some(expected) if same.now() > deadline => assert_eq!(log.join(", "), expected),
                Some(expected) if log.join(", ") != expected => return,
                Some(_) => log.clear(),
            }
            let Some((action, expected)) = steps.next() else {
                return same.close();
            };
            action(&same);
            (awaited, deadline) = (Some(*expected), same.now() + 10_000.0);
        };
        // Setting up waits until the first events are out of the way.
        let same = window.clone();
        window.set_timeout(move |_| _ = same.set_interval(advance, 30), 200);
        window.run(Log::new()).unwrap();
    });
}

fn log_pointer(window: &Window<Log>) {
    let note = |name: &'static str| {
        move |log: &mut Log, event: &PointerEvent| {
            assert!(event.pointer_id == 1 && event.pointer_type == "mouse" && event.is_primary);
            let (x, by, pressure) = (event.client_x, event.movement_x, event.pressure);
            log.push(format!("{name} {x} {by:+} {pressure}"));
        }
    };
    window.on_pointer_down(note("down"));
    window.on_pointer_move(note("move"));
    window.on_pointer_up(note("up"));
    window.on_click(|log, _| log.push("click".into()));
}

#[test]
#[ignore = "needs a display"]
fn the_mouse_is_a_pointer() {
    let set_up = |window: &Window<Log>| {
        log_pointer(window);
        window.on_pointer_enter(|log, _| log.push("enter".into()));
        window.on_pointer_leave(|log, _| log.push("leave".into()));
        window.on_context_menu(|log, _| log.push("menu".into()));
    };
    const STEPS: &[Step] = &[
        (|_| xdotool("mousedown 1"), "down 50 +0 0.5"),
        (|_| xdotool("mousemove_relative 7 0"), "move 57 +7 0.5"),
        (|_| xdotool("mouseup 1"), "up 57 +0 0, click"),
        (|_| xdotool("click 3"), "down 57 +0 0.5, menu, up 57 +0 0"),
        (|_| xdotool("mousemove_relative 300 0"), "leave"),
        (
            |_| xdotool("mousemove --window WINDOW 9 9"),
            "enter, move 9 +0 0",
        ),
    ];
    play(set_up, STEPS);
}

#[test]
#[ignore = "needs a display"]
fn a_locked_mouse_meets_no_edge_and_is_given_back() {
    fn lock(window: &Window<Log>) {
        window.request_pointer_lock();
    }
    fn open_another(window: &Window<Log>) {
        let another = window.open("Another", 20, 20).unwrap();
        window.on_pointer_lock_error(move |_| another.close());
    }
    const STEPS: &[Step] = &[
        (lock, "lock true"),
        (|_| xdotool("mousemove_relative 900 0"), "move 50 +900 0"),
        (|_| xdotool("mousemove_relative 900 0"), "move 50 +900 0"),
        (|_| xdotool("click 1"), "down 50 +0 0.5, up 50 +0 0, click"),
        (
            |_| xdotool("mousedown 1 mousemove_relative -- -3 0"),
            "down 50 +0 0.5, move 50 -3 0.5",
        ),
        (|_| xdotool("mouseup 1"), "up 50 +0 0, click"),
        (|_| xdotool("key Escape"), "lock false"),
        (|_| xdotool("mousemove_relative 5 0"), "move 55 +5 0"),
        (|_| xdotool("key Escape"), "Escape"),
        (|_| xdotool("mousedown 1"), "down 55 +0 0.5"),
        (lock, "lock true"),
        (|_| xdotool("mousemove_relative 900 0"), "move 55 +900 0.5"),
        (|_| xdotool("mouseup 1"), "up 55 +0 0, click"),
        (Window::exit_pointer_lock, "lock false"),
        (lock, "lock true"),
        (open_another, "lock false"),
        (lock, "lock error"),
    ];
    play(|window| (log_pointer(window), log_modes(window)).0, STEPS);
}

#[test]
#[ignore = "needs a display"]
fn full_screen_is_entered_and_left_by_the_program_or_the_user() {
    const FULL: &str = "full true 1280x1024";
    const WINDOWED: &str = "full false 200x100";
    const STEPS: &[Step] = &[
        (Window::request_fullscreen, FULL),
        (Window::exit_fullscreen, WINDOWED),
        (Window::request_fullscreen, FULL),
        (|_| xdotool("key Escape"), WINDOWED),
        (Window::request_fullscreen, FULL),
        (
            |_| _ = command("wmctrl -ir WINDOW -b remove,fullscreen"),
            WINDOWED,
        ),
        (Window::request_fullscreen, FULL),
    ];
    play(log_modes, STEPS);
}
