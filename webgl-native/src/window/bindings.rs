//! Ties a window's controls to its input and to the program's state.

use std::rc::Rc;

use egui::{Modifiers, Pos2, pos2, vec2};

use super::callback::Registry;
use super::events::{Event, KeyboardEvent, MouseEvent};
use super::view::View;
use crate::Result;
use crate::controls::{Change, ControlValue, Entry, Input};

/// Why a hook is called.
pub(super) enum Cue<'a> {
    /// The program may have changed the state.
    Read,
    /// The user has changed the control.
    Changed(&'a ControlValue),
}

type Call<S> = Box<dyn FnMut(&mut S, &Cue<'_>) -> Result>;

/// A control's field, or one of its callbacks.
pub(super) struct Hook<S> {
    pub entry: Rc<Entry>,
    pub call: Call<S>,
}

pub(super) struct Bindings<S> {
    view: Rc<View>,
    /// A field's comes before its control's callbacks, which then see the new value.
    pub hooks: Registry<Hook<S>>,
}

impl<S> Bindings<S> {
    pub fn new(view: Rc<View>) -> Self {
        Self {
            view,
            hooks: Registry::new(),
        }
    }

    pub fn remove(&self, entry: &Rc<Entry>) {
        entry.edit(|model| model.is_removed = true);
        self.view.layer.remove_entry(entry);
        for id in self.hooks.ids() {
            if self.hooks.lend(id, |hook| Rc::ptr_eq(&hook.entry, entry)) == Some(true) {
                self.hooks.remove(id);
            }
        }
    }

    /// Has each control show its field.
    pub fn read_fields(&self, state: &mut S) -> Result {
        self.cue(state, &Cue::Read, |_| true)
    }

    fn cue(&self, state: &mut S, cue: &Cue<'_>, is_for: impl Fn(&Rc<Entry>) -> bool) -> Result {
        for id in self.hooks.ids() {
            let called = self.hooks.lend(id, |hook| {
                // A callback that removes its own control is out on loan at the time.
                if hook.entry.model().is_removed {
                    self.hooks.remove(id);
                } else if is_for(&hook.entry) {
                    return (hook.call)(state, cue);
                }
                Ok(())
            });
            called.transpose()?;
        }
        Ok(())
    }

    /// Lets the controls act on an event. True if it was theirs, and the page must not see it.
    pub fn take(&self, state: &mut S, event: &Event) -> Result<bool> {
        let Some(input) = translate(event).filter(|_| self.view.layer.has_panel()) else {
            return Ok(false);
        };
        if self.view.has_pointer_lock() && !matches!(input, Input::Lock) {
            return Ok(false);
        }
        // Of a run of moves, only the last needs acting on.
        if let Input::Move(_) | Input::Sequel(_) = input {
            return Ok(self.view.layer.offer(&input, self.view.viewport()));
        }
        self.deliver(state)?;
        self.read_fields(state)?;
        let is_taken = self.view.layer.offer(&input, self.view.viewport());
        self.deliver(state)?;
        Ok(is_taken)
    }

    /// Gives the program the changes that are waiting now.
    pub fn deliver(&self, state: &mut S) -> Result {
        if self.view.layer.needs_fields() {
            self.read_fields(state)?;
            self.view.layer.react(self.view.viewport());
        }
        let waiting = 0..self.view.layer.changes_waiting();
        for Change { entry, value } in waiting.map_while(|_| self.view.layer.next_change()) {
            entry.show(value.clone());
            self.cue(state, &Cue::Changed(&value), |it| Rc::ptr_eq(it, &entry))?;
        }
        Ok(())
    }
}

fn translate(event: &Event) -> Option<Input<'_>> {
    Some(match event {
        Event::MouseMove(mouse) => Input::Move(place(mouse)),
        Event::MouseDown(mouse) => Input::Press(place(mouse), mouse.button),
        Event::MouseUp(mouse) => Input::Release(place(mouse), mouse.button),
        Event::Click(mouse) | Event::DoubleClick(mouse) | Event::ContextMenu(mouse) => {
            Input::Sequel(place(mouse))
        }
        Event::PointerDown(pointer)
        | Event::PointerMove(pointer)
        | Event::PointerUp(pointer)
        | Event::PointerCancel(pointer) => match event {
            _ if !pointer.is_primary => Input::Sequel(place(pointer)),
            Event::PointerDown(_) => Input::Press(place(pointer), pointer.button),
            Event::PointerMove(_) => Input::Move(place(pointer)),
            _ => Input::Lift(place(pointer)),
        },
        Event::TouchStart(event)
        | Event::TouchMove(event)
        | Event::TouchEnd(event)
        | Event::TouchCancel(event) => {
            let touch = event.changed_touches.first()?;
            Input::Sequel(place(&MouseEvent::new(touch.client_x, touch.client_y)))
        }
        Event::Wheel(wheel) => {
            let delta = vec2(wheel.delta_x, wheel.delta_y);
            Input::Wheel(place(wheel), delta.is_finite().then_some(delta)?)
        }
        Event::MouseLeave(_) | Event::PointerLeave(_) => Input::Leave,
        Event::KeyDown(event) => key(event, true),
        Event::KeyUp(event) => key(event, false),
        Event::Blur => Input::Blur,
        Event::PointerLockChange { is_locked: true } => Input::Lock,
        _ => return None,
    })
}

fn place(mouse: &MouseEvent) -> Pos2 {
    // Unlike `clamp`, these leave no NaN.
    let [x, y] = [mouse.client_x, mouse.client_y].map(|it| f32::min(it.max(-1e6), 1e6));
    pos2(x, y)
}

fn key(event: &KeyboardEvent, is_down: bool) -> Input<'_> {
    let mac_cmd = cfg!(target_os = "macos") && event.meta_key;
    Input::Key {
        key: &event.key,
        code: &event.code,
        is_down,
        modifiers: Modifiers {
            alt: event.alt_key,
            ctrl: event.ctrl_key,
            shift: event.shift_key,
            mac_cmd,
            command: mac_cmd || event.ctrl_key,
        },
    }
}
