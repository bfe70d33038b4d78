//! The hidden windows that WGL needs.

use std::time::{Duration, Instant};
use std::{iter, process, ptr, thread};

use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::UI::WindowsAndMessaging as win32;

use super::{assert_draws, context};
use crate::process::alone;

fn hidden_windows() -> Vec<HWND> {
    let class = windows_sys::w!("webgl-native");
    // SAFETY: the name ends in NUL, the system checks its handles, and one integer is written.
    unsafe {
        let after = |&last: &HWND| Some(win32::FindWindowExW(0, last, class, ptr::null()));
        let all = iter::successors(after(&0), after).take_while(|&window| window != 0);
        all.filter(|&window| {
            let mut owner = 0;
            win32::GetWindowThreadProcessId(window, &raw mut owner);
            owner == process::id()
        })
        .collect()
    }
}

#[test]
fn they_answer_messages_while_the_program_is_busy_and_cannot_be_closed() {
    alone(|| {
        let gl = context();
        let ask_to_close = |window| {
            // SAFETY: this message has no arguments, and its answer is not taken.
            unsafe {
                win32::SendMessageTimeoutW(
                    window,
                    win32::WM_CLOSE,
                    0,
                    0,
                    0,
                    20_000,
                    ptr::null_mut(),
                )
            }
        };
        let windows = hidden_windows();
        let same = windows.clone();
        let sender = thread::spawn(move || same.into_iter().all(|it| ask_to_close(it) != 0));
        assert!(sender.join().unwrap() && !windows.is_empty());
        assert_eq!(hidden_windows(), windows);
        assert_draws(&gl);
    });
}

#[test]
fn they_go_with_their_contexts() {
    alone(|| {
        (0..10).for_each(|_| assert_draws(&context()));
        let deadline = Instant::now() + Duration::from_secs(20);
        // One is kept, for the pixel format.
        while hidden_windows().len() > 1 {
            assert!(Instant::now() < deadline);
            thread::sleep(Duration::from_millis(10));
        }
    });
}
