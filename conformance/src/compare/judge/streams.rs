//! Compares an attribute vertex by vertex, so that layout and indexing do not count.

use webgl_native::ElementType;
use webgl_native::gl::{self, GLenum, Named};

use super::finding::{Finding, SIDES, contrast, contrast_any, show_numbers};
use super::memory::{Judge, StreamName};
use super::tolerance::scale_of;
use crate::compare::history::{Cause, Key};
use crate::compare::seen::{ArrayRead, Bytes, Computed, Stream, Supply};

impl Judge {
    pub(super) fn stream_difference(
        &mut self,
        name: &str,
        streams: [&Stream; 2],
    ) -> Option<Finding> {
        let divisors = streams.map(Stream::divisor);
        if let [Some(_), Some(_)] = streams.map(Stream::array)
            && (divisors[0] == 0) != (divisors[1] == 0)
        {
            let mut finding = Finding::new(contrast(
                format!("VERTEX_ATTRIB_ARRAY_DIVISOR of {name}"),
                divisors,
            ));
            finding.blame(streams.map(|it| [setting(it, "vertex_attrib_divisor", "")]));
            return Some(finding);
        }
        let names = name_of(streams[0])
            .zip(name_of(streams[1]))
            .map(<[_; 2]>::from);
        if names.as_ref().is_some_and(|it| self.streams.contains(it))
            || self.have_the_same_bytes(streams)
        {
            self.streams.extend(names);
            return None;
        }
        let Some(position) = self.first_mismatch(streams) else {
            self.streams.extend(names);
            return None;
        };
        Some(explain(name, streams, position))
    }

    fn have_the_same_bytes(&self, streams: [&Stream; 2]) -> bool {
        let [Some(a), Some(b)] = streams.map(Stream::array) else {
            return false;
        };
        let [first, second] = streams.map(|it| &*it.order);
        let indices =
            [first, second].map(|it| it.indices.as_ref().map(|it| (it.ty, read(&it.bytes))));
        let are_computed_alike = match [&a.bytes.computed, &b.bytes.computed] {
            [Some(a), Some(b)] => {
                a.output == b.output && self.operations.contains(&[a.serial, b.serial])
            }
            _ => false,
        };
        a.layout == b.layout
            && (first.first, first.base_instance) == (second.first, second.base_instance)
            && indices[0] == indices[1]
            && (are_computed_alike || read(&a.bytes) == read(&b.bytes))
    }

    /// Counts that differ are reported by themselves, so only what both have is looked at.
    fn first_mismatch(&self, streams: [&Stream; 2]) -> Option<usize> {
        let [page, port] = streams.map(|it| &*it.order);
        let count = match streams.map(|it| &it.supply) {
            [Supply::Constant(_), Supply::Constant(_)] => 1,
            _ if streams.iter().any(|it| it.divisor() > 0) => page.instances.min(port.instances),
            _ => page.count.min(port.count),
        };
        let components = streams[0].components.min(streams[1].components);
        let has_constant = streams
            .iter()
            .any(|it| matches!(it.supply, Supply::Constant(_)));
        let differs = |position, whole| match streams.map(|it| it.value(position)) {
            [Some(a), Some(b)] if streams[0].is_integer => a[..components] != b[..components],
            [Some(a), Some(b)] => (self
                .tolerance
                .mismatch([&a[..components], &b[..components]], whole))
            .is_some(),
            [a, b] => a.is_some() != b.is_some() && !has_constant,
        };
        let first = (0..count).find(|&it| differs(it, 0.0))?;
        let values = (0..count).filter_map(|it| streams[0].value(it));
        let whole = values.fold(0.0, |most, it| scale_of(&it[..components]).max(most));
        (first..count).find(|&it| differs(it, whole))
    }
}

fn read(bytes: &Bytes) -> &[u8] {
    bytes.from(bytes.range.start)
}

fn name_of(stream: &Stream) -> Option<StreamName> {
    let (ArrayRead { layout, bytes }, order) = (stream.array()?, &stream.order);
    Some(StreamName {
        buffer: (bytes.buffer.clone(), bytes.version),
        layout: *layout,
        indices: order
            .indices
            .as_ref()
            .map(|it| (it.bytes.version, it.bytes.range.start, it.ty)),
        extent: [
            order.first as usize,
            order.count,
            order.instances,
            order.base_instance,
            stream.components,
        ],
    })
}

fn setting(stream: &Stream, method: &'static str, noun: &'static str) -> Cause {
    Key::Attribute(method, stream.vertex_array.clone(), stream.location).called(noun)
}

