//! Text over the canvas.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use egui::{Color32, Pos2, Vec2, pos2, vec2};

use super::mistakes::warn_ignored;
use super::value::Number;

/// Text over the canvas, as in an absolutely positioned `<div>`. `Window::add_label` makes one.
///
/// Until it has a position it is a read-out: white on a dark box, in a list at the top left. With
/// one it is black on nothing, as HTML is. The mouse goes through it.
///
/// Clones are the same label, and it stays until it is [removed](Self::remove). The default is in
/// no window.
#[derive(Clone, Default)]
#[doc(alias("div", "span", "HTMLDivElement", "TextNode"))]
pub struct Label(pub(super) Rc<RefCell<Text>>);

#[derive(Default)]
pub(super) struct Text {
    pub text: String,
    pub position: Option<Pos2>,
    pub anchor: Vec2,
    pub color: Option<Color32>,
    pub background: Option<Color32>,
    pub font_size: Option<f32>,
    pub padding: Option<f32>,
    pub is_monospace: bool,
    pub is_hidden: bool,
    pub is_removed: bool,
}

/// Defines a setter, and a method that does the same in a chain after `add_label`.
macro_rules! setters {
    ($($(#[$doc:meta])* fn $set:ident, $with:ident($text:ident, $($name:ident: $type:ty),*) $body:block)*) => {$(
        $(#[$doc])*
        #[track_caller]
        pub fn $set(&self, $($name: $type),*) {
            let $text = &self.0;
            $body
        }

        #[doc = concat!("[`", stringify!($set), "`](Self::", stringify!($set), "), in a chain.")]
        #[track_caller]
        pub fn $with(self, $($name: $type),*) -> Self {
            self.$set($($name),*);
            self
        }
    )*};
}

impl Label {
    /// The largest font size, and the widest padding, in CSS pixels.
    pub const MAX_SIZE: f32 = 256.0;

    /// The text, as it was given.
    pub fn text(&self) -> String {
        self.0.borrow().text.clone()
    }

    /// Replaces the text. `\n` starts a new line, and markup is shown as it is written.
    #[doc(alias("textContent", "nodeValue", "innerHTML", "innerText"))]
    pub fn set_text(&self, text: impl fmt::Display) {
        let text = text.to_string();
        self.0.borrow_mut().text = text;
    }

    /// Where it has been put, if anywhere.
    pub fn position(&self) -> Option<(f32, f32)> {
        self.0.borrow().position.map(Into::into)
    }

    /// False once it is hidden or removed.
    pub fn is_visible(&self) -> bool {
        let text = self.0.borrow();
        !text.is_hidden && !text.is_removed
    }

    /// Takes it out of its window for good.
    #[doc(alias = "removeChild")]
    pub fn remove(&self) {
        self.0.borrow_mut().is_removed = true;
    }

    setters! {
        /// Puts it this many CSS pixels from the window's left and top edges. At a position that
        /// is not finite, such as that of a point in the camera's plane, it is not drawn.
        #[doc(alias("left", "top"))]
        fn set_position, with_position(text, x: impl Number, y: impl Number) {
            text.borrow_mut().position = Some(pos2(x.to_f64() as f32, y.to_f64() as f32));
        }

        /// Chooses the point of its box that is at its position: (0, 0) is the top left corner,
        /// as at first, (0.5, 0.5) the centre, and (1, 1) the bottom right.
        #[doc(alias("transform", "right", "bottom"))]
        fn set_anchor, with_anchor(text, x: impl Number, y: impl Number) {
            text.borrow_mut().anchor = vec2(x.to_f64() as f32, y.to_f64() as f32);
        }

        /// Shows or hides it.
        #[doc(alias("display", "visibility"))]
        fn set_visible, with_visible(text, is_visible: bool) {
            text.borrow_mut().is_hidden = !is_visible;
        }

        /// Sets the colour of the text, as CSS writes it. Anything else is ignored, with a warning.
        fn set_color, with_color(text, css: &str) {
            if let Some(color) = parse_color(css) {
                text.borrow_mut().color = Some(color);
            }
        }

        /// Sets the colour of its box, as [`set_color`](Self::set_color) does that of the text.
        #[doc(alias = "backgroundColor")]
        fn set_background, with_background(text, css: &str) {
            if let Some(color) = parse_color(css) {
                text.borrow_mut().background = Some(color);
            }
        }

        /// Sets the font size, which is 16 CSS pixels at first. One that is not from 1 to
        /// [`MAX_SIZE`](Self::MAX_SIZE) is ignored, with a warning.
        #[doc(alias = "fontSize")]
        fn set_font_size, with_font_size(text, pixels: impl Number) {
            if let Some(pixels) = check_size("font size", 1.0, pixels.to_f64()) {
                text.borrow_mut().font_size = Some(pixels);
            }
        }

        /// Sets the room between the text and the edge of its box. One that is not from 0 to
        /// [`MAX_SIZE`](Self::MAX_SIZE) is ignored, with a warning.
        fn set_padding, with_padding(text, pixels: impl Number) {
            if let Some(pixels) = check_size("padding", 0.0, pixels.to_f64()) {
                text.borrow_mut().padding = Some(pixels);
            }
        }

        /// Chooses the font whose letters all have one width.
        #[doc(alias = "fontFamily")]
        fn set_monospace, with_monospace(text, is_monospace: bool) {
            text.borrow_mut().is_monospace = is_monospace;
        }
    }
}

#[track_caller]
fn parse_color(css: &str) -> Option<Color32> {
    let Ok(color) = csscolorparser::parse(css) else {
        warn_ignored(format_args!("{css:?} is not a CSS colour"));
        return None;
    };
    let [red, green, blue, alpha] = color.to_rgba8();
    Some(Color32::from_rgba_unmultiplied(red, green, blue, alpha))
}

#[track_caller]
fn check_size(what: &str, least: f32, pixels: f64) -> Option<f32> {
    let most = Label::MAX_SIZE;
    if !(least..=most).contains(&(pixels as f32)) {
        warn_ignored(format_args!(
            "a {what} of {pixels} is not from {least} to {most}"
        ));
        return None;
    }
    Some(pixels as f32)
}

impl fmt::Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Label").field(&self.text()).finish()
    }
}
