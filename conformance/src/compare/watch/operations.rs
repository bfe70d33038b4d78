//! Turns draws, clears, blits and copies into operations.

use std::rc::Rc;

use webgl_native::gl::Named;
use webgl_native::prelude::*;

use super::clears::buffer_clears;
use super::destinations::destination;
use super::draws::{Draw, draws_of};
use super::watcher::{ImageName, Plane, Program, Watcher, any};
use crate::compare::history::Key;
use crate::compare::seen::{Computed, Drawn, Fact, Idle, Kind, Operation, Source, Value};
use crate::recording::Call;

const VARYINGS: &str = "TRANSFORM_FEEDBACK_VARYINGS";

const PLANES: [(u32, GLenum); 3] = [
    (gl::COLOR_BUFFER_BIT, gl::COLOR_ATTACHMENT0),
    (gl::DEPTH_BUFFER_BIT, gl::DEPTH_ATTACHMENT),
    (gl::STENCIL_BUFFER_BIT, gl::STENCIL_ATTACHMENT),
];

fn points_in(mask: u32) -> impl Iterator<Item = GLenum> {
    PLANES
        .into_iter()
        .filter(move |it| mask & it.0 != 0)
        .map(|it| it.1)
}

/// The operations that a call asks for.
pub fn kinds_of(call: &Call) -> Vec<Kind> {
    match *call {
        Call::Clear { mask } => points_in(mask).map(Kind::Clear).collect(),
        Call::BlitFramebuffer { .. } => vec![Kind::Blit],
        any!(CopyTexImage2d | CopyTexSubImage2d | CopyTexSubImage3d | ReadPixelsWithBuffer) => {
            vec![Kind::Copy]
        }
        _ if draws_of(call).is_some() => vec![Kind::Draw],
        _ => buffer_clears(call)
            .iter()
            .map(|it| Kind::Clear(it.0))
            .collect(),
    }
}

/// What a draw reads, and what it writes to.
struct Seen {
    facts: Vec<Fact>,
    planes: Vec<Plane>,
    /// Its program, if transform feedback captures the varyings.
    capturing: Option<Rc<Program>>,
}

impl Watcher {
    /// Notes that a call did nothing, if it is one that makes operations.
    pub(super) fn note_idle(&mut self, call: &Call, why: &str) {
        let draw = draws_of(call).and_then(|it| it.first().copied());
        let seen = draw
            .filter(Draw::is_in_range)
            .and_then(|it| self.draw_facts(it, 0));
        let facts: Rc<[Fact]> = seen.map(|it| it.facts).unwrap_or_default().into();
        for kind in kinds_of(call) {
            let (call, why, facts) = (self.call, why.into(), facts.clone());
            self.work.idle.push(Idle {
                kind,
                call,
                why,
                facts,
            });
        }
    }

    pub(super) fn note_nothing_to_do(&mut self, kind: Kind, why: String) {
        let (call, facts) = (self.call, Rc::default());
        self.work.idle.push(Idle {
            kind,
            call,
            why,
            facts,
        });
    }

    pub(super) fn note_operations(&mut self, call: &Call) {
        match *call {
            Call::Clear { mask } => points_in(mask).for_each(|point| self.note_clear(point, None)),
            Call::BlitFramebuffer {
                src_x0,
                src_y0,
                src_x1,
                src_y1,
                dst_x0,
                dst_y0,
                dst_x1,
                dst_y1,
                mask,
                filter,
            } => {
                self.note_blit(
                    [src_x0, src_y0, src_x1, src_y1],
                    [dst_x0, dst_y0, dst_x1, dst_y1],
                    mask,
                    filter,
                );
            }
            any!(
                CopyTexImage2d
                    | CopyTexSubImage2d
                    | CopyTexSubImage3d
                    | ReadPixelsWithBuffer {
                        x,
                        y,
                        width,
                        height
                    }
            ) => self.note_copy(call, [x, y, width, height]),
            _ => {
                for (id, draw) in (0..).zip(draws_of(call).unwrap_or_default()) {
                    self.note_draw(draw, id);
                }
                for (point, value) in buffer_clears(call) {
                    self.note_clear(point, Some(value));
                }
            }
        }
    }

    fn argument(&self, name: &'static str, value: Value) -> Fact {
        Fact::new(name, value, Key::Call(self.call))
    }