fn explain(name: &str, streams: [&Stream; 2], position: usize) -> Finding {
    let is_instance = streams.iter().any(|it| it.divisor() > 0);
    let values = streams.map(|it| match it.value(position) {
        Some(value) => show_numbers(&value[..it.components]),
        None => "nothing".to_owned(),
    });
    let place = if is_instance { "instance" } else { "vertex" };
    let mut finding = Finding::new(contrast(format!("{name} of {place} {position}"), values));
    let mut reasons = Vec::new();
    let is_array = streams.map(|it| it.array().is_some());
    if let Some(reason) = contrast_any(format!("VERTEX_ATTRIB_ARRAY_ENABLED of {name}"), is_array) {
        reasons.push(reason);
        finding.blame(streams.map(|it| [setting(it, "enable_vertex_attrib_array", "")]));
    }
    let arrays = streams[0]
        .array()
        .zip(streams[1].array())
        .map(<[_; 2]>::from);
    reasons.extend(arrays.into_iter().flat_map(|it| layout_reasons(name, it)));
    let indices = streams[0]
        .order
        .indices
        .as_deref()
        .zip(streams[1].order.indices.as_deref());
    if !is_instance && streams[0].element(position) != streams[1].element(position) {
        if let Some(indices) = indices.map(<[_; 2]>::from) {
            let values = indices.map(|it| match it.values.get(position) {
                Some(Some(index)) => index.to_string(),
                Some(None) => "a restart".into(),
                None => "past the end".into(),
            });
            reasons.extend(contrast_any(
                format!("index {position} of the draw, in ELEMENT_ARRAY_BUFFER,"),
                values,
            ));
            reasons.extend(contrast_any(
                "the type of the indices",
                indices.map(|it| Named(it.ty)),
            ));
            reasons.extend(contrast_any(
                "the offset of the indices",
                indices.map(|it| it.bytes.range.start),
            ));
            finding.blame(indices.map(|it| {
                let size = it.bytes.range.len() / it.values.len().max(1);
                let start = it.bytes.range.start + position * size;
                [Key::Bytes(it.bytes.buffer.clone(), start..start + size).called("the index")]
            }));
        }
        let subject = if indices.is_some() {
            "the base vertex"
        } else {
            "the draw's `first`"
        };
        reasons.extend(contrast_any(subject, streams.map(|it| it.order.first)));
    }
    finding.blame(streams.map(|it| causes(it, position)));
    // With the same data, what differs is the way that it is read. Otherwise that may be meant.
    let has_the_same_data = arrays.is_none_or(|it| overlap_alike(it.map(|it| &it.bytes)));
    if has_the_same_data && !reasons.is_empty() {
        let values = std::mem::replace(&mut finding.headline, reasons.remove(0));
        reasons.push(format!("so {values}"));
    }
    finding.notes = reasons;
    for (side, stream) in SIDES.into_iter().zip(streams) {
        if let Some(indices) = &stream.order.indices {
            finding
                .notes
                .extend(misread(side, "indices", &indices.bytes, indices.ty));
        }
        if let Some(ArrayRead { layout, bytes }) = stream.array() {
            finding
                .notes
                .extend(misread(side, "data", bytes, layout.ty));
            let written =
                |it: &Computed| format!("the {side}'s buffer was written by {}", it.title);
            finding.notes.extend(bytes.computed.as_ref().map(written));
        }
    }
    finding
}

fn overlap_alike([a, b]: [&Bytes; 2]) -> bool {
    let start = a.range.start.max(b.range.start);
    let (a, b) = (a.from(start).chunks_exact(4), b.from(start).chunks_exact(4));
    // The last bits of a float may be rounded otherwise.
    a.zip(b).all(|(a, b)| {
        let [a, b] = [a, b].map(bytemuck::pod_read_unaligned::<f32>);
        a.to_bits() == b.to_bits() || a.is_normal() && (a - b).abs() < 1e-5 * a.abs().max(1.0)
    })
}

fn layout_reasons(name: &str, arrays: [&ArrayRead; 2]) -> impl Iterator<Item = String> {
    let (layouts, of) = (arrays.map(|it| it.layout), |pname| {
        format!("VERTEX_ATTRIB_ARRAY_{pname} of {name}")
    });
    let reasons = [
        contrast_any(of("SIZE"), layouts.map(|it| it.size)),
        contrast_any(of("TYPE"), layouts.map(|it| Named(it.ty))),
        contrast_any(of("NORMALIZED"), layouts.map(|it| it.normalized)),
        contrast_any(of("STRIDE"), layouts.map(|it| it.stride)),
        contrast_any(of("POINTER, the offset,"), layouts.map(|it| it.offset)),
        contrast_any(of("DIVISOR"), layouts.map(|it| it.divisor)),
    ];
    reasons.into_iter().flatten()
}

/// Says so if a buffer was given one kind of array, and is read as another.
fn misread(side: &str, what: &str, bytes: &Bytes, ty: GLenum) -> Option<String> {
    let (given, suits) = match bytes.element_type? {
        ElementType::I16 => ("an Int16Array", gl::SHORT),
        ElementType::U16 => ("a Uint16Array", gl::UNSIGNED_SHORT),
        ElementType::I32 => ("an Int32Array", gl::INT),
        ElementType::U32 => ("a Uint32Array", gl::UNSIGNED_INT),
        ElementType::F32 => ("a Float32Array", gl::FLOAT),
        // Bytes may stand for anything, but seldom do among indices.
        ElementType::U8 if what == "indices" => ("a Uint8Array", gl::UNSIGNED_BYTE),
        _ => return None,
    };
    (ty != suits).then(|| {
        format!(
            "the {side}'s {what} were given as {given}, and are read as {}",
            Named(ty)
        )
    })
}

fn causes(stream: &Stream, position: usize) -> Vec<Cause> {
    match &stream.supply {
        Supply::VertexId => Vec::new(),
        Supply::Constant(_) => {
            vec![Key::Setting("vertex_attrib", stream.location).called("the constant value")]
        }
        Supply::Array(ArrayRead { layout, bytes }) => {
            let mut causes = vec![setting(stream, "vertex_attrib_pointer", "the pointer")];
            if layout.divisor > 0 {
                causes.push(setting(stream, "vertex_attrib_divisor", "the divisor"));
            }
            let range = stream
                .element(position)
                .map(|it| layout.bytes_of(it..it + 1));
            causes.extend(range.map(|it| Key::Bytes(bytes.buffer.clone(), it).called("the data")));
            causes
        }
    }
}
