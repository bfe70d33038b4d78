//! The event loops with no screen, on a fixed clock: a headless page's, and a capture's.

use std::any::Any;
use std::rc::Rc;

use webgl_api::recording;

use super::capture::Capture;
use super::page::Page;
use super::roster::{self, Task};
use super::view::View;
use crate::Result;

/// Runs one page until it is closed or has nothing left to do.
pub(super) fn run<S>(page: &Page<S>, state: &mut S) -> Result {
    let views = page.views();
    page.run_tasks_until(state, page.clock.now())?;
    while page.has_tasks() || page.has_events() {
        step(page, state)?;
    }
    composite(&views);
    composite(&page.views());
    Ok(())
}

pub(super) fn step<S>(page: &Page<S>, state: &mut S) -> Result {
    // What a window drew in the frame that closed it is its last picture.
    let views = page.views();
    page.step(state)?;
    composite(&views);
    composite(&page.views());
    recording::end_frame(page.frame.get());
    Ok(())
}

/// Runs the thread's pages in step from `frame`, and saves what their windows show. `own` is the
/// window that was run, which is saved even if it is closed already.
pub(super) fn capture(
    capture: &Capture,
    mut frame: u64,
    own: &Rc<View>,
    state: &mut dyn Any,
) -> Result {
    let open_views = |state: &dyn Any| -> Vec<_> {
        let pages = roster::joined(state);
        pages.iter().flat_map(|page| page.views()).collect()
    };
    let (mut views, mut task) = (open_views(state), Task::Due);
    views.extend(own.is_closed().then(|| own.clone()));
    loop {
        for page in roster::joined(state) {
            page.perform(task, state)?;
        }
        let closed: Vec<_> = views.into_iter().filter(|view| view.is_closed()).collect();
        views = open_views(state);
        let is_last = views.is_empty() || frame >= capture.last_frame();
        composite(&closed);
        // Showing the picture from before the first frame would clear it under that frame.
        if frame > 0 || is_last {
            composite(&views);
        }
        if let Task::Step = task {
            recording::end_frame(frame);
        }
        (closed.iter()).try_for_each(|view| capture.finish(view, frame))?;
        if is_last {
            return (views.iter()).try_for_each(|view| capture.finish(view, frame));
        }
        for view in &views {
            capture.pass(view, frame)?;
        }
        (frame, task) = (frame + 1, Task::Step);
    }
}

fn composite(views: &[Rc<View>]) {
    views.iter().for_each(|view| _ = view.canvas.composite());
}