    /// Adds an operation that writes to `planes`.
    pub(super) fn add(
        &mut self,
        kind: Kind,
        facts: Vec<Fact>,
        planes: &[Plane],
        wipes: bool,
    ) -> Rc<Operation> {
        let (count, last_call) = self.counts.entry(kind.noun()).or_default();
        *count += usize::from(!kind.is_clear() || *last_call != self.call);
        *last_call = self.call;
        self.operations += 1;
        let captures = kind == Kind::Draw && facts.iter().any(|it| it.name == VARYINGS);
        let operation = Rc::new(Operation {
            kind,
            serial: self.operations,
            title: format!("{} {count} of frame {}", kind.noun(), self.frame).into(),
            frame: self.frame,
            call: self.call,
            is_for_canvas: kind != Kind::Copy && !captures && self.is_canvas(gl::DRAW_FRAMEBUFFER),
            wipes,
            facts,
        });
        planes
            .iter()
            .for_each(|plane| self.note_drawn(plane, &operation));
        self.work.operations.push(operation.clone());
        operation
    }

    /// `None` if there is no program.
    fn draw_facts(&mut self, draw: Draw, id: i64) -> Option<Seen> {
        let handle = self.gl.get_parameter(gl::CURRENT_PROGRAM).into_program();
        let program = self.programs.get(&handle)?.clone();
        let (mut facts, discards) = (self.context_facts(), self.discards());
        facts.push(Fact::new(
            "RASTERIZER_DISCARD",
            Value::Bool(discards),
            Key::Setting("enable", gl::RASTERIZER_DISCARD),
        ));
        if !discards {
            self.binding_facts(gl::DRAW_FRAMEBUFFER, &mut facts);
        }
        // The fragment shader comes first, as it decides which of the other's outputs count.
        let names = ["the vertex shader", "the fragment shader"];
        for (name, (shader, call)) in names.into_iter().zip(&program.shaders).rev() {
            facts.push(Fact::new(
                name,
                Value::Shader(shader.clone()),
                Key::Call(*call),
            ));
        }
        let mode = [
            "POINTS",
            "LINES",
            "LINE_LOOP",
            "LINE_STRIP",
            "TRIANGLES",
            "TRIANGLE_STRIP",
            "TRIANGLE_FAN",
        ];
        facts.push(self.argument("the mode", Value::text(mode[draw.mode as usize])));
        facts.push(self.argument("the count", Value::integer(draw.count)));
        facts.push(self.argument("the instance count", Value::integer(draw.instances)));
        if program.built_ins.contains(&"gl_DrawID") {
            facts.push(self.argument("gl_DrawID", Value::integer(id)));
        }
        let captures = self.capture_facts(&program, &mut facts);
        let planes = match discards {
            true => Vec::new(),
            false => self.raster_facts(draw.mode, &program, &mut facts),
        };
        self.uniform_facts(&handle, &program, &mut facts);
        self.attribute_facts(draw, &program, &mut facts);
        self.texture_facts(&handle, &program, &mut facts);
        Some(Seen {
            facts,
            planes,
            capturing: captures.then_some(program),
        })
    }

    fn note_draw(&mut self, draw: Draw, id: i64) {
        if draw.count == 0 || draw.instances == 0 {
            let what = if draw.count == 0 {
                "count"
            } else {
                "instance count"
            };
            return self.note_nothing_to_do(Kind::Draw, format!("its {what} is 0"));
        }
        let Some(seen) = self.draw_facts(draw, id) else {
            return;
        };
        let operation = self.add(Kind::Draw, seen.facts, &seen.planes, false);
        if let Some((gl, program)) = self.gl2.clone().zip(seen.capturing) {
            let outputs = match program.captures_separately {
                true => program.varyings.clone(),
                false => vec![program.varyings.join(" ")],
            };
            for (index, names) in outputs.into_iter().enumerate() {
                let ask = |pname| gl.get_indexed_parameter(pname, index);
                let output = (
                    names,
                    ask(gl::TRANSFORM_FEEDBACK_BUFFER_START)
                        .as_i64()
                        .unwrap_or(0),
                );
                let computed = Computed {
                    serial: operation.serial,
                    title: operation.title.clone(),
                    output,
                };
                self.note_computed(
                    ask(gl::TRANSFORM_FEEDBACK_BUFFER_BINDING).into_buffer(),
                    computed,
                );
            }
        }
    }

