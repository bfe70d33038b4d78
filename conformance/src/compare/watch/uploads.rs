//! The calls that define images and write to them.

use std::rc::Rc;

use webgl_native::prelude::*;

use super::destinations::{Destination, destination};
use super::watcher::{ImageName, Watcher, any, faces_of, whole};
use crate::compare::history::Key;
use crate::compare::seen::{Data, Format, Image, Region, Source, Texels, UNPACK_SETTINGS, Write};
use crate::recording::Call;

/// The sizes of the mipmaps of an image, from its own down to one texel.
pub(super) fn mipmap_sizes(target: GLenum, size: [usize; 3]) -> impl Iterator<Item = [usize; 3]> {
    std::iter::successors(Some(size), move |&size| {
        let [width, height, depth] = size.map(|it| (it / 2).max(1));
        let next = [
            width,
            height,
            if target == gl::TEXTURE_3D {
                depth
            } else {
                size[2]
            },
        ];
        (next != size).then_some(next)
    })
}

impl Watcher {
    pub(super) fn image_key(&self, call: &Call) -> Option<Key> {
        let (face, level) = match *call {
            any!(TexStorage2d | TexStorage3d { target }) => (*faces_of(target).start(), 0),
            _ => destination(call).map(|it| (it.target, it.level))?,
        };
        Some(Key::Image {
            texture: self.bound_texture(face),
            face,
            level,
        })
    }

    pub(super) fn note_image_write(&mut self, call: &Call) {
        match *call {
            Call::TexStorage2d {
                target,
                levels,
                internalformat,
                width,
                height,
            } => {
                self.allocate(target, levels, internalformat, [width, height, 1]);
            }
            Call::TexStorage3d {
                target,
                levels,
                internalformat,
                width,
                height,
                depth,
            } => {
                self.allocate(target, levels, internalformat, [width, height, depth]);
            }
            any!(
                RenderbufferStorage
                    | RenderbufferStorageMultisample {
                        internalformat,
                        width,
                        height
                    }
            ) => {
                let (size, format) = (
                    [width as usize, height as usize, 1],
                    Format::new(internalformat, 0),
                );
                let mut image = Image::blank(size, format, self.call);
                if let Call::RenderbufferStorageMultisample { samples, .. } = *call {
                    image.samples = samples;
                }
                let bound = self
                    .gl
                    .get_parameter(gl::RENDERBUFFER_BINDING)
                    .into_renderbuffer();
                self.define(ImageName::of_renderbuffer(bound), image);
            }
            Call::GenerateMipmap { target } => self.generate_mipmaps(target),
            _ => {
                if let Some(to) = destination(call) {
                    self.upload(call, &to);
                }
            }
        }
    }

    fn define(&mut self, name: ImageName, image: Image) {
        self.images.remove(&ImageName {
            is_stencil: true,
            ..name.clone()
        });
        self.images.insert(name, image.into());
    }

    pub(super) fn image(&self, name: &ImageName) -> Option<Rc<Image>> {
        self.images.get(name).cloned().or_else(|| {
            let with_depth = self.images.get(&ImageName {
                is_stencil: false,
                ..name.clone()
            })?;
            Some(Rc::new(Image {
                writes: Vec::new(),
                ..Image::clone(with_depth)
            }))
        })
    }

    pub(super) fn write_image(&mut self, name: &ImageName, region: Region, source: Source) {
        if let Some(image) = self
            .image(name)
            .filter(|it| Region::whole(it.size).contains(&region))
        {
            let write = Write {
                region,
                source,
                call: self.call,
            };
            self.images.insert(name.clone(), image.with(write).into());
        }
    }

    fn allocate(&mut self, target: GLenum, levels: i64, format: GLenum, size: [i64; 3]) {
        let (texture, format) = (self.bound_texture(target), Format::new(format, 0));
        for (level, size) in
            (0..levels as u32).zip(mipmap_sizes(target, size.map(|it| it as usize)))
        {
            for face in faces_of(target) {
                let image = Image::blank(size, format.clone(), self.call);
                self.define(ImageName::of_texture(&texture, face, level), image);
            }
        }
    }

    /// The first and last levels that the bound texture may use.
    pub(super) fn level_bounds(&self, target: GLenum) -> (u32, u32) {
        if self.gl2.is_none() {
            return (0, u32::MAX);
        }
        let ask = |pname| whole(self.gl.get_tex_parameter(target, pname));
        let last = ask(gl::TEXTURE_IMMUTABLE_LEVELS).wrapping_sub(1);
        let base = ask(gl::TEXTURE_BASE_LEVEL).min(last);
        (base, ask(gl::TEXTURE_MAX_LEVEL).clamp(base, last))
    }

