//! Which input is the panel's, and which the page's.

use std::collections::HashSet;

use egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchPhase, Vec2,
};

use super::panel::Panel;

/// An event, as far as the panel needs to know. Positions are in CSS pixels.
pub(crate) enum Input<'a> {
    Move(Pos2),
    /// With the DOM's number for the button. The same press may be reported more than once.
    Press(Pos2, u32),
    Release(Pos2, u32),
    /// No button or finger is down any more.
    Lift(Pos2),
    /// What goes the way of the last press: a click, a touch, or a further finger.
    Sequel(Pos2),
    Wheel(Pos2, Vec2),
    Leave,
    Key {
        key: &'a str,
        code: &'a str,
        is_down: bool,
        modifiers: Modifiers,
    },
    Blur,
    /// The pointer is now the page's alone.
    Lock,
}

#[derive(Default)]
pub(super) struct Router {
    /// The buttons that are down.
    held: HashSet<u32>,
    /// Whether the last press was the panel's. Its drag, release and click go the same way.
    panel_was_pressed: Option<bool>,
    /// Where egui has been told that the pointer is.
    pointer: Option<Pos2>,
    /// The keys that went down in the panel.
    keys: HashSet<String>,
    /// Those that the page has seen go down, and must see come up.
    page_keys: HashSet<String>,
}

impl Router {
    /// Gives the panel what it needs of an event. True if the page must not see it.
    pub fn route(&mut self, input: &Input<'_>, panel: &mut Panel) -> bool {
        match *input {
            Input::Move(position) => {
                if self.held.is_empty() {
                    self.panel_was_pressed = None;
                }
                let is_taken = self.is_panels(position, panel);
                self.hover(is_taken.then_some(position), panel);
                is_taken
            }
            Input::Press(position, button) => {
                if self.held.is_empty() {
                    // A press beside an open menu only closes it.
                    self.panel_was_pressed = Some(panel.covers(position) || panel.has_open_menu());
                }
                let is_taken = self.is_panels(position, panel);
                match (self.held.insert(button), is_taken) {
                    (true, true) => self.press(position, button, true, panel),
                    (_, false) => {
                        self.hover(None, panel);
                        panel.drop_focus();
                    }
                    (false, true) => {}
                }
                is_taken
            }
            Input::Release(position, button) => {
                let is_taken = self.is_panels(position, panel);
                if self.held.remove(&button) && is_taken {
                    self.press(position, button, false, panel);
                }
                is_taken
            }
            Input::Lift(position) => {
                let is_taken = self.route(&Input::Release(position, 0), panel);
                self.held.clear();
                is_taken
            }
            Input::Sequel(position) => self.is_panels(position, panel),
            Input::Wheel(position, delta) => {
                let is_taken = panel.covers(position);
                if is_taken {
                    self.hover(Some(position), panel);
                    // egui would spread any other scroll over many frames.
                    let phases = [(TouchPhase::Start, Vec2::ZERO), (TouchPhase::Move, -delta)];
                    (panel.events).extend(phases.map(|(phase, delta)| Event::MouseWheel {
                        unit: MouseWheelUnit::Point,
                        delta,
                        phase,
                        source: MouseWheelSource::Wheel,
                        modifiers: Modifiers::NONE,
                    }));
                }
                is_taken
            }
            Input::Leave => {
                if self.held.is_empty() {
                    self.hover(None, panel);
                }
                false
            }
            Input::Key {
                key,
                code,
                is_down,
                modifiers,
            } => {
                let is_taken = match is_down {
                    true => panel.wants_key(Key::from_name(key)),
                    false => self.keys.remove(code),
                };
                if is_taken {
                    type_key(key, is_down, modifiers, panel);
                }
                if !is_down {
                    return !self.page_keys.remove(code) && is_taken;
                }
                match is_taken {
                    true => self.keys.insert(code.to_owned()),
                    false => self.page_keys.insert(code.to_owned()),
                };
                is_taken
            }
            // The releases may go to another window.
            Input::Blur => {
                if let (Some(position), true) = (self.pointer, self.held.contains(&0)) {
                    self.press(position, 0, false, panel);
                }
                self.held.clear();
                false
            }
            Input::Lock => {
                self.route(&Input::Blur, panel);
                self.hover(None, panel);
                panel.drop_focus();
                false
            }
        }
    }

    fn is_panels(&self, position: Pos2, panel: &Panel) -> bool {
        (self.panel_was_pressed).unwrap_or_else(|| panel.covers(position))
    }

    fn hover(&mut self, position: Option<Pos2>, panel: &mut Panel) {
        if std::mem::replace(&mut self.pointer, position) != position {
            (panel.events).push(position.map_or(Event::PointerGone, Event::PointerMoved));
        }
    }

    fn press(&mut self, pos: Pos2, button: u32, pressed: bool, panel: &mut Panel) {
        self.hover(Some(pos), panel);
        if button == 0 {
            panel.events.push(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
    }
}

fn type_key(name: &str, pressed: bool, modifiers: Modifiers, panel: &mut Panel) {
    panel.events.push(Event::ModifiersChanged(modifiers));
    panel
        .events
        .extend(Key::from_name(name).map(|key| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
    // The DOM's names for keys that type nothing are all longer.
    if pressed && name.chars().count() == 1 && !modifiers.command {
        panel.events.push(Event::Text(name.to_owned()));
    }
}
