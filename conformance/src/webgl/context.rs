//! What a context object of either version holds, and how its members are declared.

use std::ops::Deref;

use rquickjs::object::Property;
use rquickjs::{Object, Result};
use webgl_native::{GLenum, WebGl2RenderingContext, WebGlRenderingContext};

use crate::engine::call::Call;
use crate::event::{Event, Listener};

/// Makes a table of methods from entries such as `jsName => rust_name(ArgumentType);`.
/// `$receiver` gets from a call the value whose methods they are.
macro_rules! forward {
    ($receiver:expr; $($name:ident => $method:ident($($type:ty),*);)*) => {
        &[$(Native {
            name: stringify!($name),
            length: <[&str]>::len(&[$(stringify!($type)),*]),
            run: |call| call.reply($receiver(call)?.$method($(call.next::<$type>()?.lend()),*)),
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

/// The context that one of WebGL 2's methods was called on.
pub fn webgl2(call: &Call) -> Result<WebGl2RenderingContext> {
    let gl = call.this::<Context>()?.as_webgl2();
    gl.ok_or_else(|| call.type_error("illegal invocation"))
}

pub fn define_constants(object: &Object, constants: &[(&str, GLenum)]) -> Result<()> {
    constants.iter().try_for_each(|&(name, value)| {
        object.prop(name, Property::from(i64::from(value)).enumerable())
    })
}
