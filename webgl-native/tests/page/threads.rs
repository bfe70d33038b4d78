//! Many contexts, on one thread and on many.

use std::cell::RefCell;
use std::thread;

use webgl_native::prelude::*;

use crate::{fill, first_pixel};

fn filled(color: [u8; 4]) -> WebGlRenderingContext {
    let gl = create_canvas(8, 8).get_context().unwrap();
    fill(&gl, color);
    gl
}

fn churn(rounds: u8) {
    thread::scope(|scope| {
        for thread in 0..8 {
            scope.spawn(move || {
                for round in 0..rounds {
                    let color = |index| [thread, round, index, 255];
                    let mut contexts: Vec<_> =
                        (0..3).map(|i| (filled(color(i)), color(i))).collect();
                    while !contexts.is_empty() {
                        for (gl, color) in &contexts {
                            assert_eq!(first_pixel(gl), *color);
                        }
                        contexts.remove(usize::from(round) % contexts.len());
                    }
                }
            });
        }
    });
}

#[test]
fn eight_threads_read_only_their_own_pixels() {
    churn(6);
}

#[test]
#[ignore = "long"]
fn eight_threads_read_only_their_own_pixels_for_long() {
    churn(250);
}

#[cfg(target_os = "linux")]
#[test]
fn contexts_of_different_backends_share_a_thread() -> Result {
    use webgl_native::{Backend, create_canvas_with};
    let gles = create_canvas_with(Backend::Gles, 1, 1).get_context()?;
    let desktop = create_canvas_with(Backend::Gl, 1, 1).get_context()?;
    fill(&gles, [1, 2, 3, 255]);
    fill(&desktop, [4, 5, 6, 255]);
    assert_eq!(first_pixel(&gles), [1, 2, 3, 255]);
    drop(gles);
    assert_eq!(first_pixel(&desktop), [4, 5, 6, 255]);
    Ok(())
}

#[test]
fn a_context_still_works_while_its_thread_exits() {
    struct ReadsOnDrop(WebGlRenderingContext, std::sync::mpsc::Sender<[u8; 4]>);
    impl Drop for ReadsOnDrop {
        fn drop(&mut self) {
            self.1.send(first_pixel(&self.0)).unwrap();
        }
    }
    thread_local!(static KEPT: RefCell<Vec<ReadsOnDrop>> = RefCell::default());

    let (sender, pixels) = std::sync::mpsc::channel();
    let keep = move |kept: &mut Vec<_>| {
        kept.extend([1, 2].map(|red| ReadsOnDrop(filled([red, 0, 0, 255]), sender.clone())));
    };
    thread::spawn(move || KEPT.with_borrow_mut(keep))
        .join()
        .unwrap();
    assert_eq!(Vec::from_iter(pixels), [[1, 0, 0, 255], [2, 0, 0, 255]]);
}

#[test]
fn a_context_dropped_by_a_panic_leaves_the_others_working() {
    let survivor = filled([7, 7, 7, 255]);
    let panicked = std::panic::catch_unwind(|| {
        let gl = filled([9, 9, 9, 255]);
        let _outlives_it = gl.create_texture();
        drop(gl);
        std::panic::resume_unwind(Box::new(()));
    });
    assert!(panicked.is_err());
    assert_eq!(first_pixel(&survivor), [7, 7, 7, 255]);
}
