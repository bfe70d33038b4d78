//! The program's handle to a control.

use std::fmt;
use std::rc::{Rc, Weak};

use super::bindings::{Cue, Hook};
use super::callback::Outcome;
use super::pane::Pane;
use super::shared::Shared;
use crate::Result;
use crate::controls::{Change, ControlValue, Entry, Kind, Number, Numbers, warn_ignored};

/// A slider, check box, menu, field or button in a window's panel.
///
/// The options of `setupSlider` and dat.gui are methods that chain. One that is not finite, or does
/// not suit the kind of control, is ignored with a warning.
///
/// Clones are the same control, and it stays until it is [removed](Self::remove). The default is in
/// no window.
#[doc(alias("HTMLInputElement", "HTMLSelectElement", "HTMLButtonElement"))]
pub struct Control<S = ()> {
    pub(super) entry: Rc<Entry>,
    /// Weak, so that a callback that holds a control does not keep the window.
    pub(super) shared: Weak<Shared<S>>,
    pub(super) pane: Weak<Pane<S>>,
}

impl<S: 'static> Control<S> {
    /// The least number. A slider's is 0 at first, and a number field has none.
    #[track_caller]
    pub fn min(self, min: impl Number) -> Self {
        let min = min.to_f64();
        self.option("min", min, Ok(()), |numbers| numbers.min = min)
    }

    /// The greatest number. A slider's is 1 at first, and a number field has none.
    #[track_caller]
    pub fn max(self, max: impl Number) -> Self {
        let max = max.to_f64();
        self.option("max", max, Ok(()), |numbers| numbers.max = max)
    }

    /// The distance between a slider's values, or what an arrow key adds to a number field. At
    /// first it is 1 for an integer, and a float has none.
    #[track_caller]
    pub fn step(self, step: impl Number) -> Self {
        let step = step.to_f64();
        let check = (step > 0.0).then_some(()).ok_or("not above 0");
        self.option("step", step, check, |numbers| numbers.step = Some(step))
    }

    /// How many digits are shown after the point, up to 20. At first it is as many as the step has.
    #[doc(alias("uiPrecision", "decimals"))]
    #[track_caller]
    pub fn precision(self, digits: usize) -> Self {
        let check = (digits <= 20).then_some(()).ok_or("over 20");
        let set = |numbers: &mut Numbers| numbers.precision = Some(digits);
        self.option("precision", digits as f64, check, set)
    }

    /// Shows the number multiplied by `factor`, as for radians that are shown as degrees.
    #[doc(alias = "uiMult")]
    #[track_caller]
    pub fn display_scale(self, factor: impl Number) -> Self {
        let scale = factor.to_f64();
        let check = (scale != 0.0).then_some(()).ok_or("no use");
        self.option("display_scale", scale, check, |it| it.scale = scale)
    }

    #[track_caller]
    fn option(
        self,
        name: &str,
        value: f64,
        check: Result<(), &str>,
        set: impl FnOnce(&mut Numbers),
    ) -> Self {
        let outcome = self.entry.edit(|model| match &mut model.kind {
            _ if !value.is_finite() => Err("not finite"),
            Kind::Slider(numbers) | Kind::Number(numbers) => check.map(|()| set(numbers)),
            _ => Err("only for numbers"),
        });
        if let Err(why) = outcome {
            let title = self.entry.model().title();
            warn_ignored(format_args!("{name}({value}) of {title} is {why}"));
        }
        self
    }

    /// Adds a callback for each change that the user makes. A field has its new value by then.
    #[doc(alias("onChange", "onchange", "oninput", "slide"))]
    pub fn on_change<R: Outcome>(self, callback: impl FnMut(&mut S) -> R + 'static) -> Self {
        self.hook(callback, |callback, state, cue| match cue {
            Cue::Changed(_) => callback(state).into_result(),
            Cue::Read => Ok(()),
        });
        self
    }

    /// Keeps the program's `closure`, which the window's census must see as it is, for `call`.
    pub(super) fn hook<F: 'static>(
        &self,
        mut closure: F,
        call: impl Fn(&mut F, &mut S, &Cue<'_>) -> Result + 'static,
    ) {
        if let (Some(shared), Some(pane)) = (self.shared.upgrade(), self.open_pane())
            && let Some(ticket) = shared.page.ticket(&pane, &closure)
        {
            let hook = Hook {
                entry: self.entry.clone(),
                call: Box::new(move |state, cue| call(&mut closure, state, cue)),
            };
            pane.controls.hooks.insert(ticket, hook);
        }
    }

    /// The text beside it, or on it.
    pub fn name(&self) -> String {
        self.entry.model().name.clone()
    }

    /// Changes that text.
    pub fn set_name(&self, name: impl fmt::Display) {
        let name = name.to_string();
        self.entry.edit(|model| model.name = name);
    }

    /// What it shows. A field is read after each frame.
    #[doc(alias("checked", "getValue"))]
    pub fn value(&self) -> ControlValue {
        self.entry.model().public_value()
    }

    /// Changes what a control with no field shows, and calls nothing.
    ///
    /// # Errors
    /// The value is of the wrong kind, or the control shows a field: assign to that instead.
    #[doc(alias("updateValue", "setValue"))]
    pub fn set_value(&self, value: impl Into<ControlValue>) -> Result {
        let value = value.into();
        let model = self.entry.model();
        if model.has_field {
            let title = model.title();
            return Err(format!("{title} shows a field of the state; assign to that").into());
        }
        let value = model.convert(&value)?;
        drop(model);
        self.entry.show(value);
        Ok(())
    }

    /// Gives it a value as the user would, for a test. Before the next frame, its field is set and
    /// its callbacks run. A slider goes to the nearest step, a menu takes an option's name or
    /// index, and a colour field takes a CSS colour too.
    ///
    /// # Errors
    /// The value is of the wrong kind or out of range, or the control is hidden or removed.
    pub fn enter(&self, value: impl Into<ControlValue>) -> Result {
        let value = value.into();
        let value = self.entry.model().accept(&value)?;
        self.queue(value)
    }

    /// Presses a button as the user would. Its callback runs before the next frame.
    ///
    /// # Errors
    /// It is not a button, or is hidden or removed.
    pub fn click(&self) -> Result {
        let model = self.entry.model();
        match model.kind {
            Kind::Button => self.queue(ControlValue::None),
            _ => Err(format!("{} is not a button; use `enter`", model.title()).into()),
        }
    }

    fn queue(&self, value: ControlValue) -> Result {
        let (entry, model) = (self.entry.clone(), self.entry.model());
        match self.open_pane() {
            Some(_) if !model.is_visible => Err(format!("{} is hidden", model.title()).into()),
            Some(pane) => {
                pane.view.layer.queue_change(Change { entry, value });
                Ok(())
            }
            None => Err(format!("{} is in no open window", model.title()).into()),
        }
    }

    /// Shows or hides it.
    pub fn set_visible(&self, is_visible: bool) {
        if self.entry.model().is_visible != is_visible {
            self.entry.edit(|model| model.is_visible = is_visible);
        }
    }

    /// Takes it out of its window for good, and drops its callbacks.
    pub fn remove(&self) {
        if let Some(pane) = self.pane.upgrade() {
            pane.controls.remove(&self.entry);
        }
    }

    fn open_pane(&self) -> Option<Rc<Pane<S>>> {
        let pane = self.pane.upgrade()?;
        (!pane.view.is_closed() && !self.entry.model().is_removed).then_some(pane)
    }
}

impl<S> Clone for Control<S> {
    fn clone(&self) -> Self {
        Self {
            entry: self.entry.clone(),
            shared: self.shared.clone(),
            pane: self.pane.clone(),
        }
    }
}

impl<S> Default for Control<S> {
    fn default() -> Self {
        Self {
            entry: Entry::new(String::new(), Kind::Unset),
            shared: Weak::new(),
            pane: Weak::new(),
        }
    }
}

impl<S> fmt::Debug for Control<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let model = self.entry.model();
        write!(f, "Control({}: {})", model.title(), model.public_value())
    }
}
