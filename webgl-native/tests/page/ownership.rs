//! A window lives as long as the program can run it, whatever its callbacks hold.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use webgl_native::prelude::*;

use crate::fixture;
use crate::process::alone_with;

/// Has a second reference for as long as a callback lives.
type Token = Arc<()>;

fn is_freed(token: &Token) -> bool {
    Arc::strong_count(token) == 1
}

/// A callback that holds the window.
fn holder<S: 'static>(window: &Window<S>, token: &Token) -> impl Fn(&mut S) + use<S> {
    let (window, token) = (window.clone(), token.clone());
    move |_| window.set_title(Arc::strong_count(&token))
}

#[derive(Default)]
struct Page {
    window: Window<Self>,
    frames: u32,
}

impl Page {
    fn draw(&mut self, _: f64) {
        self.frames += 1;
        self.window.request_animation_frame(Self::draw);
    }

    fn step(&mut self) {
        self.window.clone().step(self, 1).unwrap();
    }
}

#[test]
fn each_kind_of_callback_goes_with_the_window_that_it_holds() {
    let kinds: [fn(&Window, &Token); 6] = [
        |window, token| _ = window.set_timeout(holder(window, token), 1000),
        |window, token| _ = window.set_interval(holder(window, token), 1),
        |window, token| _ = window.on_resize(holder(window, token)),
        |window, token| _ = window.on_context_restored(holder(window, token)),
        |window, token| {
            let call = holder(window, token);
            window.request_animation_frame(move |state, _| call(state));
        },
        |window, token| {
            let (loaded, failed) = (holder(window, token), holder(window, token));
            (window.load_bytes("absent", move |state, _| loaded(state)))
                .on_error(move |state, _| failed(state));
        },
    ];
    for (index, add) in kinds.into_iter().enumerate() {
        for frames in [None, Some(2)] {
            let (window, token) = (Window::headless(1, 1), Token::default());
            add(&window, &token);
            add(&window, &token);
            frames.inspect(|&frames| window.step(&mut (), frames).unwrap());
            drop(window);
            assert!(is_freed(&token), "kind {index}, {frames:?} frames");
        }
    }
}

#[test]
fn a_handle_that_goes_from_frame_to_frame_is_freed() -> Result {
    fn tick(window: Window, token: Token) {
        (window.clone()).request_animation_frame(move |_, _| tick(window, token.clone()));
    }
    let (first, token) = (Window::headless(1, 1), Token::default());
    let window = first.clone();
    tick(first, token.clone());
    window.step(&mut (), 3)?;
    assert!(!is_freed(&token));
    drop(window);
    assert!(is_freed(&token));
    Ok(())
}

#[test]
fn a_stepped_window_is_freed_however_its_callbacks_reach_it() -> Result {
    let window = Window::headless(1, 1);
    let shared = Rc::new(RefCell::new(vec![window.clone(), window.clone()]));
    let watched = Rc::downgrade(&shared);
    window.set_interval(move |_| shared.borrow()[0].set_title("held"), 1);
    window.step(&mut (), 1)?;
    drop(window);
    assert_eq!(watched.strong_count(), 0);
    Ok(())
}

#[test]
fn any_window_is_freed_with_its_thread() {
    let token = Token::default();
    let held = token.clone();
    let thread = std::thread::spawn(move || {
        let window = Window::<()>::headless(1, 1);
        let call: Box<dyn Fn(&mut ())> = Box::new(holder(&window, &held));
        window.on_blur(call);
    });
    thread.join().unwrap();
    assert!(is_freed(&token));
}

#[test]
fn a_state_with_the_only_clone_keeps_the_window_until_it_goes() {
    for first_frames in [0, 1] {
        let token = Token::default();
        let mut page = {
            let window = Window::headless(1, 1);
            let mut page = Page {
                window: window.clone(),
                ..Default::default()
            };
            let plain = token.clone();
            window.request_animation_frame(Page::draw);
            window.on_blur(holder(&window, &token));
            window.on_focus(move |_| drop(plain.clone()));
            window.step(&mut page, first_frames).unwrap();
            page
        };
        page.step();
        page.window
            .clear_timeout(page.window.set_timeout(holder(&page.window, &token), 1));
        page.step();
        assert_eq!(page.frames, first_frames + 2);
        assert_eq!(Arc::strong_count(&token), 3);
        drop(page);
        assert!(is_freed(&token));
    }
}

#[test]
fn a_clone_is_as_good_as_the_first_handle() -> Result {
    let (first, token) = (Window::headless(1, 1), Token::default());
    let (clone, held) = (first.clone(), token.clone());
    first.set_interval(holder(&first, &token), 1);
    first.set_timeout(move |seen: &mut Option<Token>| *seen = Some(held), 1);
    drop(first);
    let mut seen = None;
    clone.step(&mut seen, 1)?;
    assert!(seen.is_some());
    Ok(())
}

#[test]
fn a_callback_that_holds_another_window_is_not_mistaken() -> Result {
    let (window, other) = (Window::headless(1, 1), Window::headless(1, 1));
    let clone = window.clone();
    window.set_timeout(holder(&other, &Token::default()), 1);
    drop(clone);
    window.step(&mut (), 1)?;
    assert_eq!(other.title(), "1");
    Ok(())
}

#[test]
fn a_closed_window_keeps_no_callback() {
    let (window, token) = (Window::<()>::headless(1, 1), Token::default());
    window.on_blur(holder(&window, &token));
    window.close();
    window.set_interval(holder(&window, &token), 1);
    assert!(is_freed(&token));
}

mod off_screen {
    use super::*;

    fn open<S: 'static>() -> Window<S> {
        Window::new("", 1, 1).unwrap()
    }

    fn assert_warnings(count: usize, body: impl FnOnce()) {
        let capture = alone_with(|command| command.env("WEBGL_CAPTURE", "never.png"), body);
        if let Some(stderr) = capture {
            assert_eq!(stderr.matches("window.run(").count(), 2 * count, "{stderr}");
        }
    }

    #[test]
    fn forgetting_to_run_is_pointed_out_whatever_holds_the_window() {
        assert_warnings(4, || {
            drop(open::<()>());

            let window = open::<()>();
            window.on_blur(holder(&window, &Token::default()));

            let window = open();
            let mut page = Page {
                window: window.clone(),
                ..Default::default()
            };
            page.draw(0.0);

            let window = open::<()>();
            let shared = Rc::new(window.clone());
            window.on_blur(move |_| shared.close());
        });
    }

    #[test]
    fn running_closing_or_failing_is_not_forgetting() {
        fn failing_main() -> Result {
            let window = open();
            Image::open(fixture("absent.png"))?;
            window.run(())
        }
        assert_warnings(0, || {
            drop(Window::<()>::headless(1, 1));
            open::<()>().close();
            assert!(failing_main().is_err());
        });
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn the_frame_setting_applies_with_no_display() {
        let folder = tempfile::tempdir().unwrap();
        let stderr = alone_with(
            |command| command.env("WEBGL_FRAME", "3").env("TMPDIR", folder.path()),
            || {
                let window = open();
                window.run(()).unwrap();
                assert_eq!(window.now(), 50.0);
            },
        );
        let Some(stderr) = stderr else { return };
        assert!(stderr.contains("so 3 frames") && !stderr.contains("never run"));
    }
}
