use crate::support::*;

#[test]
fn each_rule_of_completeness_has_its_status() {
    let gl = Gl::new();
    gl.bind_framebuffer(gl::FRAMEBUFFER, &gl.create_framebuffer());
    assert_eq!(gl.status(), gl::FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT);
    gl.target(gl::LUMINANCE, gl::UNSIGNED_BYTE);
    assert_eq!(gl.status(), gl::FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
    gl.blank(4, gl::RGBA, gl::UNSIGNED_BYTE);
    assert_eq!(gl.status(), gl::FRAMEBUFFER_COMPLETE);
    gl.renderbuffer(gl::DEPTH_ATTACHMENT, gl::DEPTH_STENCIL, 4);
    assert_eq!(gl.status(), gl::FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
    gl.renderbuffer_storage(gl::RENDERBUFFER, gl::DEPTH_COMPONENT16, 2, 2);
    assert_eq!(gl.status(), gl::FRAMEBUFFER_INCOMPLETE_DIMENSIONS);
    gl.renderbuffer_storage(gl::RENDERBUFFER, gl::DEPTH_COMPONENT16, 4, 4);
    assert_eq!(gl.status(), gl::FRAMEBUFFER_COMPLETE);
    gl.renderbuffer(gl::STENCIL_ATTACHMENT, gl::STENCIL_INDEX8, 4);
    assert_eq!(gl.status(), gl::FRAMEBUFFER_UNSUPPORTED);
    gl.clear(gl::COLOR_BUFFER_BIT);
    gl.refused(IncompleteFramebuffer::DepthStencilConflict);
}

#[test]
fn new_attachments_are_cleared_whatever_the_masks_are() {
    let gl = Gl::new();
    gl.quad(SOLID_GREEN);
    gl.target(gl::RGBA, gl::UNSIGNED_BYTE);
    gl.renderbuffer(gl::DEPTH_STENCIL_ATTACHMENT, gl::DEPTH_STENCIL, 4);
    gl.clear_depth(0);
    gl.clear_stencil(9);
    gl.clear(gl::DEPTH_BUFFER_BIT | gl::STENCIL_BUFFER_BIT);
    gl.fill(RED);
    gl.depth_mask(false);
    gl.stencil_mask(0);
    gl.blank(4, gl::RGBA, gl::UNSIGNED_BYTE);
    gl.renderbuffer_storage(gl::RENDERBUFFER, gl::DEPTH_STENCIL, 4, 4);
    assert_eq!(gl.pixel(0, 0), CLEAR);
    gl.enable(gl::DEPTH_TEST);
    gl.enable(gl::STENCIL_TEST);
    gl.stencil_func(gl::EQUAL, 0, 0xFF);
    assert_eq!(gl.drawn(), GREEN);
}

#[test]
fn a_texture_cannot_be_sampled_while_it_is_drawn_to() {
    let gl = Gl::new();
    gl.quad(TEXTURED);
    gl.target(gl::RGBA, gl::UNSIGNED_BYTE);
    gl.fill(BLUE);
    gl.draw_quad();
    gl.refused(InvalidOperation::SamplingFeedback(0));
    gl.tex_parameteri(
        gl::TEXTURE_2D,
        gl::TEXTURE_MIN_FILTER,
        gl::NEAREST_MIPMAP_NEAREST,
    );
    assert_eq!(gl.drawn(), BLACK, "an incomplete texture is not sampled");
    gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, gl::NEAREST);
    gl.fill(BLUE);
    gl.bind_framebuffer(gl::FRAMEBUFFER, None);
    assert_eq!(gl.drawn(), BLUE);
}

#[test]
fn a_missing_colour_attachment_can_be_drawn_to_but_not_read() {
    let gl = Gl::new();
    gl.quad(SOLID_GREEN);
    gl.bind_framebuffer(gl::FRAMEBUFFER, &gl.create_framebuffer());
    gl.renderbuffer(gl::DEPTH_ATTACHMENT, gl::DEPTH_COMPONENT16, 4);
    gl.draw_quad();
    gl.raised(gl::NO_ERROR);
    gl.pixel(0, 0);
    gl.refused(InvalidOperation::NoColorAttachment);
    assert_eq!(
        [gl::RED_BITS, gl::DEPTH_BITS].map(|name| gl.get_parameter(name)),
        [0, 16]
    );
}

#[test]
fn attachments_can_be_asked_about() {
    let gl = Gl::new();
    let ask = |attachment, name| {
        gl.get_framebuffer_attachment_parameter(gl::FRAMEBUFFER, attachment, name)
    };
    assert!(
        ask(
            gl::COLOR_ATTACHMENT0,
            gl::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE
        )
        .is_null()
    );
    gl.raised(gl::INVALID_OPERATION);
    let (_, texture) = gl.target(gl::RGB, gl::UNSIGNED_BYTE);
    assert_eq!(
        ask(
            gl::COLOR_ATTACHMENT0,
            gl::FRAMEBUFFER_ATTACHMENT_OBJECT_NAME
        ),
        texture
    );
    assert_eq!(
        ask(gl::DEPTH_ATTACHMENT, gl::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE),
        gl::NONE
    );
    gl.framebuffer_texture_2d(
        gl::FRAMEBUFFER,
        gl::COLOR_ATTACHMENT0,
        gl::TEXTURE_2D,
        &texture,
        1,
    );
    gl.raised(gl::INVALID_VALUE);
}
