//! One control, as its handles and the panel share it.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use super::kind::Kind;
use super::value::ControlValue as Value;

pub(crate) struct Model {
    pub name: String,
    pub kind: Kind,
    pub value: Value,
    /// Whether the value is a copy of a field of the state.
    pub has_field: bool,
    pub is_visible: bool,
    pub is_removed: bool,
}

pub(crate) struct Entry {
    model: RefCell<Model>,
    /// Whether it has changed since the panel last showed it.
    pub(super) is_stale: Cell<bool>,
}

/// A value that the user has given a control, which the program has yet to get.
pub(crate) struct Change {
    pub entry: Rc<Entry>,
    pub value: Value,
}

impl Entry {
    pub fn new(name: String, kind: Kind) -> Rc<Self> {
        Rc::new(Self {
            model: RefCell::new(Model {
                name,
                kind,
                value: Value::None,
                has_field: false,
                is_visible: true,
                is_removed: false,
            }),
            is_stale: Cell::new(true),
        })
    }

    pub fn model(&self) -> Ref<'_, Model> {
        self.model.borrow()
    }

    pub fn edit<R>(&self, edit: impl FnOnce(&mut Model) -> R) -> R {
        self.is_stale.set(true);
        edit(&mut self.model.borrow_mut())
    }

    pub fn show(&self, value: Value) {
        if self.model().value != value {
            self.edit(|model| model.value = value);
        }
    }
}

impl Model {
    /// How messages name it.
    pub fn title(&self) -> String {
        format!("the {} {:?}", self.kind.noun(), self.name)
    }

    /// The value as the program sees it, in which a menu's option has its name.
    pub fn public_value(&self) -> Value {
        match (&self.kind, &self.value) {
            (Kind::Menu(options), Value::Number(index)) => {
                (options.get(*index as usize)).map_or(Value::None, |name| name.as_str().into())
            }
            (_, value) => value.clone(),
        }
    }

    /// What the control would hold if the program gave it `value`.
    pub fn convert(&self, value: &Value) -> Result<Value, String> {
        (self.kind.convert(value)).map_err(|takes| self.refusal(&takes, value))
    }

    /// What the control would hold if the user gave it `value`.
    pub fn accept(&self, value: &Value) -> Result<Value, String> {
        (self.kind.accept(value)).map_err(|takes| self.refusal(&takes, value))
    }

    fn refusal(&self, takes: &str, value: &Value) -> String {
        format!("{} takes {takes}, not {value}", self.title())
    }
}