    /// Returns whether the draw's varyings are captured.
    fn capture_facts(&self, program: &Program, facts: &mut Vec<Fact>) -> bool {
        let captures = self.gl2.is_some()
            && self.is_on(gl::TRANSFORM_FEEDBACK_ACTIVE)
            && !self.is_on(gl::TRANSFORM_FEEDBACK_PAUSED);
        let key = Key::Setting("begin_transform_feedback", 0);
        facts.push(Fact::new(
            "TRANSFORM_FEEDBACK_ACTIVE",
            Value::Bool(captures),
            key,
        ));
        if captures {
            let mut names = program.varyings.clone();
            names.sort();
            let key = Key::Setting("transform_feedback_varyings", 0);
            facts.push(Fact::new(
                VARYINGS,
                Value::text(format!("[{}]", names.join(", "))),
                key,
            ));
        }
        captures
    }

    fn note_blit(&mut self, from: [i64; 4], to: [i64; 4], mask: u32, filter: GLenum) {
        let (mut facts, mut planes) = (self.context_facts(), Vec::new());
        self.binding_facts(gl::READ_FRAMEBUFFER, &mut facts);
        self.binding_facts(gl::DRAW_FRAMEBUFFER, &mut facts);
        let bits = Vec::from_iter(
            PLANES
                .iter()
                .filter(|it| mask & it.0 != 0)
                .map(|it| Named(it.0).to_string()),
        );
        facts.push(self.argument("the mask", Value::text(bits.join(" | "))));
        facts.push(self.argument("the source rectangle", Value::integers(&from)));
        facts.push(self.argument("the destination rectangle", Value::integers(&to)));
        let size = |[x0, y0, x1, y1]: [i64; 4]| (x0.abs_diff(x1), y0.abs_diff(y1));
        if size(from) != size(to) {
            facts.push(self.argument("the filter", Value::Constant(filter)));
        }
        self.scissor_facts(&mut facts);
        for point in points_in(mask) {
            self.read_facts(point, &mut facts);
            if point == gl::COLOR_ATTACHMENT0 {
                planes = self.color_planes();
                self.color_facts(&planes, &mut facts);
            } else {
                let plane = self.plane(gl::DRAW_FRAMEBUFFER, point);
                self.attachment_facts(gl::DRAW_FRAMEBUFFER, point, plane.as_ref(), &mut facts);
                planes.extend(plane);
            }
        }
        self.add(Kind::Blit, facts, &planes, false);
    }

    fn note_copy(&mut self, call: &Call, rectangle: [i64; 4]) {
        let mut facts = self.context_facts();
        self.binding_facts(gl::READ_FRAMEBUFFER, &mut facts);
        facts.push(self.argument("the source rectangle", Value::integers(&rectangle)));
        self.read_facts(gl::COLOR_ATTACHMENT0, &mut facts);
        let to = destination(call).map(|to| {
            (
                ImageName::of_texture(&self.bound_texture(to.target), to.target, to.level),
                to.region,
            )
        });
        facts.push(self.argument(
            "the destination",
            Value::text(if to.is_some() {
                "a texture"
            } else {
                "a buffer"
            }),
        ));
        if let Some((name, region)) = &to {
            facts.push(self.argument(
                "the offset",
                Value::integers(&region.origin.map(|it| it as i64)),
            ));
            let format = self
                .image(name)
                .map(|it| (it.format.0.to_string(), Key::Call(it.defined_by)));
            facts.extend(
                format.map(|(format, key)| {
                    Fact::new("the internal format", Value::text(format), key)
                }),
            );
        }
        let operation = self.add(Kind::Copy, facts, &[], false);
        let (serial, title) = (operation.serial, operation.title.clone());
        if let Some((name, region)) = to {
            self.write_image(
                &name,
                region,
                Source::Drawn(Drawn {
                    serial,
                    title,
                    point: gl::NONE,
                }),
            );
        } else if let Call::ReadPixelsWithBuffer {
            format,
            ty,
            pbo_offset,
            ..
        } = *call
        {
            let output = (format!("{format} {ty}"), pbo_offset);
            self.note_computed(
                self.bound_buffer(gl::PIXEL_PACK_BUFFER),
                Computed {
                    serial,
                    title,
                    output,
                },
            );
        }
    }
}
