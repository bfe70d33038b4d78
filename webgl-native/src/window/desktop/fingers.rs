//! From winit's touches to the DOM's pointer and touch events.

use winit::event::TouchPhase;

use crate::window::events::{Event, MouseEvent, PointerEvent, Touch, TouchEvent};

struct Finger {
    system_id: u64,
    pointer_id: u32,
    is_primary: bool,
    touch: Touch,
}

/// The fingers that are down, oldest first.
#[derive(Default)]
pub(super) struct Fingers {
    down: Vec<Finger>,
    count: u16,
}

impl Fingers {
    /// `keys` has the modifiers that are held.
    pub(super) fn translate(
        &mut self,
        report: winit::event::Touch,
        scale: f64,
        keys: MouseEvent,
        mut emit: impl FnMut(Event),
    ) {
        let (client_x, client_y) = report.location.to_logical::<f32>(scale).into();
        let known = (self.down.iter()).position(|finger| finger.system_id == report.id);
        let index = match (known, report.phase) {
            (None, TouchPhase::Started) => self.add(report.id, client_x, client_y),
            // Windows also reports a pen that hovers.
            (None, _) | (Some(_), TouchPhase::Started) => return,
            (Some(index), _) => index,
        };
        let is_down = matches!(report.phase, TouchPhase::Started | TouchPhase::Moved);
        let force = (report.force).map(|force| force.normalized().clamp(0.0, 1.0) as f32);
        let finger = &mut self.down[index];
        let pointer = PointerEvent {
            pointer_id: finger.pointer_id,
            pointer_type: "touch",
            is_primary: finger.is_primary,
            pressure: if is_down { force.unwrap_or(0.5) } else { 0.0 },
            mouse: MouseEvent {
                client_x,
                client_y,
                movement_x: client_x - finger.touch.client_x,
                movement_y: client_y - finger.touch.client_y,
                buttons: is_down.into(),
                ..keys
            },
        };
        finger.touch = Touch {
            force: force.unwrap_or(0.0),
            ..Touch::new(finger.touch.identifier, client_x, client_y)
        };
        let changed_touches = vec![finger.touch];
        if !is_down {
            self.down.remove(index);
        }
        let touch = TouchEvent {
            touches: self.down.iter().map(|finger| finger.touch).collect(),
            changed_touches,
        };
        use Event::*;
        let events = match report.phase {
            TouchPhase::Started => vec![
                PointerEnter(pointer),
                PointerDown(pointer),
                TouchStart(touch),
            ],
            TouchPhase::Moved => vec![PointerMove(pointer), TouchMove(touch)],
            TouchPhase::Ended => vec![PointerUp(pointer), PointerLeave(pointer), TouchEnd(touch)],
            TouchPhase::Cancelled => vec![
                PointerCancel(pointer),
                PointerLeave(pointer),
                TouchCancel(touch),
            ],
        };
        events.into_iter().for_each(&mut emit);
    }

    fn add(&mut self, system_id: u64, client_x: f32, client_y: f32) -> usize {
        let is_free = |id: &u32| self.down.iter().all(|it| it.touch.identifier != *id);
        let identifier = (0..).find(is_free).unwrap_or_default();
        self.down.push(Finger {
            system_id,
            // The mouse is 1.
            pointer_id: 2 + u32::from(self.count),
            is_primary: self.down.is_empty(),
            touch: Touch::new(identifier, client_x, client_y),
        });
        self.count = self.count.wrapping_add(1);
        self.down.len() - 1
    }
}
