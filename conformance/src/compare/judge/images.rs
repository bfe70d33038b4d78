//! Compares images texel by texel, so that the way they were uploaded does not count.

use std::rc::Rc;

use webgl_native::gl::{self, GLenum, Named};

use super::finding::{Finding, contrast, contrast_any, show_numbers};
use super::memory::Judge;
use super::tolerance::scale_of;
use crate::compare::history::{Cause, Key};
use crate::compare::seen::{Format, Image, Source, Texels, UNPACK_SETTINGS, Write};

type Texel<'a> = ([f64; 4], Option<&'a Write>);

impl Judge {
    pub(super) fn image_difference(
        &mut self,
        subject: &dyn Fn() -> String,
        images: [&Rc<Image>; 2],
    ) -> Option<Finding> {
        let addresses = images.map(Rc::as_ptr);
        if self.images.contains_key(&addresses) {
            return None;
        }
        let [page, port] = images;
        let definitions = || images.map(|it| [Key::Call(it.defined_by).called("the image")]);
        if page.size != port.size || page.format.family() != port.format.family() {
            let mut finding = Finding::new(match page.size == port.size {
                true => contrast(
                    format!("the internal format of {}", subject()),
                    images.map(|it| &it.format.0),
                ),
                false => contrast(
                    format!("the size of {}", subject()),
                    images.map(|it| it.size_in_words()),
                ),
            });
            finding.blame(definitions());
            return Some(finding);
        }
        if !self.are_written_alike(images)
            && let Some((place, texels)) = self.first_texel_mismatch(images, false)
        {
            return Some(self.explain(&subject(), images, place, texels));
        }
        self.images.insert(addresses, images.map(Rc::clone));
        None
    }

    fn are_written_alike(&mut self, [page, port]: [&Rc<Image>; 2]) -> bool {
        page.format == port.format
            && page.writes.len() == port.writes.len()
            && page
                .writes
                .iter()
                .zip(&port.writes)
                .all(|(a, b)| self.are_alike([a, b]))
    }

    fn are_alike(&mut self, [page, port]: [&Write; 2]) -> bool {
        page.region == port.region
            && match (&page.source, &port.source) {
                (Source::Texels(a), Source::Texels(b)) => a == b,
                (Source::Compressed(a), Source::Compressed(b)) => a == b,
                (Source::Drawn(a), Source::Drawn(b)) => {
                    a.point == b.point && self.operations.contains(&[a.serial, b.serial])
                }
                (Source::Mipmap(a), Source::Mipmap(b)) => {
                    self.image_difference(&String::new, [a, b]).is_none()
                }
                _ => false,
            }
    }

