//! The items of an AVIF file: colour, alpha and tiles, and how they are cropped and turned.

use gamut_isobmff::{CleanAperture, ColourInformation, ImageGrid, Item, PropertyKind};
use image::DynamicImage;
use moxcms::DataColorSpace;

use super::planes::{Coding, Planes};
use super::yuv;
use crate::cancel::Cancellation;
use crate::image::color;
use crate::image::error::{DecodeError, check_size};
use crate::image::formats::common::{Decoded, field};

const ALPHA: &str = "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha";

pub(in crate::image) fn read(
    bytes: &[u8],
    cancellation: &Cancellation,
) -> Result<Decoded, DecodeError> {
    let file = gamut_isobmff::read(bytes).map_err(|why| match check_length(bytes) {
        Ok(()) => DecodeError::broken(why),
        Err(cut_short) => cut_short,
    })?;
    let items = &file.items[..];
    let primary = find(items, file.primary_item_id)?;
    let mut color = decode(primary, items, cancellation)?;
    let alpha = items.iter().find(|item| {
        targets(item, b"auxl").contains(&primary.id)
            && properties(item).any(|kind| matches!(kind, PropertyKind::AuxiliaryType { aux_type, .. } if aux_type == ALPHA))
    });
    let alpha = alpha
        .map(|item| decode(item, items, cancellation))
        .transpose()?;
    if alpha
        .as_ref()
        .is_some_and(|alpha| alpha.size() != color.size())
    {
        return Err(DecodeError::broken(
            "its alpha and its colour differ in size",
        ));
    }

    let mut icc = None;
    for kind in properties(primary) {
        match kind {
            PropertyKind::Colour(ColourInformation::Nclx(nclx)) => {
                color.coding = Coding {
                    primaries: nclx.colour_primaries as u8,
                    transfer: nclx.transfer_characteristics as u8,
                    matrix: nclx.matrix_coefficients as u8,
                    is_full_range: nclx.full_range,
                };
            }
            PropertyKind::Colour(
                ColourInformation::RestrictedIcc(bytes) | ColourInformation::UnrestrictedIcc(bytes),
            ) => {
                let is_grey = color.planes.len() == 1;
                icc = color::icc(
                    bytes,
                    if is_grey {
                        DataColorSpace::Gray
                    } else {
                        DataColorSpace::Rgb
                    },
                );
            }
            _ => {}
        }
    }
    let is_premultiplied = !targets(primary, b"prem").is_empty();
    let image = yuv::to_rgba(&color, alpha.as_ref(), is_premultiplied).into();
    Ok(Decoded {
        profile: icc.or_else(|| named_profile(color.coding)),
        ..Decoded::plain(properties(primary).fold(image, transform))
    })
}

fn named_profile(coding: Coding) -> Option<moxcms::ColorProfile> {
    let primaries = if coding.primaries == 2 {
        1
    } else {
        coding.primaries
    };
    // Here, unlike in a PNG, Chromium takes the curves of video for sRGB's.
    let transfer = match coding.transfer {
        1 | 2 | 6 | 14 | 15 => 13,
        other => other,
    };
    ((primaries, transfer) != (1, 13)).then(|| color::code_points(primaries, transfer))?
}

/// Fails if the file ends within a box, or before the one with the data.
fn check_length(bytes: &[u8]) -> Result<(), DecodeError> {
    let mut at = 0;
    loop {
        let size = u32::from_be_bytes(field(bytes, at)?) as usize;
        if size > bytes.len() - at {
            return Err(DecodeError::Truncated);
        }
        if size < 8 || field(bytes, at + 4)? == *b"mdat" {
            return Ok(());
        }
        at += size;
    }
}

fn find(items: &[Item], id: u32) -> Result<&Item, DecodeError> {
    let item = items.iter().find(|item| item.id == id);
    item.ok_or_else(|| DecodeError::broken(format!("its item {id} is missing")))
}

fn properties(item: &Item) -> impl Iterator<Item = &PropertyKind> {
    item.properties.iter().map(|property| &property.kind)
}

fn targets<'a>(item: &'a Item, kind: &[u8; 4]) -> &'a [u32] {
    let reference = item.references.iter().find(|it| it.reference_type == *kind);
    reference.map_or(&[], |it| &it.to_item_ids)
}

fn stated_size(item: &Item) -> Result<[u32; 2], DecodeError> {
    let size = properties(item).find_map(|kind| match *kind {
        PropertyKind::ImageSpatialExtents { width, height } => Some([width, height]),
        _ => None,
    });
    let [width, height] = size.ok_or_else(|| DecodeError::broken("it does not state its size"))?;
    check_size(width, height).map(|()| [width, height])
}

fn decode(item: &Item, items: &[Item], cancellation: &Cancellation) -> Result<Planes, DecodeError> {
    if item.item_type != *b"grid" {
        cancellation.check()?;
        return Planes::decode(&item.payload, stated_size(item)?);
    }
    let grid = ImageGrid::parse(&item.payload).map_err(DecodeError::broken)?;
    let [width, height] = [grid.output_width, grid.output_height];
    check_size(width, height)?;
    let tiles = targets(item, b"dimg");
    let size = stated_size(find(items, *tiles.first().ok_or(DecodeError::Empty)?)?)?;
    let (columns, rows) = (width.div_ceil(size[0]), height.div_ceil(size[1]));
    if (columns, rows) != (grid.columns.into(), grid.rows.into())
        || tiles.len() != (columns * rows) as usize
    {
        return Err(DecodeError::broken("its tiles do not fit its grid"));
    }
    let mut whole = None;
    for (index, &id) in (0..).zip(tiles) {
        cancellation.check()?;
        let tile = Planes::decode(&find(items, id)?.payload, size)?;
        let place = [index % columns * size[0], index / columns * size[1]];
        whole
            .get_or_insert_with(|| tile.blank_like([width, height]))
            .paste(&tile, place);
    }
    whole.ok_or(DecodeError::Empty)
}

fn transform(image: DynamicImage, property: &PropertyKind) -> DynamicImage {
    match property {
        PropertyKind::CleanAperture(aperture) => match corner_crop(aperture, &image) {
            Some((width, height)) => image.crop_imm(0, 0, width, height),
            None => image,
        },
        PropertyKind::Rotation(1) => image.rotate270(),
        PropertyKind::Rotation(2) => image.rotate180(),
        PropertyKind::Rotation(3) => image.rotate90(),
        PropertyKind::Mirror(0) => image.flipv(),
        PropertyKind::Mirror(_) => image.fliph(),
        _ => image,
    }
}

/// Chromium heeds a crop only if it starts at the top left corner.
fn corner_crop(aperture: &CleanAperture, image: &DynamicImage) -> Option<(u32, u32)> {
    let ratio = |n: u32, d: u32| f64::from(n.cast_signed()) / f64::from(d);
    // The offset is from the picture's centre to the crop's.
    let side = |kept: f64, offset: f64, whole: u32| {
        let is_valid = kept >= 1.0 && kept <= whole.into() && kept.fract() == 0.0;
        (is_valid && kept - 2.0 * offset == whole.into()).then_some(kept as u32)
    };
    let it = aperture;
    let width = side(
        ratio(it.width_n, it.width_d),
        ratio(it.horiz_off_n, it.horiz_off_d),
        image.width(),
    );
    let height = side(
        ratio(it.height_n, it.height_d),
        ratio(it.vert_off_n, it.vert_off_d),
        image.height(),
    );
    width.zip(height)
}
