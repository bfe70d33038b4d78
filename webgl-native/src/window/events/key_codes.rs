//! The DOM's legacy `keyCode`, which is a Windows virtual-key code.

pub(super) fn key_code(key: &str, code: &str) -> u32 {
    by_meaning(key).or_else(|| by_position(code)).unwrap_or(0)
}

fn by_meaning(key: &str) -> Option<u32> {
    if let [letter] = key.as_bytes() {
        return (letter.is_ascii_alphabetic()).then(|| letter.to_ascii_uppercase().into());
    }
    Some(match key {
        "Backspace" => 8,
        "Tab" => 9,
        "Clear" => 12,
        "Enter" => 13,
        "Shift" => 16,
        "Control" => 17,
        "Alt" => 18,
        "Pause" => 19,
        "CapsLock" => 20,
        "Escape" => 27,
        "PageUp" => 33,
        "PageDown" => 34,
        "End" => 35,
        "Home" => 36,
        "ArrowLeft" => 37,
        "ArrowUp" => 38,
        "ArrowRight" => 39,
        "ArrowDown" => 40,
        "PrintScreen" => 44,
        "Insert" => 45,
        "Delete" => 46,
        "ContextMenu" => 93,
        "NumLock" => 144,
        "ScrollLock" => 145,
        "AltGraph" => 225,
        _ => match key.strip_prefix('F')?.parse::<u32>().ok()? {
            number @ 1..=24 => 111 + number,
            _ => return None,
        },
    })
}

/// For symbols and for letters that are not Latin: the code of the same key on a US keyboard.
fn by_position(code: &str) -> Option<u32> {
    let single = |prefix| match code.strip_prefix(prefix)?.as_bytes() {
        [character] => Some(u32::from(*character)),
        _ => None,
    };
    Some(match code {
        "Space" => 32,
        "MetaLeft" => 91,
        "MetaRight" => 92,
        "NumpadMultiply" => 106,
        "NumpadAdd" => 107,
        "NumpadSubtract" => 109,
        "NumpadDecimal" => 110,
        "NumpadDivide" => 111,
        "Semicolon" => 186,
        "Equal" => 187,
        "Comma" => 188,
        "Minus" => 189,
        "Period" => 190,
        "Slash" => 191,
        "Backquote" => 192,
        "BracketLeft" => 219,
        "Backslash" => 220,
        "BracketRight" => 221,
        "Quote" => 222,
        _ => (single("Key").or(single("Digit"))).or(single("Numpad").map(|digit| digit + 48))?,
    })
}
