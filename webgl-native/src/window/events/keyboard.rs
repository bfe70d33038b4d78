//! Keyboard events.

/// A key went down or up.
///
/// It will gain fields. Make one with [`new`](Self::new), or end a literal in `..Default::default()`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyboardEvent {
    /// What the key means in the user's layout: `"w"`, `"W"`, `" "`, `"ArrowLeft"`, `"Shift"`.
    pub key: String,
    /// Where the key is, whatever the layout: `"KeyW"`, `"Space"`, `"ArrowLeft"`, `"ShiftLeft"`.
    pub code: String,
    /// The number that older code tests: 87 for W, 37 for the left arrow, 0 for an unknown key.
    #[doc(alias = "keyCode", alias = "which")]
    pub key_code: u32,
    /// Whether the key is being held down, so that this is a repeat.
    pub repeat: bool,
    /// Whether Shift is down.
    #[doc(alias = "shiftKey")]
    pub shift_key: bool,
    /// Whether Control is down.
    #[doc(alias = "ctrlKey")]
    pub ctrl_key: bool,
    /// Whether Alt or Option is down.
    #[doc(alias = "altKey")]
    pub alt_key: bool,
    /// Whether the Command or Windows key is down.
    #[doc(alias = "metaKey")]
    pub meta_key: bool,
}

impl KeyboardEvent {
    /// An event with no modifiers, and the `key_code` that goes with `key` and `code`.
    pub fn new(key: &str, code: &str) -> Self {
        Self {
            key: key.to_owned(),
            code: code.to_owned(),
            key_code: super::key_codes::key_code(key, code),
            ..Self::default()
        }
    }
}