    /// With `flip`, the port's rows are taken in the opposite order.
    fn first_texel_mismatch<'a>(
        &mut self,
        images: [&'a Rc<Image>; 2],
        flip: bool,
    ) -> Option<([usize; 3], [Texel<'a>; 2])> {
        let ([page, port], [_, height, depth]) = (images, images[0].size);
        let has_value =
            |write: Option<&Write>| write.is_none_or(|it| matches!(it.source, Source::Texels(_)));
        let mut last_alike = None;
        for (z, y) in (0..depth).flat_map(|z| (0..height).map(move |y| (z, y))) {
            let rows = page
                .row(y, z)
                .into_iter()
                .zip(port.row(if flip { height - 1 - y } else { y }, z));
            for (x, (a, b)) in rows.enumerate() {
                let agrees = match (a.1, b.1) {
                    _ if has_value(a.1) && has_value(b.1) => {
                        self.texels_agree(&page.format, [a.0, b.0])
                    }
                    (Some(a), Some(b)) => {
                        let pair = Some([a, b].map(std::ptr::from_ref));
                        std::mem::replace(&mut last_alike, pair) == pair || self.are_alike([a, b])
                    }
                    _ => false,
                };
                if !agrees {
                    return Some(([x, y, z], [a, b]));
                }
            }
        }
        None
    }

    fn texels_agree(&self, format: &Format, [a, b]: [[f64; 4]; 2]) -> bool {
        if a == b || format.is_integer() {
            return a == b;
        }
        let rounding = format.rounding(scale_of(&a));
        a.iter().zip(b).all(|(a, b)| (a - b).abs() <= rounding)
            || self.tolerance.mismatch([&a, &b], 0.0).is_none()
    }

    fn explain(
        &mut self,
        subject: &str,
        images: [&Rc<Image>; 2],
        [x, y, z]: [usize; 3],
        texels: [Texel; 2],
    ) -> Finding {
        let writes = texels.map(|it| it.1);
        let sources = writes.map(|it| it.map(|it| &it.source));
        let place = if images[0].size[2] > 1 {
            format!("({x}, {y}, {z})")
        } else {
            format!("({x}, {y})")
        };
        let mut finding = Finding::new(match sources {
            [Some(Source::Compressed(_)), Some(Source::Compressed(_))] => {
                format!("{subject} has other compressed data in the port than in the page")
            }
            [Some(Source::Mipmap(_)), Some(Source::Mipmap(_))] => {
                format!(
                    "{subject} was generated from another image in the port than in the page; generate mipmaps after the last change"
                )
            }
            [
                None | Some(Source::Texels(_)),
                None | Some(Source::Texels(_)),
            ] => contrast(
                format!("texel {place} of {subject}"),
                texels.map(|it| show_texel(&images[0].format, it)),
            ),
            _ => contrast(subject, sources.map(origin)),
        });
        let mut reasons = Vec::new();
        if let [Some(Source::Texels(page)), Some(Source::Texels(port))] = sources {
            for (pname, values) in setting_differences([page, port]) {
                reasons.push(format!(
                    "{} for the upload of {subject}",
                    contrast(Named(pname), values)
                ));
                let cause = |it: Option<&Write>| Cause {
                    before: it.map(|it| it.call),
                    ..Key::Setting("pixel_storei", pname).called(noun(pname))
                };
                finding.blame(writes.map(|it| [cause(it)]));
            }
            reasons.extend(contrast_any(
                format!("the internal format of {subject}"),
                images.map(|it| &it.format.0),
            ));
            reasons.extend(contrast_any(
                "the type of the upload",
                [page, port].map(|it| Named(it.ty)),
            ));
            let origins = writes.map(|it| {
                it.map(|it| show_numbers(&it.region.origin.map(|it| it as f64)))
                    .unwrap_or_default()
            });
            reasons.extend(contrast_any("the offset of the upload", origins));
            // With the same data, what differs is the way that it is read. Otherwise that may be meant.
            if page.data == port.data && !reasons.is_empty() {
                let values = std::mem::replace(&mut finding.headline, reasons.remove(0));
                reasons.push(format!("so {values}"));
            }
            if self.first_texel_mismatch(images, true).is_none() {
                reasons.push("one image is the other upside down".into());
            }
        }
        finding.notes = reasons;
        let calls = [0, 1].map(|side| writes[side].map_or(images[side].defined_by, |it| it.call));
        finding.blame(calls.map(|it| [Key::Call(it).called("the image")]));
        finding
    }
}

fn setting_differences(texels: [&Texels; 2]) -> impl Iterator<Item = (GLenum, [String; 2])> {
    let is_same_kind =
        std::mem::discriminant(&texels[0].data) == std::mem::discriminant(&texels[1].data);
    UNPACK_SETTINGS
        .into_iter()
        .enumerate()
        .filter_map(move |(at, pname)| {
            let values = texels.map(|it| match (pname, it.unpack[at]) {
                (gl::UNPACK_FLIP_Y_WEBGL | gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL, value) => {
                    (value != 0).to_string()
                }
                (gl::UNPACK_COLORSPACE_CONVERSION_WEBGL, 0) => "NONE".into(),
                (gl::UNPACK_COLORSPACE_CONVERSION_WEBGL, _) => "BROWSER_DEFAULT_WEBGL".into(),
                (_, value) => value.to_string(),
            });
            let applies_to_both = is_same_kind
                || !matches!(
                    pname,
                    gl::UNPACK_ALIGNMENT | gl::UNPACK_COLORSPACE_CONVERSION_WEBGL
                );
            (applies_to_both && values[0] != values[1]).then_some((pname, values))
        })
}

fn noun(pname: GLenum) -> &'static str {
    let mut all = [gl::CONSTANTS, gl::WEBGL2_CONSTANTS].into_iter().flatten();
    all.find(|it| it.1 == pname).map_or("", |it| it.0)
}

fn show_texel(format: &Format, (value, write): Texel) -> String {
    match write {
        None => "never written".into(),
        Some(_) if format.has_bytes() => show_numbers(&value.map(|it| (it * 255.0).round())),
        Some(_) => show_numbers(&value),
    }
}

fn origin(source: Option<&Source>) -> String {
    match source {
        None => "never written".into(),
        Some(Source::Texels(_) | Source::Compressed(_)) => "an upload".into(),
        Some(Source::Mipmap(_)) => "a generated mipmap".into(),
        Some(Source::Drawn(drawn)) if drawn.point == gl::NONE => {
            format!("what {} read", drawn.title)
        }
        Some(Source::Drawn(drawn)) => {
            format!("what {} left in {}", drawn.title, Named(drawn.point))
        }
    }
}
