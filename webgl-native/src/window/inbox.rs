//! The events that are waiting for a window's listeners.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::events::Event;

#[derive(Default)]
pub(super) struct Inbox(RefCell<VecDeque<Event>>);

impl Inbox {
    pub(super) fn push(&self, event: Event) {
        self.0.borrow_mut().push_back(event);
    }

    /// Puts these ahead of all that are waiting, in this order.
    pub(super) fn push_next(
        &self,
        events: impl IntoIterator<Item = Event, IntoIter: DoubleEndedIterator>,
    ) {
        for event in events.into_iter().rev() {
            self.0.borrow_mut().push_front(event);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    /// The events that are waiting now. Each is taken out only as it is reached, so that the rest
    /// are not lost if a listener fails.
    pub(super) fn drain(&self) -> impl Iterator<Item = Event> {
        let waiting = self.0.borrow().len();
        (0..waiting).map_while(|_| self.0.borrow_mut().pop_front())
    }

    pub(super) fn clear(&self) {
        self.0.take();
    }

    /// Drops all but the last change of each lasting kind. True if the window was to be closed.
    pub(super) fn discard_input(&self) -> bool {
        let events = self.0.take();
        let lasting: [fn(&&Event) -> bool; 2] = [
            |event| matches!(event, Event::Resize { .. }),
            |event| matches!(event, Event::FullscreenChange { .. }),
        ];
        let kept = lasting.map(|is_of_kind| events.iter().rfind(is_of_kind).cloned());
        self.0.borrow_mut().extend(kept.into_iter().flatten());
        events.contains(&Event::Close)
    }
}
