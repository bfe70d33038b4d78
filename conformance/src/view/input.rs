//! A window's events, with the names that their fields have in JavaScript.

use rquickjs::{Object, Result};
use webgl_native::{KeyboardEvent, MouseEvent, WheelEvent};

use super::engine::Live;

macro_rules! fields {
    ($object:expr, $event:ident; $($name:ident: $field:ident),*) => {{
        let object = $object;
        $(object.set(stringify!($name), $event.$field.clone())?;)*
        object
    }};
}

fn mouse_fields<'js>(live: &Live<'js>, event: &MouseEvent) -> Result<Object<'js>> {
    Ok(fields! { live.object()?, event;
        clientX: client_x, clientY: client_y, movementX: movement_x, movementY: movement_y,
        button: button, buttons: buttons,
        shiftKey: shift_key, ctrlKey: ctrl_key, altKey: alt_key, metaKey: meta_key
    })
}

pub fn mouse(live: &Live, kind: &str, event: &MouseEvent) -> Result<()> {
    live.call("mouse", (kind, mouse_fields(live, event)?))
}

pub fn wheel(live: &Live, event: &WheelEvent) -> Result<()> {
    let fields = fields! { mouse_fields(live, event)?, event; deltaX: delta_x, deltaY: delta_y };
    live.call("mouse", ("wheel", fields))
}

pub fn key(live: &Live, kind: &str, event: &KeyboardEvent) -> Result<()> {
    let fields = fields! { live.object()?, event;
        key: key, code: code, keyCode: key_code, repeat: repeat,
        shiftKey: shift_key, ctrlKey: ctrl_key, altKey: alt_key, metaKey: meta_key
    };
    live.call("key", (kind, fields))
}
