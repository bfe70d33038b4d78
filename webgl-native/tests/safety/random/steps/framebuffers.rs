//! Framebuffers and renderbuffers: putting them together, clearing them and reading them.

use webgl_native::{
    ArrayBufferViewMut, GLenum, WebGlRenderbuffer,
    extensions::{ExtensionId, WebglDrawBuffers},
    gl,
};

use super::{
    formats,
    textures::{self, Texture},
};
use crate::random::run::{Run, call};

pub const ATTACHMENT_POINTS: [GLenum; 5] = [
    gl::COLOR_ATTACHMENT0,
    gl::COLOR_ATTACHMENT1_WEBGL,
    gl::DEPTH_ATTACHMENT,
    gl::STENCIL_ATTACHMENT,
    gl::DEPTH_STENCIL_ATTACHMENT,
];

fn give_storage(run: &Run, renderbuffer: &WebGlRenderbuffer, point: GLenum, size: [i64; 2]) {
    let (gl, dice) = (&run.gl, &run.dice);
    let format = dice.name(match point {
        gl::DEPTH_ATTACHMENT => gl::DEPTH_COMPONENT16,
        gl::STENCIL_ATTACHMENT => gl::STENCIL_INDEX8,
        gl::DEPTH_STENCIL_ATTACHMENT => gl::DEPTH_STENCIL,
        _ => run.pick_usable(&formats::COLOR_RENDERBUFFERS),
    });
    let [width, height] = size.map(|side| dice.int(side));
    call!(
        run,
        gl.bind_renderbuffer(dice.name(gl::RENDERBUFFER), renderbuffer)
    );
    call!(
        run,
        gl.renderbuffer_storage(dice.name(gl::RENDERBUFFER), format, width, height)
    );
}

fn attach_renderbuffer(run: &Run, point: GLenum, renderbuffer: &WebGlRenderbuffer) {
    let gl = &run.gl;
    let [target, point, kind] =
        [gl::FRAMEBUFFER, point, gl::RENDERBUFFER].map(|name| run.dice.name(name));
    call!(
        run,
        gl.framebuffer_renderbuffer(target, point, kind, renderbuffer)
    );
}

fn attach_texture(run: &Run, point: GLenum, texture: &Texture, level: i64) {
    let (gl, dice) = (&run.gl, &run.dice);
    let (target, point, face) = (
        dice.name(gl::FRAMEBUFFER),
        dice.name(point),
        texture.any_face(run),
    );
    call!(
        run,
        gl.framebuffer_texture_2d(target, point, face, &texture.handle, dice.int(level))
    );
}

fn attach_new_image(run: &Run, point: GLenum, size: [i64; 2]) {
    let (gl, dice) = (&run.gl, &run.dice);
    let has_depth_textures = run.may_use(ExtensionId::WebglDepthTexture);
    let format = match point {
        gl::DEPTH_ATTACHMENT => has_depth_textures.then(|| dice.pick(&formats::DEPTH[..2])),
        gl::DEPTH_STENCIL_ATTACHMENT => has_depth_textures.then_some(formats::DEPTH[2]),
        gl::STENCIL_ATTACHMENT => None,
        _ => Some(run.pick_usable(&formats::RENDERABLE)),
    };
    let Some(format) = format.filter(|_| !dice.one_in(3)) else {
        let renderbuffer = call!(run, gl.create_renderbuffer());
        run.objects.renderbuffers.add(dice, &renderbuffer);
        give_storage(run, &renderbuffer, point, size);
        return attach_renderbuffer(run, point, &renderbuffer);
    };
    let is_color = point < gl::DEPTH_ATTACHMENT;
    let is_cube = is_color && size[0] == size[1] && dice.flip();
    if is_color && dice.one_in(6) && run.may_use(ExtensionId::OesFboRenderMipmap) {
        let texture = textures::create_as(run, format, size.map(|side| side * 2), is_cube);
        call!(run, gl.generate_mipmap(texture.target()));
        attach_texture(run, point, &texture, 1);
    } else {
        attach_texture(
            run,
            point,
            &textures::create_as(run, format, size, is_cube),
            0,
        );
    }
}

/// Makes a framebuffer that is meant to be complete.
pub fn assemble(run: &Run) {
    let (gl, dice) = (&run.gl, &run.dice);
    let framebuffer = call!(run, gl.create_framebuffer());
    run.objects.framebuffers.add(dice, &framebuffer);
    call!(run, gl.bind_framebuffer(gl::FRAMEBUFFER, &framebuffer));
    let size = textures::any_size(run).map(|side| side.max(1));
    if !dice.one_in(10) {
        attach_new_image(run, gl::COLOR_ATTACHMENT0, size);
    }
    if dice.one_in(4) && run.may_use(ExtensionId::WebglDrawBuffers) {
        attach_new_image(run, gl::COLOR_ATTACHMENT1_WEBGL, size);
        choose_draw_buffers(run);
    }
    if dice.flip() {
        attach_new_image(run, dice.pick(&ATTACHMENT_POINTS[2..]), size);
    }
}

