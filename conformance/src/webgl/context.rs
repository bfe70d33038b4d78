//! What a `WebGLRenderingContext` object holds, and how its members are declared.

use std::ops::Deref;

use rquickjs::object::Property;
use rquickjs::{Object, Result};
use webgl_native::{GLenum, WebGlRenderingContext};

use crate::event::{Event, Listener};

/// Makes a table of methods from entries such as `jsName => rust_name(ArgumentType);`.
macro_rules! forward {
    ($receiver:ty; $($name:ident => $method:ident($($type:ty),*);)*) => {
        &[$(Native {
            name: stringify!($name),
            length: <[&str]>::len(&[$(stringify!($type)),*]),
            run: |call| call.reply(call.this::<$receiver>()?.$method($(call.next::<$type>()?.lend()),*)),
        }),*]
    };
}
pub(super) use forward;

pub struct Context {
    pub gl: WebGlRenderingContext,
    pub listener: Listener,
}

impl Context {
    pub fn report_driver_faults(&self) {
        for fault in self.gl.take_driver_faults() {
            (self.listener)(Event::Error(format!("the driver raised an error: {fault}")));
        }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        self.report_driver_faults();
    }
}

impl Deref for Context {
    type Target = WebGlRenderingContext;

    fn deref(&self) -> &Self::Target {
        &self.gl
    }
}

pub fn define_constants(object: &Object, constants: &[(&str, GLenum)]) -> Result<()> {
    constants
        .iter()
        .try_for_each(|&(name, value)| object.prop(name, Property::from(value).enumerable()))
}