    fn generate_mipmaps(&mut self, target: GLenum) {
        let (texture, (first, last)) = (self.bound_texture(target), self.level_bounds(target));
        for face in faces_of(target) {
            let name = |level| ImageName::of_texture(&texture, face, level);
            let Some(base) = self.image(&name(first)) else {
                continue;
            };
            for (level, size) in (first..=last).zip(mipmap_sizes(target, base.size)).skip(1) {
                self.define(
                    name(level),
                    Image::blank(size, base.format.clone(), self.call),
                );
                self.write_image(
                    &name(level),
                    Region::whole(size),
                    Source::Mipmap(base.clone()),
                );
            }
        }
    }

    fn upload(&mut self, call: &Call, to: &Destination) {
        let name = ImageName::of_texture(&self.bound_texture(to.target), to.target, to.level);
        let texels = self.texels_of(call, to.has_layers);
        if let Some(internal_format) = to.defines {
            let format = Format::new(internal_format, texels.as_ref().map_or(0, |it| it.ty));
            self.define(
                name.clone(),
                Image::blank(to.region.size, format, self.call),
            );
        }
        let source = match texels {
            Some(Texels {
                data: Data::Array(array, _),
                ..
            }) if array.bytes().is_none() => None,
            Some(texels) => Some(Source::Texels(texels)),
            None => self.compressed_bytes(call).map(Source::Compressed),
        };
        if let Some(source) = source {
            self.write_image(&name, to.region, source);
        }
    }

    fn texels_of(&mut self, call: &Call, has_layers: bool) -> Option<Texels> {
        let (format, ty, data) = match *call {
            any!(TexImage2d | TexSubImage2d | TexImage3d | TexSubImage3d { format, ty, ref pixels }) => {
                (format, ty, Data::Array(pixels.clone(), 0))
            }
            any!(TexImage2dWithOffset | TexSubImage2dWithOffset | TexImage3dWithOffset
                | TexSubImage3dWithOffset { format, ty, ref pixels, src_offset }) => {
                (format, ty, Data::Array(pixels.clone(), src_offset))
            }
            any!(TexImage2dWithImage | TexSubImage2dWithImage | TexImage2dWithSizedImage
                | TexSubImage2dWithSizedImage | TexImage3dWithImage | TexSubImage3dWithImage
                { format, ty, ref source }) => (format, ty, Data::Picture(source.clone())),
            any!(
                TexImage2dWithBuffer
                    | TexSubImage2dWithBuffer
                    | TexImage3dWithBuffer
                    | TexSubImage3dWithBuffer {
                        format,
                        ty,
                        pbo_offset
                    }
            ) => {
                let all =
                    self.read_buffer(&self.bound_buffer(gl::PIXEL_UNPACK_BUFFER), 0..usize::MAX);
                (format, ty, Data::Buffer(all.data, pbo_offset as usize))
            }
            _ => return None,
        };
        let applies = |pname| match pname {
            gl::UNPACK_IMAGE_HEIGHT | gl::UNPACK_SKIP_IMAGES => has_layers,
            gl::UNPACK_ROW_LENGTH | gl::UNPACK_SKIP_PIXELS | gl::UNPACK_SKIP_ROWS => {
                self.gl2.is_some()
            }
            gl::UNPACK_COLORSPACE_CONVERSION_WEBGL => matches!(data, Data::Picture(_)),
            gl::UNPACK_ALIGNMENT => !matches!(data, Data::Picture(_)),
            _ => true,
        };
        let unpack = UNPACK_SETTINGS.map(|it| {
            if applies(it) {
                self.ask(it) as usize
            } else {
                0
            }
        });
        Some(Texels {
            format,
            ty,
            unpack,
            data,
        })
    }

    fn compressed_bytes(&mut self, call: &Call) -> Option<Vec<u8>> {
        match *call {
            any!(CompressedTexImage2d | CompressedTexSubImage2d | CompressedTexImage3d
                | CompressedTexSubImage3d { ref data }) => data.bytes().map(Vec::from),
            any!(CompressedTexImage2dWithOffset | CompressedTexSubImage2dWithOffset
                | CompressedTexImage3dWithOffset | CompressedTexSubImage3dWithOffset
                { ref data, src_offset, src_length }) => {
                data.part(src_offset, src_length).map(Vec::from)
            }
            any!(
                CompressedTexImage2dWithBuffer
                    | CompressedTexSubImage2dWithBuffer
                    | CompressedTexImage3dWithBuffer
                    | CompressedTexSubImage3dWithBuffer {
                        image_size,
                        pbo_offset
                    }
            ) => {
                let range = pbo_offset as usize..(pbo_offset + image_size) as usize;
                let bytes = self.read_buffer(&self.bound_buffer(gl::PIXEL_UNPACK_BUFFER), range);
                Some(bytes.from(pbo_offset as usize).into())
            }
            _ => None,
        }
    }
}
