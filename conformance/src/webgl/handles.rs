//! The one JavaScript object for each of the library's handles. The handle goes when it does.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use rquickjs::{Function, Object, Result, Value};
use webgl_native::{
    Parameter, WebGlBuffer, WebGlFramebuffer, WebGlProgram, WebGlQuery, WebGlRenderbuffer,
    WebGlSampler, WebGlShader, WebGlSync, WebGlTexture, WebGlTimerQuery, WebGlTransformFeedback,
    WebGlVertexArrayObject,
};

use super::context::Context;
use super::values::{Interface, prototype};
use crate::engine::buffers::Typed;
use crate::engine::call::{Call, Reply};
use crate::engine::environment::hook;
use crate::engine::{memory, opaque};

/// About what the library and the driver keep for an object with no contents.
const OBJECT_BYTES: u64 = 2 << 10;

macro_rules! handles {
    ($($type:ident $name:literal)*) => {
        #[derive(Clone, PartialEq, Eq, Hash)]
        #[allow(clippy::enum_variant_names, reason = "each is named after its type")]
        enum Handle {
            $($type($type)),*
        }

        impl Exposed {
            pub fn label(&self) -> String {
                match &self.handle {
                    $(Handle::$type(handle) => handle.label()),*
                }
            }

            pub fn set_label(&self, label: String) {
                match &self.handle {
                    $(Handle::$type(handle) => handle.set_label(label)),*
                }
            }
        }

        $(
            impl Interface for $type {
                const NAME: &str = $name;
                fn from_js(value: &Value) -> Option<Self> {
                    match &opaque::unwrap::<Exposed>(value)?.handle {
                        Handle::$type(handle) => Some(handle.clone()),
                        _ => None,
                    }
                }
            }

            impl<'js> Reply<'js> for $type {
                fn into_reply(self, call: &Call<'_, 'js>) -> Result<Value<'js>> {
                    let handle = (!self.is_null()).then_some(Handle::$type(self));
                    call.reply(handle.map(|handle| expose(call, handle, $name)).transpose()?)
                }
            }
        )*
    };
}

handles! {
    WebGlBuffer "WebGLBuffer"
    WebGlFramebuffer "WebGLFramebuffer"
    WebGlProgram "WebGLProgram"
    WebGlQuery "WebGLQuery"
    WebGlRenderbuffer "WebGLRenderbuffer"
    WebGlSampler "WebGLSampler"
    WebGlShader "WebGLShader"
    WebGlSync "WebGLSync"
    WebGlTexture "WebGLTexture"
    WebGlTimerQuery "WebGLTimerQueryEXT"
    WebGlTransformFeedback "WebGLTransformFeedback"
    WebGlVertexArrayObject "WebGLVertexArrayObject"
}

/// Numbers the handles that have an object. `webgl.js` keeps a weak reference under each number.
#[derive(Default)]
struct Numbers {
    by_handle: HashMap<Handle, u32>,
    free: Vec<u32>,
}

thread_local! {
    static NUMBERS: RefCell<Numbers> = RefCell::default();
}

/// A handle inside its JavaScript object.
pub struct Exposed {
    handle: Handle,
    number: u32,
}

impl Exposed {
    fn new(handle: Handle) -> Self {
        NUMBERS.with_borrow_mut(|Numbers { by_handle, free }| {
            let number = free.pop().unwrap_or(by_handle.len() as u32);
            by_handle.insert(handle.clone(), number);
            Self { handle, number }
        })
    }

    /// Whether this is the object that a query of a binding returned.
    pub fn is(&self, bound: &Parameter) -> bool {
        match (&self.handle, bound) {
            (Handle::WebGlBuffer(own), Parameter::Buffer(bound)) => own == bound,
            (Handle::WebGlFramebuffer(own), Parameter::Framebuffer(bound)) => own == bound,
            (Handle::WebGlProgram(own), Parameter::Program(bound)) => own == bound,
            (Handle::WebGlRenderbuffer(own), Parameter::Renderbuffer(bound)) => own == bound,
            (Handle::WebGlTexture(own), Parameter::Texture(bound)) => own == bound,
            (Handle::WebGlQuery(own), Parameter::Query(bound)) => own == bound,
            (Handle::WebGlSampler(own), Parameter::Sampler(bound)) => own == bound,
            (Handle::WebGlTransformFeedback(own), Parameter::TransformFeedback(bound)) => {
                own == bound
            }
            (Handle::WebGlVertexArrayObject(own), Parameter::VertexArray(bound)) => own == bound,
            _ => false,
        }
    }

    /// No other live object has the same.
    pub fn number(&self) -> u32 {
        self.number
    }
}

impl Drop for Exposed {
    fn drop(&mut self) {
        NUMBERS.with_borrow_mut(|numbers| {
            numbers.by_handle.remove(&self.handle);
            numbers.free.push(self.number);
        });
    }
}

fn expose<'js>(call: &Call<'_, 'js>, handle: Handle, interface: &str) -> Result<Object<'js>> {
    if let Some(number) = NUMBERS.with_borrow(|numbers| numbers.by_handle.get(&handle).copied()) {
        return hook::<Function>(call.ctx(), "recallObject")?.call((number,));
    }
    memory::charge(call.ctx(), OBJECT_BYTES);
    let is_webgl2 = || {
        opaque::unwrap::<Context>(&call.params.this()).is_some_and(|gl| gl.as_webgl2().is_some())
    };
    let interface = match handle {
        Handle::WebGlVertexArrayObject(_) if !is_webgl2() => "WebGLVertexArrayObjectOES",
        _ => interface,
    };
    let exposed = Exposed::new(handle);
    let number = exposed.number;
    let object = opaque::wrap(Rc::new(exposed), prototype(call, interface)?)?;
    hook::<Function>(call.ctx(), "rememberObject")?.call::<_, ()>((number, object.clone()))?;
    Ok(object)
}

impl<'js> Reply<'js> for Parameter {
    fn into_reply(self, call: &Call<'_, 'js>) -> Result<Value<'js>> {
        match self {
            Self::Null => call.reply(None::<()>),
            Self::Bool(value) => call.reply(value),
            Self::Int(value) => call.reply(value),
            Self::Float(value) => call.reply(value),
            Self::String(value) => call.reply(value),
            Self::Bools(values) => call.reply(values),
            Self::IntList(values) => call.reply(values),
            Self::Ints(values) => call.reply(Typed(values)),
            Self::Uints(values) => call.reply(Typed(values)),
            Self::Floats(values) => call.reply(Typed(values)),
            Self::Buffer(handle) => call.reply(handle),
            Self::Framebuffer(handle) => call.reply(handle),
            Self::Program(handle) => call.reply(handle),
            Self::Renderbuffer(handle) => call.reply(handle),
            Self::Texture(handle) => call.reply(handle),
            Self::TimerQuery(handle) => call.reply(handle),
            Self::VertexArray(handle) => call.reply(handle),
            Self::Query(handle) => call.reply(handle),
            Self::Sampler(handle) => call.reply(handle),
            Self::TransformFeedback(handle) => call.reply(handle),
            other => Err(call.type_error(&format!("{other:?} has no JavaScript value"))),
        }
    }
}
