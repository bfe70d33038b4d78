//! Turns a clear into an operation for each plane.

use webgl_native::gl::Named;
use webgl_native::prelude::*;

use super::watcher::{Cleared, Plane, Watcher, numbers};
use crate::compare::history::Key;
use crate::compare::seen::{Fact, Kind, Value};
use crate::recording::Call;

/// The points that a `clear_buffer*` call clears, each with its value.
pub(super) fn buffer_clears(call: &Call) -> Vec<(GLenum, Vec<f64>)> {
    fn from<T: Copy + Into<f64>>(values: &[T], offset: i64) -> Vec<f64> {
        values
            .iter()
            .skip(offset as usize)
            .take(4)
            .map(|&it| it.into())
            .collect()
    }
    let (buffer, index, mut values) = match *call {
        Call::ClearBufferfv {
            buffer,
            drawbuffer,
            ref values,
        } => (buffer, drawbuffer, from(values, 0)),
        Call::ClearBufferiv {
            buffer,
            drawbuffer,
            ref values,
        } => (buffer, drawbuffer, from(values, 0)),
        Call::ClearBufferuiv {
            buffer,
            drawbuffer,
            ref values,
        } => (buffer, drawbuffer, from(values, 0)),
        Call::ClearBufferfvWithOffset {
            buffer,
            drawbuffer,
            ref values,
            src_offset,
        } => (buffer, drawbuffer, from(values, src_offset)),
        Call::ClearBufferivWithOffset {
            buffer,
            drawbuffer,
            ref values,
            src_offset,
        } => (buffer, drawbuffer, from(values, src_offset)),
        Call::ClearBufferuivWithOffset {
            buffer,
            drawbuffer,
            ref values,
            src_offset,
        } => (buffer, drawbuffer, from(values, src_offset)),
        Call::ClearBufferfi { depth, stencil, .. } => {
            return vec![
                (gl::DEPTH_ATTACHMENT, vec![depth.into()]),
                (gl::STENCIL_ATTACHMENT, vec![stencil as f64]),
            ];
        }
        _ => return Vec::new(),
    };
    let point = match buffer {
        gl::DEPTH => gl::DEPTH_ATTACHMENT,
        gl::STENCIL => gl::STENCIL_ATTACHMENT,
        _ => return vec![(gl::COLOR_ATTACHMENT0.wrapping_add(index as u32), values)],
    };
    values.truncate(1);
    vec![(point, values)]
}

impl Watcher {
    /// With no `value`, the point of the first colour stands for them all.
    pub(super) fn note_clear(&mut self, point: GLenum, value: Option<Vec<f64>>) {
        let (name, pname, method) = match point {
            gl::DEPTH_ATTACHMENT => ("DEPTH_CLEAR_VALUE", gl::DEPTH_CLEAR_VALUE, "clear_depth"),
            gl::STENCIL_ATTACHMENT => (
                "STENCIL_CLEAR_VALUE",
                gl::STENCIL_CLEAR_VALUE,
                "clear_stencil",
            ),
            _ => ("COLOR_CLEAR_VALUE", gl::COLOR_CLEAR_VALUE, "clear_color"),
        };
        let planes: Vec<_> = match pname {
            gl::COLOR_CLEAR_VALUE => self
                .color_planes()
                .into_iter()
                .filter(|it| value.is_none() || it.point == point)
                .collect(),
            _ => self
                .plane(gl::DRAW_FRAMEBUFFER, point)
                .into_iter()
                .collect(),
        };
        if self.discards() || planes.is_empty() {
            let why = match self.discards() {
                true => "RASTERIZER_DISCARD is on".to_owned(),
                false => format!("nothing is drawn to at {}", Named(point)),
            };
            return self.note_nothing_to_do(Kind::Clear(point), why);
        }
        let (value, key) = match value {
            Some(value) => (value, Key::Call(self.call)),
            None => (
                numbers(&self.gl.get_parameter(pname)),
                Key::Setting(method, 0),
            ),
        };
        for plane in planes {
            let mut facts = self.context_facts();
            self.binding_facts(gl::DRAW_FRAMEBUFFER, &mut facts);
            self.attachment_facts(gl::DRAW_FRAMEBUFFER, plane.point, Some(&plane), &mut facts);
            facts.push(Fact::new(
                name,
                self.stored_value(&plane, value.clone()),
                key.clone(),
            ));
            self.scissor_facts(&mut facts);
            let (mask, mut limits) = self.mask_fact(plane.point);
            facts.push(mask);
            let wipes = limits.iter().all(|&it| it == 1.0) && !self.is_on(gl::SCISSOR_TEST);
            if self.is_on(gl::SCISSOR_TEST) {
                limits.extend(numbers(&self.gl.get_parameter(gl::SCISSOR_BOX)));
            }
            self.drop_replaced_clears(
                Cleared {
                    plane: plane.clone(),
                    limits,
                },
                wipes,
            );
            self.add(Kind::Clear(plane.point), facts, &[plane], wipes);
        }
    }

    fn stored_value(&self, plane: &Plane, mut value: Vec<f64>) -> Value {
        let format = plane
            .image
            .as_ref()
            .and_then(|it| Some(self.image(it)?.format.clone()));
        if plane.point == gl::STENCIL_ATTACHMENT
            || format.as_ref().is_some_and(|it| it.is_integer())
        {
            return Value::Integers(value);
        }
        if format.map_or(self.gl.drawing_buffer_format() != gl::RGBA16F, |it| {
            it.is_clamped()
        }) {
            value.iter_mut().for_each(|it| *it = it.clamp(0.0, 1.0));
        }
        Value::Floats(value)
    }

    /// Forgets the clears that nothing has seen before this one undoes them.
    fn drop_replaced_clears(&mut self, new: Cleared, wipes: bool) {
        let operations = &mut self.work.operations;
        let run = operations
            .iter()
            .rev()
            .take_while(|it| it.kind.is_clear())
            .count();
        let run = run.min(self.latest_clears.len());
        let clears = operations.split_off(operations.len() - run);
        let cleared = self.latest_clears.split_off(self.latest_clears.len() - run);
        self.latest_clears.clear();
        for (clear, old) in clears.into_iter().zip(cleared) {
            if old.plane != new.plane || !(wipes || old.limits == new.limits) {
                operations.push(clear);
                self.latest_clears.push(old);
            }
        }
        self.latest_clears.push(new);
    }
}
