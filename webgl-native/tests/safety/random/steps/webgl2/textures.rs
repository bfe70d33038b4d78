//! Textures of every target and sized format, mutable or not.

use std::{cell::Cell, rc::Rc};

use webgl_native::{WebGlTexture, gl::*};

use super::{
    formats::{Format, Kind},
    framebuffers,
    uploads::Upload,
};
use crate::random::{
    run::{Run, call},
    steps::{
        self,
        textures::{any_part, any_size},
    },
};

pub const TEXTURE_TARGETS: [GLenum; 4] =
    [TEXTURE_2D, TEXTURE_CUBE_MAP, TEXTURE_3D, TEXTURE_2D_ARRAY];

/// What a texture was last defined as, unless that went wrong.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub format: Format,
    pub size: [i64; 3],
    pub levels: i64,
    is_immutable: bool,
}

#[derive(Clone, Default)]
pub struct Texture {
    pub handle: WebGlTexture,
    pub target: GLenum,
    pub shape: Rc<Cell<Shape>>,
}

impl Texture {
    pub fn has_layers(&self) -> bool {
        matches!(self.target, TEXTURE_3D | TEXTURE_2D_ARRAY)
    }

    pub fn faces(&self) -> Vec<GLenum> {
        match self.target {
            TEXTURE_CUBE_MAP => (TEXTURE_CUBE_MAP_POSITIVE_X..).take(6).collect(),
            target => vec![target],
        }
    }

    pub fn size_at(&self, level: i64) -> [i64; 3] {
        let size = self.shape.get().size;
        let shrinks = |axis| axis < 2 || self.target == TEXTURE_3D;
        [0, 1, 2].map(|axis| match shrinks(axis) && level > 0 {
            true => (size[axis] >> level).max(1),
            false => size[axis],
        })
    }

    pub fn any_level(&self, run: &Run) -> i64 {
        run.dice.between(0..=(self.shape.get().levels - 1).max(0))
    }

    pub fn bind(&self, run: &Run) {
        let (gl, dice) = run.parts();
        call!(run, gl.bind_texture(dice.name(self.target), &self.handle));
    }

    fn whole(&self, face: GLenum, level: i64) -> Upload {
        let (format, size) = (self.shape.get().format, self.size_at(level));
        Upload {
            face,
            level,
            origin: None,
            format,
            size,
        }
    }

    /// Defines some levels of the bound texture, or all if it is to be `whole`.
    fn define(&self, run: &Run, format: Format, [width, height]: [i64; 2], whole: bool) {
        let (gl, dice) = run.parts();
        let height = if self.target == TEXTURE_CUBE_MAP {
            width
        } else {
            height
        };
        let depth = if self.has_layers() {
            dice.between(1..=4)
        } else {
            1
        };
        let longest = width
            .max(height)
            .max(if self.target == TEXTURE_3D { depth } else { 1 });
        let most = i64::from(longest.max(1).ilog2()) + 1;
        let is_sized = format.internal != format.format || format.is_compressed();
        let is_immutable = dice.flip() && width * height > 0 && (is_sized || dice.errs());
        let levels = match is_immutable {
            _ if whole => most,
            true => dice.between(1..=most),
            false if self.target != TEXTURE_CUBE_MAP && dice.one_in(3) => most,
            false => 1,
        };
        let size = [width, height, depth];
        self.shape.set(Shape {
            format,
            size,
            levels,
            is_immutable,
        });
        if !is_immutable {
            let images = (0..levels)
                .flat_map(|level| self.faces().into_iter().map(move |face| (face, level)));
            return images.for_each(|(face, level)| self.whole(face, level).run(run));
        }
        let (target, internal) = (dice.name(self.target), dice.name(format.internal));
        let [levels, width, height, depth] = [levels, width, height, depth].map(|it| dice.int(it));
        match self.has_layers() {
            true => call!(
                run,
                gl.tex_storage_3d(target, levels, internal, width, height, depth)
            ),
            false => call!(
                run,
                gl.tex_storage_2d(target, levels, internal, width, height)
            ),
        }
    }
}

pub fn bind_any(run: &Run) -> Texture {
    if run.objects.webgl2.textures.is_empty() {
        create(run);
    }
    let texture = run.objects.webgl2.textures.pick(&run.dice);
    texture.bind(run);
    texture
}

pub fn create_as(run: &Run, target: GLenum, format: Format, size: [i64; 2]) -> Texture {
    create_for_level(run, target, format, size, 0)
}

