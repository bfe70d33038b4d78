//! The event loop on a screen. It sleeps unless an event, a file, a timer or a frame is due.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::{Duration, Instant};
use std::{ptr, thread};

use super::desktop::{Client, Connection, Screen};
use super::roster::{self, Member, Task};
use crate::Result;

/// Runs the thread's pages until all that have a state are closed.
pub(super) fn run(connection: &Connection, state: &mut dyn Any) -> Result {
    let mut runner = Runner {
        pages: Vec::new(),
        state,
        outcome: Ok(Ok(())),
    };
    connection.wake();
    let mut pumped = Ok(());
    while pumped.is_ok() && !runner.is_done() {
        pumped = connection.pump(None, &mut runner);
    }
    let outcome = runner.outcome;
    connection.settle();
    (outcome.unwrap_or_else(|panic| panic::resume_unwind(panic))).and(pumped)
}

/// A page, and when its frames come.
struct Paced {
    page: Rc<dyn Member>,
    next_frame: Cell<Instant>,
    /// Whether any of the program's code has run since the page's last frame.
    may_have_drawn: Cell<bool>,
}

impl Paced {
    fn screens(&self) -> impl Iterator<Item = Rc<Screen>> + use<> {
        (self.page.views().into_iter()).filter_map(|view| view.screen.clone())
    }
}

struct Runner<'a> {
    pages: Vec<Paced>,
    state: &'a mut dyn Any,
    /// A callback's error or panic. A panic is carried round winit, which may then run again.
    outcome: thread::Result<Result>,
}

impl Runner<'_> {
    fn has_failed(&self) -> bool {
        !matches!(self.outcome, Ok(Ok(())))
    }

    fn is_done(&self) -> bool {
        self.has_failed() || roster::joined(self.state).is_empty()
    }

    fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result) {
        if !self.has_failed() {
            self.outcome = panic::catch_unwind(AssertUnwindSafe(|| action(self)));
        }
    }

    /// Takes in the pages that have been opened, and lets go of those that have been closed.
    fn update_pages(&mut self) {
        self.pages.retain(|paced| !paced.page.is_closed());
        for page in roster::members() {
            if !(self.pages.iter()).any(|paced| Rc::ptr_eq(&paced.page, &page)) {
                self.pages.push(Paced {
                    page,
                    next_frame: Cell::new(Instant::now()),
                    may_have_drawn: Cell::new(true),
                });
            }
        }
    }

    /// Any page's callback may draw on any other's canvas.
    fn note_callbacks(&self) {
        (self.pages.iter()).for_each(|paced| paced.may_have_drawn.set(true));
    }

    fn run_tasks(&mut self) -> Result {
        self.update_pages();
        for paced in &self.pages {
            if paced.page.perform(Task::Due, self.state)? {
                self.note_callbacks();
            }
        }
        Ok(())
    }

    /// Runs a frame of the screen's page if one is due, and in any case shows the last picture.
    fn draw(&mut self, screen: &Screen) -> Result {
        // The page's other windows show the frame that its first one ran, however long that took.
        if screen.is_behind.get() {
            self.present(screen);
            return Ok(());
        }
        self.run_tasks()?;
        let has_screen = |paced: &&Paced| paced.screens().any(|its| ptr::eq(&*its, screen));
        let (now, paced) = (Instant::now(), self.pages.iter().find(has_screen));
        if let Some(paced) = paced.filter(|paced| paced.next_frame.get() <= now) {
            let period = screen.frame_period();
            (paced.next_frame).update(|due| (due + period).max(now + period / 2));
            if paced.page.perform(Task::Frame, self.state)? {
                self.note_callbacks();
            }
            paced.may_have_drawn.set(false);
            for view in paced.page.views() {
                view.canvas.composite();
            }
            paced.screens().for_each(|its| its.is_behind.set(true));
        }
        self.present(screen);
        Ok(())
    }

    fn present(&self, screen: &Screen) {
        #[cfg(feature = "controls")]
        (self.pages.iter().flat_map(|paced| paced.page.views()))
            .filter(|view| {
                view.screen
                    .as_deref()
                    .is_some_and(|its| ptr::eq(its, screen))
            })
            .for_each(|view| view.paint_overlay());
        screen.present();
    }

    /// Asks for the redraws that are due, and gives the time until anything else is.
    fn plan(&self) -> Option<Duration> {
        let (now, mut waits, mut drawing) = (Instant::now(), Vec::new(), Vec::new());
        for paced in &self.pages {
            let joins = paced.page.joins(self.state);
            waits.extend(paced.page.time_to_next_task().filter(|_| joins));
            let is_animated = joins && paced.page.wants_frame();
            let wants_frame = is_animated || paced.may_have_drawn.get();
            let wait = paced.next_frame.get().saturating_duration_since(now);
            for screen in paced.screens() {
                let is_behind = screen.is_behind.get();
                if (wants_frame || is_behind) && screen.is_visible() {
                    match is_behind || wait.is_zero() {
                        true => screen.request_redraw(),
                        false => waits.push(wait),
                    }
                    drawing.push((is_animated, screen));
                }
            }
        }
        self.choose_pacer(&drawing);
        waits.into_iter().min()
    }

    /// Were each window to wait for a refresh of its own, two would halve the frame rate. So one
    /// does: the first that is animated, or else the one that did last.
    fn choose_pacer(&self, drawing: &[(bool, Rc<Screen>)]) {
        let screens: Vec<_> = self.pages.iter().flat_map(Paced::screens).collect();
        let animated = drawing.iter().find(|(is_animated, _)| *is_animated);
        let has_pacer = || screens.iter().any(|screen| screen.sets_the_pace.get());
        if let Some((_, pacer)) = animated.or_else(|| drawing.first().filter(|_| !has_pacer())) {
            for screen in &screens {
                screen.sets_the_pace.set(Rc::ptr_eq(screen, pacer));
            }
        }
    }
}

impl Client for Runner<'_> {
    fn redraw(&mut self, screen: &Screen) {
        self.attempt(|runner| runner.draw(screen));
    }

    fn rest(&mut self) -> Option<Duration> {
        self.attempt(Self::run_tasks);
        if self.is_done() {
            return Some(Duration::ZERO);
        }
        self.update_pages();
        self.plan()
    }
}
