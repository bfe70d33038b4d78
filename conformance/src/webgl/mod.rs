//! The WebGL binding. It converts as WebIDL says and calls the library's public API; every rule of
//! WebGL itself is the library's.

mod attributes;
mod context;
mod extensions;
mod handles;
mod methods;
mod references;
mod storage;
mod transfers;
mod values;
mod webgl2;

use std::rc::Rc;

use rquickjs::{Ctx, Function, Object, Result};
use webgl_native::{Canvas, ContextAttributes, create_canvas, gl};

use crate::engine::call::{self, Argument, Call, Native, natives};
use crate::engine::environment::environment;
use crate::engine::{memory, opaque};
use crate::natives::pictures::Picture;
use context::{Context, define_constants};

pub const NATIVES: &[Native] = natives! { call;
    defineSharedMembers(constructor: Object, prototype: Object) => {
        define_constants(&constructor, gl::CONSTANTS)?;
        define_constants(&prototype, gl::CONSTANTS)?;
        for table in [
            methods::METHODS, methods::NULLABLE_STRINGS, references::METHODS, storage::METHODS,
            transfers::METHODS, extensions::METHODS,
        ] {
            call::define(&prototype, table)?;
        }
    };
    defineWebGl2Members(constructor: Object, prototype: Object) => webgl2::define(&constructor, &prototype)?;
    defineAttributes() => attributes::define(call)?;
    createCanvas(width: u32, height: u32) => Picture::Canvas(create_canvas(width, height));
    resizeCanvas(canvas: Canvas, width: u32, height: u32) => {
        canvas.set_size(width, height);
        charge_drawing_buffer(call.ctx(), &canvas)
    };
    createContext(canvas: Canvas, is_webgl2: bool, attributes: ContextAttributes, on_error: Function) => {
        let (gl, interface) = match is_webgl2 {
            true => (canvas.get_context2_with(attributes).map(|gl| (*gl).clone()), "WebGL2RenderingContext"),
            false => (canvas.get_context_with(attributes), "WebGLRenderingContext"),
        };
        match gl {
            Ok(gl) => {
                memory::charge(call.ctx(), storage::CONTEXT_BYTES);
                charge_drawing_buffer(call.ctx(), &canvas);
                let context = Context { gl, listener: environment(call.ctx()).listener.clone() };
                Some(opaque::wrap(Rc::new(context), values::prototype(call, interface)?)?)
            }
            Err(error) => on_error.call::<_, ()>((error.to_string(),)).map(|()| None)?,
        }
    };
    setLoading(canvas: Canvas, loading: bool) => canvas.set_loading(loading);
    composite(canvas: Canvas) => canvas.composite();
    endFrame(frame: u64) => webgl_native::recording::end_frame(frame);
    finishDrawing(context: Rc<Context>) => context.gl.finish();
    hasContextEvents(canvas: Canvas) => canvas.has_events();
    dispatchContextEvents(canvas: Canvas, dispatch: Function) => dispatch_events(&canvas, &dispatch)?;
    reportDriverFaults(context: Rc<Context>) => context.report_driver_faults();
};

impl<'js> Argument<'js> for Canvas {
    fn convert(value: rquickjs::Value<'js>, call: &Call<'_, 'js>) -> Result<Self> {
        match &*Rc::<Picture>::convert(value, call)? {
            Picture::Canvas(canvas) => Ok(canvas.clone()),
            _ => Err(call.wrong_type("a WebGL canvas")),
        }
    }
}

fn charge_drawing_buffer(ctx: &Ctx, canvas: &Canvas) {
    let bytes_each = storage::DRAWING_BUFFER_PIXEL_BYTES;
    memory::charge_pixels(ctx, canvas.width(), canvas.height(), bytes_each);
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
