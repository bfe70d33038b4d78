//! Framebuffers with layers, samples and several outputs, the two bindings, and blits.

use webgl_native::gl::*;

use super::{
    formats::{Format, Kind},
    pixels,
    textures::{self, Texture},
};
use crate::random::{
    run::{Run, call},
    shaders::OUTPUT_NAMES,
    steps::{ATTACHMENT_POINTS, textures::any_size},
};

fn any_binding(run: &Run) -> GLenum {
    run.dice
        .name_of(&[FRAMEBUFFER, READ_FRAMEBUFFER, DRAW_FRAMEBUFFER])
}

fn attach_texture(run: &Run, binding: GLenum, point: GLenum, texture: &Texture, level: i64) {
    let (gl, dice) = run.parts();
    let layer = dice.int_in(0..=(texture.size_at(level)[2] - 1).max(0));
    let (point, level, handle) = (dice.name(point), dice.int(level), &texture.handle);
    match texture.has_layers() {
        true => call!(
            run,
            gl.framebuffer_texture_layer(binding, point, handle, level, layer)
        ),
        false => call!(
            run,
            gl.framebuffer_texture_2d(
                binding,
                point,
                dice.name_of(&texture.faces()),
                handle,
                level
            )
        ),
    }
}

/// As [`assemble_once`], with a second try if the first went wrong.
pub fn assemble_from(run: &Run, binding: GLenum, formats: &[Format], size: [i64; 2], samples: i64) {
    assemble_once(run, binding, formats, size, samples);
    if run.gl.check_framebuffer_status(binding) != FRAMEBUFFER_COMPLETE && !run.dice.errs() {
        assemble_once(run, binding, formats, size, samples);
    }
}

/// Binds a new framebuffer that has an image of each format, and draws to them all.
fn assemble_once(run: &Run, binding: GLenum, formats: &[Format], size: [i64; 2], samples: i64) {
    let (gl, dice) = run.parts();
    let (framebuffer, size) = (
        call!(run, gl.create_framebuffer()),
        size.map(|side| side.max(1)),
    );
    run.objects.framebuffers.add(dice, &framebuffer);
    call!(run, gl.bind_framebuffer(dice.name(binding), &framebuffer));
    let mut colors = Vec::new();
    for &format in formats {
        let point = match format.kind {
            Kind::Depth => DEPTH_ATTACHMENT,
            Kind::DepthStencil => dice.pick(&[
                DEPTH_STENCIL_ATTACHMENT,
                DEPTH_STENCIL_ATTACHMENT,
                STENCIL_ATTACHMENT,
            ]),
            _ => COLOR_ATTACHMENT0 + colors.len() as GLenum,
        };
        colors.extend((point < DEPTH_ATTACHMENT).then_some(point));
        let target = textures::any_target(run, format.kind);
        if samples == 0 && (target != TEXTURE_CUBE_MAP || size[0] == size[1]) && !dice.one_in(3) {
            let level = i64::from(size[0].max(size[1]) <= 8 && dice.one_in(4));
            let texture = textures::create_for_level(run, target, format, size, level);
            attach_texture(run, binding, point, &texture, level);
            continue;
        }
        let renderbuffer = &call!(run, gl.create_renderbuffer());
        run.objects.renderbuffers.add(dice, renderbuffer);
        call!(run, gl.bind_renderbuffer(RENDERBUFFER, renderbuffer));
        let [samples, width, height] = [samples, size[0], size[1]].map(|it| dice.int(it));
        let [kind, format] = [RENDERBUFFER, format.internal].map(|it| dice.name(it));
        call!(
            run,
            gl.renderbuffer_storage_multisample(kind, samples, format, width, height)
        );
        call!(
            run,
            gl.framebuffer_renderbuffer(binding, point, RENDERBUFFER, renderbuffer)
        );
    }
    if colors.len() > 1 && binding != READ_FRAMEBUFFER {
        call!(run, gl.draw_buffers(&colors));
    }
}

/// A format for each kind of colour, and perhaps one for depth; and samples if they can have any.
fn formats_for(run: &Run, kinds: &[Kind]) -> (Vec<Format>, i64) {
    let dice = &run.dice;
    let depth = dice
        .flip()
        .then(|| dice.pick(&[Kind::Depth, Kind::DepthStencil]));
    let formats = kinds
        .iter()
        .copied()
        .chain(depth)
        .map(|kind| Format::any(run, kind, true));
    let has_samples = kinds.iter().all(|&kind| kind == Kind::Float) && dice.one_in(3);
    (
        formats.collect(),
        if has_samples { dice.between(1..=4) } else { 0 },
    )
}

pub fn assemble(run: &Run) {
    let dice = &run.dice;
    let kinds: Vec<_> = (0..dice.pick(&[0, 1, 1, 1, 2, 3]))
        .map(|_| dice.pick(&Kind::COLORS))
        .collect();
    let (formats, samples) = formats_for(run, &kinds);
    assemble_from(run, FRAMEBUFFER, &formats, any_size(run), samples);
}