pub fn bind(run: &Run) {
    let (gl, dice) = (&run.gl, &run.dice);
    let framebuffer = (!dice.one_in(3)).then(|| run.objects.framebuffers.pick(dice));
    call!(
        run,
        gl.bind_framebuffer(dice.name(gl::FRAMEBUFFER), framebuffer.as_ref())
    );
}

/// Usually binds another framebuffer if this one is incomplete.
pub fn find_complete(run: &Run) {
    let gl = &run.gl;
    for _ in 0..4 {
        let status = call!(
            run,
            gl.check_framebuffer_status(run.dice.name(gl::FRAMEBUFFER))
        );
        if status == gl::FRAMEBUFFER_COMPLETE || run.dice.errs() {
            return;
        }
        bind(run);
    }
}

/// Attaches anything anywhere, or detaches it.
pub fn attach(run: &Run) {
    let (dice, objects) = (&run.dice, &run.objects);
    let point = dice.pick(&ATTACHMENT_POINTS);
    match dice.below(4) {
        0 => attach_renderbuffer(run, point, &objects.renderbuffers.pick(dice)),
        1 => attach_renderbuffer(run, point, &WebGlRenderbuffer::default()),
        2 => attach_texture(
            run,
            point,
            &objects.textures.pick(dice),
            dice.pick(&[0, 0, 1]),
        ),
        _ => attach_texture(run, gl::COLOR_ATTACHMENT0, &objects.textures.pick(dice), 0),
    }
}

pub fn redefine_renderbuffer(run: &Run) {
    let renderbuffer = run.objects.renderbuffers.pick(&run.dice);
    let point = run.dice.pick(&ATTACHMENT_POINTS);
    give_storage(run, &renderbuffer, point, textures::any_size(run));
}

pub fn choose_draw_buffers(run: &Run) {
    let dice = &run.dice;
    let (first, count) = match run.gl.get_parameter(gl::FRAMEBUFFER_BINDING).is_null() {
        true => (gl::BACK, 1),
        false => (gl::COLOR_ATTACHMENT0, dice.pick(&[1, 2, 2, 8])),
    };
    let buffers = (first..).take(dice.length(count));
    let buffers: Vec<_> = buffers
        .map(|on| dice.name_of(&[on, on, on, gl::NONE]))
        .collect();
    if let Some(gl) = &run.gl2 {
        call!(run, gl.draw_buffers(&buffers));
    } else if let Some(extension) = run.extension::<WebglDrawBuffers>() {
        call!(run, extension.draw_buffers_webgl(&buffers));
    }
}

pub fn clear(run: &Run) {
    let (gl, dice) = (&run.gl, &run.dice);
    match dice.below(4) {
        0 => call!(run, gl.clear_depth(dice.float())),
        1 => call!(run, gl.clear_stencil(dice.int_in(0..=3))),
        _ => call!(
            run,
            gl.clear_color(dice.float(), dice.float(), dice.float(), dice.float())
        ),
    }
    let planes = [
        gl::COLOR_BUFFER_BIT,
        gl::DEPTH_BUFFER_BIT,
        gl::STENCIL_BUFFER_BIT,
    ];
    let mask = planes.into_iter().filter(|_| !dice.one_in(3)).sum();
    call!(run, gl.clear(dice.name(mask)));
}

pub fn read(run: &Run) {
    let (gl, dice) = (&run.gl, &run.dice);
    if run.gl2.is_some() {
        return super::webgl2::read(run);
    }
    if dice.flip() {
        find_complete(run);
    }
    let ty = match dice.one_in(4) {
        true => call!(run, gl.get_parameter(gl::IMPLEMENTATION_COLOR_READ_TYPE)).as_u32(),
        false => None,
    };
    let format = (gl::RGBA, ty.unwrap_or(gl::UNSIGNED_BYTE));
    let [x, y] = [(); 2].map(|()| dice.int(dice.pick(&[0, 0, 0, -2, 1, 3])));
    let [width, height] = textures::any_size(run).map(|side| dice.int(side));
    let alignment = formats::alignment(run, gl::PACK_ALIGNMENT);
    let mut bytes = dice.bytes(formats::length(format, [width, height], alignment));
    let element_type = dice.element_type(formats::element_type(format));
    let pixels = dice.nullable(ArrayBufferViewMut::new(element_type, &mut bytes));
    call!(
        run,
        gl.read_pixels(
            x,
            y,
            width,
            height,
            dice.name(format.0),
            dice.name(format.1),
            pixels
        )
    );
    run.note_pixels(&bytes);
}
