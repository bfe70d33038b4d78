//! Contexts on different kinds of driver, on one thread.

use webgl_native::{Backend, create_canvas_with, prelude::*};

use crate::{fill, first_pixel};

#[test]
fn contexts_of_different_backends_share_a_thread() -> Result {
    let gles = create_canvas_with(Backend::Gles, 1, 1).get_context()?;
    let desktop = create_canvas_with(Backend::Gl, 1, 1).get_context()?;
    fill(&gles, [1, 2, 3, 255]);
    fill(&desktop, [4, 5, 6, 255]);
    assert_eq!(first_pixel(&gles), [1, 2, 3, 255]);
    drop(gles);
    assert_eq!(first_pixel(&desktop), [4, 5, 6, 255]);
    Ok(())
}