/// Makes a texture whose `level` has this size, and can be attached.
pub fn create_for_level(
    run: &Run,
    target: GLenum,
    format: Format,
    size: [i64; 2],
    level: i64,
) -> Texture {
    let (gl, dice) = run.parts();
    let handle = call!(run, gl.create_texture());
    let texture = Texture {
        handle,
        target,
        shape: Rc::default(),
    };
    run.objects.webgl2.textures.add(dice, &texture);
    if target == TEXTURE_2D && dice.one_in(8) {
        run.objects
            .textures
            .add(dice, &steps::Texture::of(texture.handle.clone()));
    }
    texture.bind(run);
    texture.define(run, format, size.map(|side| side << level), level > 0);
    if !dice.one_in(6) {
        let has_mipmaps = texture.shape.get().levels > 1 && dice.flip();
        let filter = if has_mipmaps {
            NEAREST_MIPMAP_NEAREST
        } else {
            NEAREST
        };
        call!(run, gl.tex_parameteri(target, TEXTURE_MIN_FILTER, filter));
        call!(run, gl.tex_parameteri(target, TEXTURE_MAG_FILTER, NEAREST));
    }
    texture
}

/// A target that can hold this kind of image.
pub fn any_target(run: &Run, kind: Kind) -> GLenum {
    match run.dice.pick(&[
        TEXTURE_2D,
        TEXTURE_2D,
        TEXTURE_3D,
        TEXTURE_3D,
        TEXTURE_2D_ARRAY,
        TEXTURE_2D_ARRAY,
        TEXTURE_CUBE_MAP,
    ]) {
        TEXTURE_3D if !Kind::COLORS.contains(&kind) && !run.dice.errs() => TEXTURE_2D_ARRAY,
        target => target,
    }
}

pub fn create(run: &Run) {
    let kind = Kind::any(run);
    create_as(
        run,
        any_target(run, kind),
        Format::any(run, kind, false),
        any_size(run),
    );
}

/// Makes a compressed texture, and updates it a few times.
pub fn compress(run: &Run) {
    if let Some(format) = Format::any_compressed(run) {
        let size = [(); 2].map(|()| run.dice.pick(&[4, 8, 16]));
        let texture = create_as(run, any_target(run, Kind::Float), format, size);
        (0..4).for_each(|_| overwrite(run, &texture));
    }
}

pub fn redefine(run: &Run) {
    let (texture, dice) = (bind_any(run), &run.dice);
    let shape = texture.shape.get();
    match dice.below(3) {
        _ if shape.is_immutable && !dice.errs() => {}
        0 => texture.define(
            run,
            Format::any(run, shape.format.kind, false),
            any_size(run),
            false,
        ),
        1 => texture
            .whole(dice.pick(&texture.faces()), dice.between(0..=3))
            .run(run),
        _ => texture.define(run, shape.format, [shape.size[0], shape.size[1]], false),
    }
}

pub fn update(run: &Run) {
    overwrite(run, &bind_any(run));
}

fn overwrite(run: &Run, texture: &Texture) {
    let dice = &run.dice;
    let whole = texture.whole(dice.pick(&texture.faces()), texture.any_level(run));
    let [width, height, depth] = whole.size;
    let ([x, y], [width, height]) = any_part(
        run,
        [width, height],
        if whole.format.is_compressed() { 4 } else { 1 },
    );
    let z = dice.pick(&[0, depth / 2]);
    let size = [width, height, dice.pick(&[1, depth - z])];
    Upload {
        origin: Some([x, y, z]),
        size,
        ..whole
    }
    .run(run);
}

/// Copies into a texture, mostly from a framebuffer of its own format.
pub fn copy(run: &Run) {
    let (gl, dice) = run.parts();
    let mut texture = bind_any(run);
    if !dice.one_in(8) {
        let format = Format::any(run, dice.pick(&Kind::COLORS), true);
        framebuffers::assemble_from(run, READ_FRAMEBUFFER, &[format], any_size(run), 0);
        texture = create_as(run, any_target(run, format.kind), format, any_size(run));
    }
    let (face, level) = (dice.name_of(&texture.faces()), texture.any_level(run));
    let [width, height, depth] = texture.size_at(level);
    let ([left, bottom], part) = any_part(run, [width, height], 1);
    let [level, left, bottom, layer] =
        [level, left, bottom, dice.between(0..=(depth - 1).max(0))].map(|it| dice.int(it));
    let ([x, y], shape) = ([(); 2].map(|()| dice.int_in(-2..=3)), texture.shape.get());
    if !texture.has_layers() && !shape.is_immutable && dice.flip() {
        let (format, [width, height]) = (
            dice.name(shape.format.internal),
            [width, height].map(|it| dice.int(it)),
        );
        return call!(
            run,
            gl.copy_tex_image_2d(face, level, format, x, y, width, height, dice.int(0))
        );
    }
    let [width, height] = part.map(|side| dice.int(side));
    match texture.has_layers() {
        true => call!(
            run,
            gl.copy_tex_sub_image_3d(face, level, left, bottom, layer, x, y, width, height)
        ),
        false => call!(
            run,
            gl.copy_tex_sub_image_2d(face, level, left, bottom, x, y, width, height)
        ),
    }
}

pub fn generate_mipmap(run: &Run) {
    let (gl, dice) = run.parts();
    call!(run, gl.generate_mipmap(dice.name(bind_any(run).target)));
}

pub fn delete(run: &Run) {
    let (gl, dice) = run.parts();
    call!(
        run,
        gl.delete_texture(&run.objects.webgl2.textures.retire(dice).handle)
    );
}
