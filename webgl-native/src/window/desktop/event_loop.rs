//! The event loop on a screen. It sleeps unless an event, a file, a timer or a frame is due.

use std::panic::{self, AssertUnwindSafe};
use std::thread;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::WindowId;

use super::Screen;
use super::input::Input;
use crate::window::events::Event;
use crate::window::page::Page;
use crate::{Error, Result};

pub(in crate::window) fn run<S>(screen: &Screen, page: &Page<S>, state: &mut S) -> Result {
    let event_loop = screen.event_loop.take();
    let mut event_loop = event_loop.ok_or("a window can be run only once")?;
    let mut runner = Runner {
        screen,
        page,
        state,
        input: Input::default(),
        outcome: Ok(Ok(())),
        may_have_drawn: true,
        next_frame: 0.0,
        frame_period: frame_period(screen),
        occluded: false,
        scale: screen.scale(),
    };
    runner.check_size();
    screen.waker()();
    let is_display_lost = loop {
        match screen.unless_gone(|| event_loop.pump_app_events(None, &mut runner)) {
            Some(PumpStatus::Continue) if runner.outcome.is_ok() => {}
            Some(PumpStatus::Continue) => break false,
            Some(PumpStatus::Exit(_)) => break !page.is_closed(),
            None => break screen.is_display_lost(),
        }
    };
    if runner.outcome.is_err() || screen.is_display_lost() {
        screen.event_loop.set(Some(event_loop));
    }
    let result = runner
        .outcome
        .unwrap_or_else(|panic| panic::resume_unwind(panic));
    // A context that outlives the loop keeps the window too.
    screen.unless_gone(|| screen.winit().set_visible(false));
    match result {
        Ok(()) if is_display_lost => Err(Error::DisplayLost),
        result => result,
    }
}

/// Milliseconds between the monitor's refreshes. Not every driver waits for them by itself.
fn frame_period(screen: &Screen) -> f64 {
    let monitor = screen.winit().current_monitor();
    let millihertz = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
    1e6 / f64::from(millihertz.filter(|&rate| rate > 0).unwrap_or(60_000))
}

struct Runner<'a, S> {
    screen: &'a Screen,
    page: &'a Page<S>,
    state: &'a mut S,
    input: Input,
    /// A callback's error or panic. A panic is carried round winit, which may then run again.
    outcome: thread::Result<Result>,
    /// Whether any of the program's code has run since the last frame.
    may_have_drawn: bool,
    next_frame: f64,
    frame_period: f64,
    occluded: bool,
    scale: f64,
}

impl<S> Runner<'_, S> {
    fn attempt(&mut self, action: fn(&mut Self) -> Result) {
        if self.page.is_closed() || self.outcome.is_err() {
            return;
        }
        self.outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            action(self).inspect_err(|_| self.page.close())
        }));
    }

    fn run_tasks(&mut self) -> Result {
        let page = self.page;
        self.may_have_drawn |= page.deliver_events(self.state)?;
        self.may_have_drawn |= page.deliver_loads(self.state, page.loader.finished())?;
        // Only the timers that are due already, so that slow ones cannot shut out input.
        let now = page.clock.now();
        while let Some((id, _)) = page.timers.next().filter(|&(_, due)| due < now) {
            self.may_have_drawn = true;
            page.timers.run(id, self.state, page.clock.now())?;
        }
        Ok(())
    }

    /// Draws a frame if one is due, and in any case shows the last picture.
    fn redraw(&mut self) -> Result {
        self.run_tasks()?;
        let now = self.page.clock.now();
        if now >= self.next_frame {
            self.next_frame =
                (self.next_frame + self.frame_period).max(now + self.frame_period / 2.0);
            self.may_have_drawn = false;
            self.page.run_frame(self.state)?;
        }
        self.screen.present();
        Ok(())
    }

    fn wants_frame(&self) -> bool {
        (self.may_have_drawn || !self.page.frames.is_empty())
            && !self.occluded
            && self.screen.winit().is_minimized() != Some(true)
    }

    fn check_size(&mut self) {
        let (width, height) = self.screen.client_size();
        let old = (
            self.page.canvas.client_width(),
            self.page.canvas.client_height(),
            self.scale,
        );
        // Windows reports a minimised window as empty.
        if width.min(height) > 0 && (width, height, self.screen.scale()) != old {
            self.scale = self.screen.scale();
            self.page.queue_event(Event::Resize { width, height });
        }
    }

    /// When to wake if nothing else happens, on the window's clock.
    fn plan_wake_up(&self) -> Option<f64> {
        let now = self.page.clock.now();
        if self.page.has_events() || self.page.loader.has_finished() || self.outcome.is_err() {
            return Some(now);
        }
        let timer = self.page.timers.next().map(|(_, due)| due);
        let mut frame = self.wants_frame().then_some(self.next_frame);
        if frame.take_if(|due| *due <= now).is_some() {
            // A Wayland compositor answers this only when it wants a frame.
            self.screen.winit().request_redraw();
        }
        let restore = self.page.canvas.time_to_next_event();
        let restore = restore.map(|wait| now + wait.as_secs_f64() * 1000.0);
        [timer, frame, restore]
            .into_iter()
            .flatten()
            .reduce(f64::min)
    }
}

impl<S> ApplicationHandler for Runner<'_, S> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.page.close(),
            WindowEvent::RedrawRequested => self.attempt(Self::redraw),
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::Moved(_) => self.frame_period = frame_period(self.screen),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.frame_period = frame_period(self.screen);
                self.check_size();
                self.screen.winit().request_redraw();
            }
            event => {
                let size = (
                    self.page.canvas.client_width(),
                    self.page.canvas.client_height(),
                );
                let emit = |event| self.page.queue_event(event);
                self.input.translate(event, self.scale, size, emit);
            }
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.input.note_device(&event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.attempt(Self::run_tasks);
        if self.page.is_closed() {
            return event_loop.exit();
        }
        event_loop.set_control_flow(self.plan_wake_up().map_or(ControlFlow::Wait, |time| {
            let seconds = (time - self.page.clock.now()).max(0.0) / 1000.0;
            ControlFlow::WaitUntil(Instant::now() + Duration::from_secs_f64(seconds))
        }));
    }
}
