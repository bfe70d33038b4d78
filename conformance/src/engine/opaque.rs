//! Rust values inside JavaScript objects.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rquickjs::class::{JsClass, Readable, Trace, Tracer};
use rquickjs::function::Constructor;
use rquickjs::{Class, Ctx, JsLifetime, Object, Result, Value};

/// Tells apart the objects that one object holds.
pub type Slot = [u32; 2];

struct Opaque<'js> {
    value: Rc<dyn Any>,
    /// References that the collector follows and the page cannot see.
    held: RefCell<BTreeMap<Slot, Value<'js>>>,
}

impl<'js> Trace<'js> for Opaque<'js> {
    fn trace<'a>(&self, tracer: Tracer<'a, 'js>) {
        for value in self.held.borrow().values() {
            value.trace(tracer);
        }
    }
}

// SAFETY: `Changed` differs from `Self` only in the lifetime of the JavaScript values.
unsafe impl<'js> JsLifetime<'js> for Opaque<'js> {
    type Changed<'to> = Opaque<'to>;
}

impl<'js> JsClass<'js> for Opaque<'js> {
    const NAME: &'static str = "Opaque";
    type Mutable = Readable;

    fn constructor(_: &Ctx<'js>) -> Result<Option<Constructor<'js>>> {
        Ok(None)
    }
}

fn class<'a, 'js>(value: &'a Value<'js>) -> Option<&'a Class<'js, Opaque<'js>>> {
    value.as_object()?.as_class()
}

pub fn wrap<'js>(value: Rc<dyn Any>, prototype: Object<'js>) -> Result<Object<'js>> {
    let held = RefCell::default();
    Class::instance_proto(Opaque { value, held }, prototype).map(Class::into_inner)
}

pub fn unwrap<T: 'static>(value: &Value) -> Option<Rc<T>> {
    class(value)?.borrow().value.clone().downcast().ok()
}

/// Makes `holder`, if it came from [`wrap`], keep `value` alive in place of what was in `slot`.
pub fn hold<'js>(holder: &Value<'js>, slot: Slot, value: Option<Value<'js>>) {
    let Some(holder) = class(holder) else { return };
    let holder = holder.borrow();
    // Freed after the borrow has ended.
    let _previous = match value.filter(Value::is_object) {
        Some(value) => holder.held.borrow_mut().insert(slot, value),
        None => holder.held.borrow_mut().remove(&slot),
    };
}

pub fn held<'js>(holder: &Value<'js>, slot: Slot) -> Option<Value<'js>> {
    class(holder)?.borrow().held.borrow().get(&slot).cloned()
}
