//! The event loop on a screen. It sleeps unless an event, a file, a timer or a frame is due.

use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::WindowId;

use super::Screen;
use super::input::Input;
use crate::window::loading::Wait;
use crate::window::{Event, Window};
use crate::{Error, Result};

pub(super) fn run<S: 'static>(
    event_loop: &mut EventLoop<()>,
    screen: &Screen,
    window: &Window<S>,
    state: &mut S,
) -> Result {
    let mut runner = Runner {
        screen,
        window,
        state,
        input: Input::default(),
        result: Ok(()),
        may_have_drawn: true,
        next_frame: 0.0,
        frame_period: frame_period(screen),
        occluded: false,
        scale: screen.scale(),
    };
    runner.check_size();
    screen.waker()();
    while let PumpStatus::Continue = event_loop.pump_app_events(None, &mut runner) {}
    if window.is_closed() {
        runner.result
    } else {
        Err(Error::DisplayLost)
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
    window: &'a Window<S>,
    state: &'a mut S,
    input: Input,
    result: Result,
    /// Whether any of the program's code has run since the last frame.
    may_have_drawn: bool,
    next_frame: f64,
    frame_period: f64,
    occluded: bool,
    scale: f64,
}

impl<S: 'static> Runner<'_, S> {
    fn attempt(&mut self, action: fn(&mut Self) -> Result) {
        if !self.window.is_closed()
            && let Err(error) = action(self)
        {
            self.result = Err(error);
            self.window.close();
        }
    }

    fn run_tasks(&mut self) -> Result {
        let window = self.window;
        self.may_have_drawn |= window.deliver_events(self.state)?;
        self.may_have_drawn |= window.deliver_loads(self.state, Wait::No)?;
        // Only the timers that are due already, so that slow ones cannot shut out input.
        let now = window.now();
        while let Some((id, due)) = window.0.schedule.next_timer()
            && due < now
            && !window.is_closed()
        {
            self.may_have_drawn = true;
            window.run_timer(self.state, id)?;
        }
        Ok(())
    }

    /// Draws a frame if one is due, and in any case shows the last picture.
    fn redraw(&mut self) -> Result {
        self.run_tasks()?;
        let now = self.window.now();
        if now >= self.next_frame {
            self.next_frame =
                (self.next_frame + self.frame_period).max(now + self.frame_period / 2.0);
            self.may_have_drawn = false;
            self.window.run_frame(self.state)?;
        }
        self.screen.present();
        Ok(())
    }

    fn wants_frame(&self) -> bool {
        (self.may_have_drawn || self.window.0.schedule.wants_frame())
            && !self.occluded
            && self.screen.winit().is_minimized() != Some(true)
    }

    fn check_size(&mut self) {
        let (width, height) = self.screen.client_size();
        let old = (
            self.window.inner_width(),
            self.window.inner_height(),
            self.scale,
        );
        // Windows reports a minimised window as empty.
        if width.min(height) > 0 && (width, height, self.screen.scale()) != old {
            self.scale = self.screen.scale();
            self.window.dispatch_event(Event::Resize { width, height });
        }
    }

    /// When to wake if nothing else happens, on the window's clock.
    fn plan_wake_up(&self) -> Option<f64> {
        let now = self.window.now();
        if self.window.has_events() {
            return Some(now);
        }
        let timer = self.window.0.schedule.next_timer().map(|(_, due)| due);
        let mut frame = self.wants_frame().then_some(self.next_frame);
        if frame.take_if(|due| *due <= now).is_some() {
            // A Wayland compositor answers this only when it wants a frame.
            self.screen.winit().request_redraw();
        }
        timer.into_iter().chain(frame).reduce(f64::min)
    }
}

impl<S: 'static> ApplicationHandler for Runner<'_, S> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.window.close(),
            WindowEvent::RedrawRequested => self.attempt(Self::redraw),
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::Moved(_) => self.frame_period = frame_period(self.screen),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.frame_period = frame_period(self.screen);
                self.check_size();
                self.screen.winit().request_redraw();
            }
            event => {
                let size = (self.window.inner_width(), self.window.inner_height());
                let emit = |event| self.window.dispatch_event(event);
                self.input.translate(event, self.scale, size, emit);
            }
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.input.note_device(&event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.attempt(Self::run_tasks);
        if self.window.is_closed() {
            return event_loop.exit();
        }
        event_loop.set_control_flow(self.plan_wake_up().map_or(ControlFlow::Wait, |time| {
            let seconds = (time - self.window.now()).max(0.0) / 1000.0;
            ControlFlow::WaitUntil(Instant::now() + Duration::from_secs_f64(seconds))
        }));
    }
}
