//! The window's methods for controls, labels and pictures.

use std::fmt::Display;
use std::rc::Rc;

use webgl_api::TexImageSource;

use super::Window;
use super::bindings::Cue;
use super::callback::Outcome;
use super::control::Control;
use crate::controls::{Codec, Entry, Kind, Label, MenuOption, Number, Picture, Rgb};
use crate::{Image, Result};

/// Controls are listed in a panel at the window's top right. A control's `field` picks out part of
/// the state, which the control then shows and changes. One whose name ends in `_with` holds its
/// own value, and gives each new one to a callback.
///
/// They are drawn over the canvas as it is shown, so GL, `read_pixels` and captures never see them.
/// These methods need the `controls` feature.
///
/// ```
/// use webgl_native::prelude::*;
///
/// #[derive(Default)]
/// struct Page {
///     x: f32,
///     draws: u32,
/// }
///
/// let window = Window::<Page>::headless(400, 300);
/// window.add_slider("x", |page| &mut page.x).max(400).on_change(|page| page.draws += 1);
///
/// let mut page = Page::default();
/// window.control("x")?.enter(150)?;
/// window.step(&mut page, 1)?;
/// assert_eq!((page.x, page.draws), (150.0, 1));
/// # Ok::<(), Error>(())
/// ```
impl<S: 'static> Window<S> {
    /// A slider for a field. It goes from 0 to 1 until it is given a [`min`](Control::min) or a
    /// [`max`](Control::max).
    #[doc(alias("setupUI", "range", "gui"))]
    pub fn add_slider<T: Number>(
        &self,
        name: impl Display,
        field: impl Fn(&mut S) -> &mut T + 'static,
    ) -> Control<S> {
        self.add_field(name, Codec::slider(), field)
    }

    /// A slider that starts at `value`.
    #[doc(alias = "setupSlider")]
    pub fn add_slider_with<T: Number, R: Outcome>(
        &self,
        name: impl Display,
        value: T,
        callback: impl FnMut(&mut S, T) -> R + 'static,
    ) -> Control<S> {
        self.add_callback(name, Codec::slider(), value, callback)
    }

    /// A box to type a number in. The field keeps its value while the text is not a number.
    #[doc(alias = "parseFloat")]
    pub fn add_number<T: Number>(
        &self,
        name: impl Display,
        field: impl Fn(&mut S) -> &mut T + 'static,
    ) -> Control<S> {
        self.add_field(name, Codec::number(), field)
    }

    /// A check box for a field.
    pub fn add_checkbox(
        &self,
        name: impl Display,
        field: impl Fn(&mut S) -> &mut bool + 'static,
    ) -> Control<S> {
        self.add_field(name, Codec::checkbox(), field)
    }

    /// A check box that starts as `is_checked`.
    #[doc(alias = "makeCheckbox")]
    pub fn add_checkbox_with<R: Outcome>(
        &self,
        name: impl Display,
        is_checked: bool,
        callback: impl FnMut(&mut S, bool) -> R + 'static,
    ) -> Control<S> {
        self.add_callback(name, Codec::checkbox(), is_checked, callback)
    }

    /// A menu for a field, which holds [an option's index, name or value](MenuOption). The menu is
    /// blank while the field holds none of those.
    #[doc(alias("select", "option", "radio"))]
    pub fn add_menu<T: Clone + PartialEq + 'static>(
        &self,
        name: impl Display,
        options: impl IntoIterator<Item: MenuOption<T>>,
        field: impl Fn(&mut S) -> &mut T + 'static,
    ) -> Control<S> {
        self.add_field(name, Codec::menu(options), field)
    }

    /// A menu that starts at `value`.
    pub fn add_menu_with<T: Clone + PartialEq + 'static, R: Outcome>(
        &self,
        name: impl Display,
        options: impl IntoIterator<Item: MenuOption<T>>,
        value: T,
        callback: impl FnMut(&mut S, T) -> R + 'static,
    ) -> Control<S> {
        self.add_callback(name, Codec::menu(options), value, callback)
    }

    /// A box to type a line of text in. The field changes with each key.
    pub fn add_text_field(
        &self,
        name: impl Display,
        field: impl Fn(&mut S) -> &mut String + 'static,
    ) -> Control<S> {
        self.add_field(name, Codec::text(), field)
    }

    /// A patch of colour, which opens a picker.
    #[doc(alias = "addColor")]
    pub fn add_color<T: Rgb>(
        &self,
        name: impl Display,
        field: impl Fn(&mut S) -> &mut T + 'static,
    ) -> Control<S> {
        self.add_field(name, Codec::color(), field)
    }

    /// A button.
    pub fn add_button<R: Outcome>(
        &self,
        name: impl Display,
        callback: impl FnMut(&mut S) -> R + 'static,
    ) -> Control<S> {
        self.add_control(name, Kind::Button).on_change(callback)
    }

    /// A line of text in the panel, above the controls that are added next.
    #[doc(alias("addFolder", "legend"))]
    pub fn add_heading(&self, text: impl Display) -> Control<S> {
        self.add_control(text, Kind::Heading)
    }

    /// Text over the canvas.
    #[doc(alias("createTextNode", "appendChild"))]
    pub fn add_label(&self, text: impl Display) -> Label {
        self.shared.note_set_up();
        let label = self.view().layer.add_label();
        label.set_text(text);
        label
    }

    /// Lays an image or another canvas over this one, under the labels. It is looked at each time
    /// the window is shown, so what is later drawn on a canvas appears by itself.
    pub fn add_picture(&self, source: &(impl TexImageSource + Clone + 'static)) -> Picture {
        self.shared.note_set_up();
        self.view().layer.add_picture(source.clone())
    }

    /// The control with this name.
    ///
    /// # Errors
    /// No control has it, or several do.
    pub fn control(&self, name: &str) -> Result<Control<S>> {
        let controls = self.controls();
        let named: Vec<_> = controls.iter().filter(|it| it.name() == name).collect();
        let error = match named[..] {
            [control] => return Ok(control.clone()),
            [] => {
                let names: Vec<_> = controls.iter().map(Control::name).collect();
                format!("no control is named {name:?}; the window has {names:?}")
            }
            _ => format!(
                "{} controls are named {name:?}; pick one from `controls()`, or keep its handle",
                named.len()
            ),
        };
        Err(error.into())
    }

    /// The controls that have not been removed, from the top down.
    pub fn controls(&self) -> Vec<Control<S>> {
        let entries = self.view().layer.entries();
        entries.into_iter().map(|it| self.handle(it)).collect()
    }

    /// The labels that have not been removed, in the order that they were added.
    pub fn labels(&self) -> Vec<Label> {
        self.view().layer.labels()
    }

    /// What the user sees: the canvas over white, under its pictures, labels and controls. It has
    /// the window's size in the screen's pixels.
    ///
    /// # Errors
    /// No context can be made to draw it, or the window or a picture is too large for one.
    pub fn screenshot_with_overlay(&self) -> Result<Image> {
        self.view().with_overlay(self.screenshot())
    }

    fn handle(&self, entry: Rc<Entry>) -> Control<S> {
        Control {
            entry,
            shared: Rc::downgrade(&self.shared),
            pane: Rc::downgrade(&self.pane),
        }
    }

    fn add_control(&self, name: impl Display, kind: Kind) -> Control<S> {
        self.shared.note_set_up();
        self.page().census.see(&self.mark);
        let entry = Entry::new(name.to_string(), kind);
        self.view().layer.add_entry(entry.clone());
        self.handle(entry)
    }

    fn add_field<T: 'static>(
        &self,
        name: impl Display,
        codec: Codec<T>,
        field: impl Fn(&mut S) -> &mut T + 'static,
    ) -> Control<S> {
        let control = self.add_control(name, codec.kind);
        let entry = control.entry.clone();
        entry.edit(|model| model.has_field = true);
        control.hook(field, move |field, state, cue| {
            if let Cue::Changed(value) = cue
                && let Some(value) = (codec.decode)(value)
            {
                *field(state) = value;
            }
            entry.show((codec.encode)(field(state)));
            Ok(())
        });
        control
    }

    fn add_callback<T: 'static, R: Outcome>(
        &self,
        name: impl Display,
        codec: Codec<T>,
        value: T,
        callback: impl FnMut(&mut S, T) -> R + 'static,
    ) -> Control<S> {
        let control = self.add_control(name, codec.kind);
        control.entry.show((codec.encode)(&value));
        control.hook(callback, move |callback, state, cue| {
            if let Cue::Changed(value) = cue
                && let Some(value) = (codec.decode)(value)
            {
                return callback(state, value).into_result();
            }
            Ok(())
        });
        control
    }
}
