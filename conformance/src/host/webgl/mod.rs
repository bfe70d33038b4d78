//! The WebGL binding. It converts as WebIDL says and calls the library's public API; every rule of
//! WebGL itself is the library's.

mod attributes;
mod extensions;
mod methods;
mod transfers;
mod values;

use std::ops::Deref;
use std::rc::Rc;

use rquickjs::object::Property;
use rquickjs::{Function, Object, Result};
use webgl_native::{Canvas, ContextAttributes, GLenum, WebGlRenderingContext, create_canvas, gl};

use super::call::{self, Argument, Call, Native, natives};
use super::pictures::Picture;
use super::{Event, environment};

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
use forward;

pub const NATIVES: &[Native] = natives! { call;
    defineContextMembers(constructor: Object, prototype: Object) => {
        define_constants(&constructor, gl::CONSTANTS)?;
        define_constants(&prototype, gl::CONSTANTS)?;
        for table in [methods::METHODS, methods::NULLABLE_STRINGS, transfers::METHODS, extensions::METHODS] {
            call::define(&prototype, table)?;
        }
        attributes::define(call)?
    };
    createCanvas(width: u32, height: u32) => Picture::Canvas(create_canvas(width, height));
    resizeCanvas(canvas: Canvas, width: u32, height: u32) => canvas.set_size(width, height);
    createContext(canvas: Canvas, attributes: ContextAttributes, on_error: Function) =>
        match canvas.get_context_with(attributes) {
            Ok(gl) => {
                let context = Context { gl, report: environment(call.ctx()).report };
                Some(call::wrap(Rc::new(context), values::prototype(call, "WebGLRenderingContext")?)?)
            }
            Err(error) => on_error.call::<_, ()>((error.to_string(),)).map(|()| None)?,
        };
    setLoading(canvas: Canvas, loading: bool) => canvas.set_loading(loading);
    composite(canvas: Canvas) => canvas.composite();
    hasContextEvents(canvas: Canvas) => canvas.has_events();
    dispatchContextEvents(canvas: Canvas, dispatch: Function) => dispatch_events(&canvas, &dispatch)?;
    reportDriverFaults(context: Rc<Context>) => context.report_driver_faults();
};

/// What a `WebGLRenderingContext` object holds.
struct Context {
    gl: WebGlRenderingContext,
    report: fn(Event),
}

impl Context {
    fn report_driver_faults(&self) {
        for fault in self.gl.take_driver_faults() {
            (self.report)(Event::Error(format!("the driver raised an error: {fault}")));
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

impl<'js> Argument<'js> for Canvas {
    fn convert(value: rquickjs::Value<'js>, call: &Call<'_, 'js>) -> Result<Self> {
        match &*Rc::<Picture>::convert(value, call)? {
            Picture::Canvas(canvas) => Ok(canvas.clone()),
            _ => Err(call.wrong_type("a WebGL canvas")),
        }
    }
}

fn define_constants(object: &Object, constants: &[(&str, GLenum)]) -> Result<()> {
    constants
        .iter()
        .try_for_each(|&(name, value)| object.prop(name, Property::from(value).enumerable()))
}

/// `dispatch` takes an event's type, and returns false if the page prevented its default.
fn dispatch_events(canvas: &Canvas, dispatch: &Function) -> Result<()> {
    let mut result = Ok(());
    canvas.dispatch_events(|event| {
        let kind = match event.is_lost() {
            true => "webglcontextlost",
            false => "webglcontextrestored",
        };
        match dispatch.call((kind,)) {
            Ok(true) => {}
            Ok(false) => event.prevent_default(),
            Err(error) => result = Err(error),
        }
    });
    result
}

/// The kind of driver that pages will run on, as `expected-failures.txt` names it.
pub fn driver_kind() -> anyhow::Result<&'static str> {
    let gl = create_canvas(1, 1).get_context()?;
    let version = gl.get_parameter(gl::VERSION).to_string();
    Ok(match version.split_once("OpenGL ES ") {
        Some((_, number)) if number.starts_with('2') => "gles2",
        Some(_) => "gles3",
        None => "gl",
    })
}
