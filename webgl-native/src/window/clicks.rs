//! What makes a double click, and which mouse events go with pointer and touch events.

use super::events::{Event, MouseEvent, Touch};

const DOUBLE_CLICK_MILLISECONDS: f64 = 500.0;
/// How far a finger may stray in a tap, or between the two of a double tap.
const TAP_PIXELS: f32 = 15.0;

#[derive(Default)]
pub(super) struct DoubleClicks(Option<(f64, MouseEvent)>);

impl DoubleClicks {
    /// Notes a click. True if it is the second of two, no more than `pixels` apart.
    pub(super) fn completes(&mut self, click: MouseEvent, now: f64, pixels: f32) -> bool {
        let is_double = self.0.is_some_and(|(time, first)| {
            now - time <= DOUBLE_CLICK_MILLISECONDS
                && (click.client_x - first.client_x).hypot(click.client_y - first.client_y)
                    <= pixels
        });
        self.0 = (!is_double).then_some((now, click));
        is_double
    }
}

/// A browser's rules for pages that listen only to the mouse.
#[derive(Default)]
pub(super) struct Compatibility {
    /// Where the only finger went down, for as long as lifting it would be a tap.
    tap: Option<Touch>,
    taps: DoubleClicks,
    /// Whether the last `pointerdown` was prevented, of the mouse and of a first finger.
    is_mouse_muted: bool,
    is_tap_muted: bool,
}

impl Compatibility {
    /// Whether an event should reach its listeners.
    pub(super) fn admits(&mut self, event: &Event) -> bool {
        let is_muted = self.is_mouse_muted;
        match event {
            Event::MouseUp(mouse) => self.is_mouse_muted &= mouse.buttons != 0,
            Event::MouseDown(_) | Event::MouseMove(_) => {}
            _ => return true,
        }
        !is_muted
    }

    /// The events that follow from one that has been delivered.
    pub(super) fn after(&mut self, event: &Event, is_prevented: bool, now: f64) -> Vec<Event> {
        match event {
            Event::PointerDown(pointer) if pointer.pointer_type == "mouse" => {
                self.is_mouse_muted = is_prevented;
            }
            Event::PointerDown(pointer) if pointer.is_primary => self.is_tap_muted = is_prevented,
            Event::TouchStart(event) => {
                let is_alone = event.touches.len() <= 1 && !is_prevented;
                self.tap = event.changed_touches.first().copied().filter(|_| is_alone);
            }
            Event::TouchMove(touch) | Event::TouchEnd(touch) => {
                self.tap.take_if(|start| {
                    let strays = |now: &Touch| {
                        (now.client_x - start.client_x).hypot(now.client_y - start.client_y)
                            > TAP_PIXELS
                    };
                    is_prevented || touch.changed_touches.iter().any(strays)
                });
                if let Event::TouchEnd(_) = event
                    && let Some(start) = self.tap.take()
                {
                    return self.click(MouseEvent::new(start.client_x, start.client_y), now);
                }
            }
            Event::TouchCancel(_) => self.tap = None,
            _ => {}
        }
        Vec::new()
    }

    fn click(&mut self, up: MouseEvent, now: f64) -> Vec<Event> {
        self.is_mouse_muted = false;
        let mut events = Vec::new();
        if !std::mem::take(&mut self.is_tap_muted) {
            let down = MouseEvent { buttons: 1, ..up };
            events = vec![
                Event::MouseMove(up),
                Event::MouseDown(down),
                Event::MouseUp(up),
            ];
        }
        events.push(Event::Click(up));
        if self.taps.completes(up, now, TAP_PIXELS) {
            events.push(Event::DoubleClick(up));
        }
        events
    }
}