/// Binds a framebuffer that suits the outputs of the program in use.
pub fn supply(run: &Run) {
    let (gl, dice) = run.parts();
    let program = run.objects.program_in_use.borrow().handle.clone();
    let has = |name: &str| run.peek(|_| gl.get_frag_data_location(&program, name)) >= 0;
    let outputs = OUTPUT_NAMES
        .into_iter()
        .zip(Kind::COLORS)
        .filter(|it| has(it.0));
    let mut kinds: Vec<_> = outputs.map(|it| it.1).collect();
    if kinds.is_empty() && dice.flip() {
        kinds.push(Kind::Float);
    }
    if kinds == [Kind::Float] && dice.one_in(3) {
        return call!(run, gl.bind_framebuffer(FRAMEBUFFER, None));
    }
    let (mut formats, samples) = formats_for(run, &kinds);
    if formats.is_empty() {
        formats.push(Format::any(run, Kind::Depth, true));
    }
    assemble_from(run, FRAMEBUFFER, &formats, any_size(run), samples);
}

/// Usually binds another framebuffer if this one has no colours that can be read.
pub fn find_readable(run: &Run) {
    let (gl, dice) = run.parts();
    let format = run.peek(|gl| gl.get_parameter(IMPLEMENTATION_COLOR_READ_FORMAT));
    if format.is_null() || run.peek(|_| run.number(SAMPLES)) > 0 && !dice.one_in(4) {
        call!(run, gl.bind_framebuffer(READ_FRAMEBUFFER, None));
    }
}

pub fn bind(run: &Run) {
    let (gl, dice) = run.parts();
    let framebuffer = (!dice.one_in(3)).then(|| run.objects.framebuffers.pick(dice));
    call!(
        run,
        gl.bind_framebuffer(any_binding(run), framebuffer.as_ref())
    );
}

/// Attaches any texture anywhere.
pub fn attach(run: &Run) {
    let (texture, point) = (
        run.objects.webgl2.textures.pick(&run.dice),
        run.dice.pick(&ATTACHMENT_POINTS),
    );
    attach_texture(
        run,
        any_binding(run),
        point,
        &texture,
        texture.any_level(run),
    );
}

fn is_canvas(run: &Run, name: GLenum) -> bool {
    run.gl.get_parameter(name).is_null()
}

pub fn choose_read_buffer(run: &Run) {
    let (gl, dice) = run.parts();
    let source = match is_canvas(run, READ_FRAMEBUFFER_BINDING) {
        _ if dice.one_in(10) => NONE,
        true => BACK,
        false => COLOR_ATTACHMENT0 + dice.pick(&[0, 0, 1, 2]),
    };
    call!(run, gl.read_buffer(dice.name(source)));
}

pub fn invalidate(run: &Run) {
    let (gl, dice) = run.parts();
    let points = match is_canvas(run, DRAW_FRAMEBUFFER_BINDING) {
        true => &[COLOR, DEPTH, STENCIL][..],
        false => &ATTACHMENT_POINTS,
    };
    let points: Vec<_> = (0..dice.below(3)).map(|_| dice.name_of(points)).collect();
    let [x, y, width, height] = [(); 4].map(|()| dice.int_in(0..=8));
    match dice.flip() {
        true => call!(run, gl.invalidate_framebuffer(any_binding(run), &points)),
        false => call!(
            run,
            gl.invalidate_sub_framebuffer(any_binding(run), &points, x, y, width, height)
        ),
    }
}

/// Blits a few times, mostly between two new framebuffers that suit each other.
pub fn blit(run: &Run) {
    let (gl, dice) = run.parts();
    let (formats, samples) = formats_for(
        run,
        &[dice.pick(&[Kind::Float, Kind::Float, Kind::Int, Kind::Uint])],
    );
    if dice.one_in(8) {
        bind(run);
    } else {
        let (mut others, size) = (formats.clone(), any_size(run));
        if samples == 0 && dice.flip() {
            others[0] = Format::any(run, formats[0].kind, true);
        }
        assemble_from(run, FRAMEBUFFER, &formats, size, samples);
        if dice.flip() {
            super::outputs::clear(run);
        }
        assemble_from(
            run,
            DRAW_FRAMEBUFFER,
            &others,
            if dice.flip() { size } else { any_size(run) },
            0,
        );
    }
    for _ in 0..4 {
        let corners = || [-3..=4, -3..=4, 0..=18, 0..=18].map(|range| dice.int_in(range));
        let from @ [x0, y0, x1, y1] = corners();
        let [u0, v0, u1, v1] = if samples > 0 || dice.one_in(3) {
            from
        } else {
            corners()
        };
        let others = dice.pick(&[
            0,
            0,
            DEPTH_BUFFER_BIT,
            DEPTH_BUFFER_BIT | STENCIL_BUFFER_BIT,
        ]);
        let is_smooth = others == 0 && formats[0].kind == Kind::Float && dice.flip();
        let (mask, filter) = (
            dice.name(COLOR_BUFFER_BIT | others),
            dice.name(NEAREST + GLenum::from(is_smooth)),
        );
        call!(
            run,
            gl.blit_framebuffer(x0, y0, x1, y1, u0, v0, u1, v1, mask, filter)
        );
    }
    let drawn = gl
        .get_parameter(DRAW_FRAMEBUFFER_BINDING)
        .into_framebuffer();
    call!(run, gl.bind_framebuffer(READ_FRAMEBUFFER, &drawn));
    pixels::read(run);
}
