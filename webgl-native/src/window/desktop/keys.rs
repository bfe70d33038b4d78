//! From winit's keys to the DOM's.

use winit::event::KeyEvent;
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};

use crate::window::events::KeyboardEvent;

pub(super) fn translate(event: &KeyEvent, modifiers: ModifiersState) -> KeyboardEvent {
    let key = key_name(&event.logical_key);
    // A modifier counts in its own event, which winit may send before it reports the change.
    let is_down = |name, reported| {
        if key == name {
            event.state.is_pressed()
        } else {
            reported
        }
    };
    KeyboardEvent {
        repeat: event.repeat,
        shift_key: is_down("Shift", modifiers.shift_key()),
        ctrl_key: is_down("Control", modifiers.control_key()),
        alt_key: is_down("Alt", modifiers.alt_key()),
        meta_key: is_down("Meta", modifiers.super_key()),
        ..KeyboardEvent::new(&key, &code_name(event.physical_key))
    }
}

// winit names its variants after the DOM's values, with the exceptions here.

fn key_name(key: &Key) -> String {
    match key {
        Key::Named(NamedKey::Space) => " ".to_owned(),
        Key::Named(NamedKey::Super) => "Meta".to_owned(),
        Key::Named(name) => format!("{name:?}"),
        Key::Character(text) => text.to_string(),
        Key::Dead(_) => "Dead".to_owned(),
        Key::Unidentified(_) => "Unidentified".to_owned(),
    }
}

fn code_name(key: PhysicalKey) -> String {
    match key {
        PhysicalKey::Code(KeyCode::SuperLeft) => "MetaLeft".to_owned(),
        PhysicalKey::Code(KeyCode::SuperRight) => "MetaRight".to_owned(),
        PhysicalKey::Code(code) => format!("{code:?}"),
        PhysicalKey::Unidentified(_) => "Unidentified".to_owned(),
    }
}
