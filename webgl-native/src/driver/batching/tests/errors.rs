//! Errors that no real driver raises on request, through a `glGetError` of our own.

use std::cell::RefCell;
use std::ffi::{CStr, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use webgl_api::driver::{Driver, Failure, Platform};
use webgl_api::{Canvas, ContextAttributes, ContextError, WebGlRenderingContext, gl};

use crate::driver::BatchingDriver;

thread_local! {
    static ERRORS: RefCell<Box<dyn Iterator<Item = u32>>> = RefCell::new(Box::new([].into_iter()));
}

extern "system" fn get_error() -> u32 {
    ERRORS
        .with_borrow_mut(Iterator::next)
        .unwrap_or(gl::NO_ERROR)
}

struct Faulty;

impl Platform for Faulty {
    fn create_driver(
        &self,
        attributes: &ContextAttributes,
    ) -> Result<Rc<dyn Driver>, ContextError> {
        let context = crate::platform::create_headless(None).unwrap();
        let mut driver = BatchingDriver::new(context, attributes)?;
        let functions = driver.now_in_turn(|turn| {
            let address = |name: &CStr| match name.to_bytes() {
                b"glGetError" => get_error as *const c_void,
                _ => turn.proc_address(name),
            };
            // SAFETY: the context is current, and the stand-in has the right signature.
            unsafe { glow::Context::from_loader_function_cstr(address) }
        });
        Rc::get_mut(&mut driver).unwrap().gl.functions = functions.unwrap();
        Ok(driver)
    }
}

fn context_raising(errors: impl IntoIterator<Item = u32> + 'static) -> WebGlRenderingContext {
    ERRORS.set(Box::new([].into_iter()));
    let gl = Canvas::new(Faulty, 4, 4).get_context().unwrap();
    gl.bind_buffer(gl::ARRAY_BUFFER, &gl.create_buffer());
    ERRORS.set(Box::new(errors.into_iter()));
    gl
}

/// Asks for more than is ever sent on trust.
fn allocate(gl: &WebGlRenderingContext) {
    gl.buffer_data_with_size(gl::ARRAY_BUFFER, 17 << 20, gl::STATIC_DRAW);
}

#[test]
fn an_error_that_never_clears_loses_the_context() {
    for error in [gl::OUT_OF_MEMORY, gl::INVALID_OPERATION, 0x1234] {
        for call in [allocate, WebGlRenderingContext::finish] {
            let gl = context_raising(std::iter::repeat(error));
            call(&gl);
            assert!(gl.is_context_lost());
            assert_eq!(
                [gl.get_error(), gl.get_error()],
                [gl::CONTEXT_LOST_WEBGL, 0]
            );
        }
    }
}

#[test]
fn an_error_that_keeps_coming_back_is_reported_once_for_each_call() {
    let gl = context_raising([gl::OUT_OF_MEMORY, gl::NO_ERROR].into_iter().cycle());
    for call in [allocate, WebGlRenderingContext::finish] {
        call(&gl);
        assert_eq!([gl.get_error(), gl.get_error()], [gl::OUT_OF_MEMORY, 0]);
    }
}

#[test]
fn an_unexpected_error_is_named_and_is_not_lack_of_memory() {
    // The first read of each call is for what came before it.
    let during_allocation = context_raising([gl::NO_ERROR, gl::INVALID_ENUM]);
    allocate(&during_allocation);
    let before_finish = context_raising([gl::INVALID_ENUM]);
    before_finish.finish();
    for gl in [during_allocation, before_finish] {
        assert_eq!([gl.get_error(), gl.get_error()], [gl::INVALID_OPERATION, 0]);
        let message = gl.last_error().unwrap().to_string();
        assert!(
            message.starts_with("the driver raised INVALID_ENUM"),
            "{message}"
        );
        assert_eq!(gl.take_driver_faults(), ["the driver raised INVALID_ENUM"]);
        allocate(&gl);
        assert_eq!(gl.get_error(), gl::NO_ERROR);
    }
}

#[test]
fn a_panic_that_drops_queued_commands_loses_the_context() {
    let context = crate::platform::create_headless(None).unwrap();
    let driver = BatchingDriver::new(context, &ContextAttributes::default()).unwrap();
    driver.later(|_| panic!("a command's own"));
    driver.later(|gl| gl.flush());
    assert!(catch_unwind(AssertUnwindSafe(|| driver.finish())).is_err());
    assert_eq!(driver.take_failure(), Some(Failure::ContextLost));
}

const TEXEL: [u32; 3] = [gl::TEXTURE_2D, gl::RGBA, gl::UNSIGNED_BYTE];

fn define_texel(gl: &WebGlRenderingContext, texel: Option<&[u8; 4]>) {
    let [target, format, ty] = TEXEL;
    gl.bind_texture(target, &gl.create_texture());
    match texel {
        Some(texel) => gl.tex_image_2d(target, 0, format, 1, 1, 0, format, ty, texel),
        None => gl.tex_image_2d(target, 0, format, 1, 1, 0, format, ty, None),
    }
}

fn write_texel(gl: &WebGlRenderingContext) {
    let [target, format, ty] = TEXEL;
    gl.tex_sub_image_2d(target, 0, 0, 0, 1, 1, format, ty, &[1_u8; 4]);
}

fn read_pixel(gl: &WebGlRenderingContext) -> [u8; 4] {
    let mut pixel = [7_u8; 4];
    gl.read_pixels(0, 0, 1, 1, gl::RGBA, gl::UNSIGNED_BYTE, &mut pixel);
    pixel
}

#[test]
fn nothing_is_read_once_a_definition_on_trust_has_failed() {
    let gl = context_raising([]);
    define_texel(&gl, Some(&[1; 4]));
    ERRORS.set(Box::new([gl::OUT_OF_MEMORY].into_iter()));
    assert_eq!(
        (read_pixel(&gl), gl.get_error()),
        ([7; 4], gl::CONTEXT_LOST_WEBGL)
    );
}

#[test]
fn a_first_write_that_fails_is_reported_at_once_and_a_later_one_in_the_end() {
    let gl = context_raising([]);
    define_texel(&gl, None);
    ERRORS.set(Box::new([gl::NO_ERROR, gl::OUT_OF_MEMORY].into_iter()));
    write_texel(&gl);
    assert_eq!(gl.get_error(), gl::OUT_OF_MEMORY);

    write_texel(&gl);
    ERRORS.set(Box::new([gl::OUT_OF_MEMORY].into_iter()));
    write_texel(&gl);
    assert_eq!(gl.get_error(), gl::NO_ERROR);
    gl.finish();
    assert_eq!([gl.get_error(), gl.get_error()], [gl::OUT_OF_MEMORY, 0]);
}
