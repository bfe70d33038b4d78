use crate::support::*;

const BOTH: [GLenum; 2] = [gl::COLOR_ATTACHMENT0, gl::COLOR_ATTACHMENT1];

#[test]
fn reads_and_draws_have_bindings_of_their_own() {
    with_webgl2(|t, gl| {
        t.quad(SOLID_GREEN);
        let framebuffer = t.color_buffers(&[gl::RGBA8]);
        t.fill(RED);
        gl.bind_framebuffer(gl::DRAW_FRAMEBUFFER, None);
        assert_eq!([t.drawn(), t.drawn()], [RED; 2]);
        gl.delete_framebuffer(&framebuffer);
        assert_eq!(t.pixel(0, 0), GREEN);
    });
}

#[test]
fn each_target_takes_its_own_kind_of_number() {
    with_webgl2(|t, gl| {
        t.quad300(
            "layout(location = 0) out vec4 color; layout(location = 1) out uvec4 id;
            void main() { color = vec4(0, 1, 0, 1); id = uvec4(4000000001u); }",
        );
        t.color_buffers(&[gl::RGBA8, gl::R32UI]);
        gl.draw_buffers(&BOTH);
        assert_eq!(t.drawn(), GREEN);
        gl.read_buffer(BOTH[1]);
        let mut id = [0_u32; 4];
        gl.read_pixels(0, 0, 1, 1, gl::RGBA_INTEGER, gl::UNSIGNED_INT, &mut id);
        assert_eq!(id, [4_000_000_001, 0, 0, 1]);
        gl.clear(gl::COLOR_BUFFER_BIT);
        t.explained(
            gl::INVALID_OPERATION,
            &["draw buffer 1 holds unsigned", "clear_bufferuiv"],
        );

        t.renderbuffer(BOTH[1], gl::RGBA8, 4);
        t.draw_quad();
        t.explained(
            gl::INVALID_OPERATION,
            &["writes unsigned integers to draw buffer 1"],
        );
    });
}

#[test]
fn each_target_can_have_its_own_mask() {
    with_webgl2(|t, gl| {
        let indexed = gl.get_extension::<OesDrawBuffersIndexed>().unwrap();
        t.color_buffers(&[gl::RGBA8; 2]);
        gl.draw_buffers(&BOTH);
        let filled = || {
            t.fill(WHITE);
            BOTH.map(|point| {
                gl.read_buffer(point);
                t.pixel(0, 0)
            })
        };
        indexed.color_maski_oes(0, true, false, false, true);
        indexed.color_maski_oes(1, false, true, false, true);
        assert_eq!(filled(), [RED, GREEN]);
        gl.color_mask(true, true, true, true);
        assert_eq!(filled(), [WHITE; 2]);
    });
}

#[test]
fn samples_are_resolved_by_a_blit() {
    with_webgl2(|t, gl| {
        let counts = gl.get_internalformat_parameter(gl::RENDERBUFFER, gl::RGBA8, gl::SAMPLES);
        let of_unsized = gl.get_internalformat_parameter(gl::RENDERBUFFER, gl::RGBA, gl::SAMPLES);
        assert_eq!(of_unsized, counts);
        t.color_buffers(&[gl::RGBA8]);
        gl.renderbuffer_storage_multisample(gl::RENDERBUFFER, 1, gl::RGBA8, 4, 4);
        let Some(&fewest) = counts.as_ints().unwrap().last() else {
            return t.raised(gl::INVALID_OPERATION);
        };
        assert_eq!(gl.get_parameter(gl::SAMPLES), fewest);
        t.fill(GREEN);
        t.pixel(0, 0);
        t.refused(InvalidOperation::MultisampledRead);
        gl.bind_framebuffer(gl::DRAW_FRAMEBUFFER, None);
        gl.blit_framebuffer(0, 0, 4, 4, 0, 0, 2, 2, gl::COLOR_BUFFER_BIT, gl::NEAREST);
        t.refused(InvalidOperation::BlitRectangles);
        gl.blit_framebuffer(0, 0, 4, 4, 0, 0, 4, 4, gl::COLOR_BUFFER_BIT, gl::NEAREST);
        gl.bind_framebuffer(gl::FRAMEBUFFER, None);
        assert_eq!(t.pixel(3, 3), GREEN);
    });
}

#[test]
fn a_blit_leaves_pixels_whose_centres_come_from_outside_the_source() {
    with_webgl2(|t, gl| {
        t.color_buffers(&[gl::RGBA8]);
        t.fill(GREEN);
        gl.bind_framebuffer(gl::DRAW_FRAMEBUFFER, None);
        t.fill(RED);
        // The source begins 1.6 pixels into the destination.
        gl.blit_framebuffer(-2, 0, 3, 4, 0, 0, 4, 4, gl::COLOR_BUFFER_BIT, gl::NEAREST);
        gl.bind_framebuffer(gl::FRAMEBUFFER, None);
        assert_eq!(
            [0, 1, 2, 3].map(|x| t.pixel(x, 0)),
            [RED, RED, GREEN, GREEN]
        );
    });
}

#[test]
fn depth_stencil_is_two_attachment_points_that_need_one_image() {
    with_webgl2(|t, _| {
        t.color_buffers(&[gl::RGBA8]);
        t.renderbuffer(gl::DEPTH_STENCIL_ATTACHMENT, gl::DEPTH24_STENCIL8, 4);
        assert_eq!(t.status(), gl::FRAMEBUFFER_COMPLETE);
        t.renderbuffer(gl::DEPTH_ATTACHMENT, gl::DEPTH_COMPONENT24, 4);
        t.fill(RED);
        t.refused(IncompleteFramebuffer::SeparateDepthStencil);
        t.framebuffer_renderbuffer(
            gl::FRAMEBUFFER,
            gl::STENCIL_ATTACHMENT,
            gl::RENDERBUFFER,
            None,
        );
        assert_eq!(
            [gl::DEPTH_BITS, gl::STENCIL_BITS].map(|it| t.get_parameter(it)),
            [24, 0]
        );
    });
}
