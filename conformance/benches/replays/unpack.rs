//! Flips and premultiplies pixels for raw GL, which has no such settings.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use conformance::recording::{Array, Picture};
use glow::PixelUnpackData;
use webgl_native::{Alpha, Bitmap};

/// An upload's format and type.
type Packing = (u32, u32);

const RGBA_BYTES: Packing = (glow::RGBA, glow::UNSIGNED_BYTE);

#[derive(Default)]
pub struct Unpacker {
    pub flip: bool,
    pub premultiply: bool,
    /// By the address of the call's argument. Only the set-up converts, as it plays each call once.
    finished: HashMap<usize, Vec<u8>>,
}

fn flipped_if(flip: bool, pixels: Vec<u8>, height: usize) -> Result<Vec<u8>> {
    if !flip || pixels.is_empty() {
        return Ok(pixels);
    }
    ensure!(
        pixels.len().is_multiple_of(height),
        "the raw side flips only whole rows"
    );
    let rows = pixels.rchunks(pixels.len() / height);
    Ok(rows.flatten().copied().collect())
}

impl Unpacker {
    fn converted<T>(
        &mut self,
        argument: &T,
        convert: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<PixelUnpackData<'_>> {
        use std::collections::hash_map::Entry::{Occupied, Vacant};
        let pixels = match self.finished.entry(std::ptr::from_ref(argument).addr()) {
            Occupied(known) => known.into_mut(),
            Vacant(place) => place.insert(convert()?),
        };
        Ok(PixelUnpackData::Slice(Some(pixels)))
    }

    pub fn array<'a>(
        &'a mut self,
        array: &'a Array,
        offset: i64,
        (width, height): (i64, i64),
        packing: Packing,
    ) -> Result<PixelUnpackData<'a>> {
        let (flip, premultiply, bytes) = (self.flip, self.premultiply, array.part(offset, 0));
        let Some(bytes) = bytes.filter(|_| flip || premultiply) else {
            return Ok(PixelUnpackData::Slice(bytes));
        };
        self.converted(array, || {
            let pixels = if premultiply {
                ensure!(
                    packing == RGBA_BYTES,
                    "the raw side premultiplies only RGBA bytes"
                );
                let bitmap = Bitmap::new(width as u32, height as u32, bytes, Alpha::Straight)?;
                bitmap.into_premultiplied_rgba()
            } else {
                bytes.to_vec()
            };
            flipped_if(flip, pixels, height as usize)
        })
    }

    /// `size` is what the call asks for, if it does. Also gives the picture's width and height.
    pub fn picture(
        &mut self,
        picture: &Picture,
        size: Option<(i64, i64)>,
        packing: Packing,
    ) -> Result<(i32, i32, PixelUnpackData<'_>)> {
        let bitmap = picture.bitmap.as_deref().context("no pixels")?;
        let (width, height) = (bitmap.width(), bitmap.height());
        let (flip, premultiply) = match picture.obeys_unpack_settings {
            true => (self.flip, self.premultiply),
            false => (false, bitmap.alpha() == Alpha::Premultiplied),
        };
        let pixels = self.converted(picture, || {
            let is_whole = size.is_none_or(|size| size == (width.into(), height.into()));
            ensure!(
                is_whole && packing == RGBA_BYTES,
                "the raw side uploads only whole pictures, as RGBA bytes"
            );
            let pixels = match premultiply {
                true => bitmap.clone().into_premultiplied_rgba(),
                false => bitmap.clone().into_straight_rgba(),
            };
            flipped_if(flip, pixels, height as usize)
        })?;
        Ok((width as i32, height as i32, pixels))
    }
}
