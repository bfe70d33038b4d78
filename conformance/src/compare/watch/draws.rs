//! The arguments of a draw, and the vertices that it reads.

use std::rc::Rc;

use webgl_native::prelude::*;

use super::programs::shape;
use super::watcher::{Program, Watcher, any, numbers, whole};
use crate::compare::history::Key;
use crate::compare::seen::{ArrayLayout, ArrayRead, Fact, Order, Stream, Supply, Value};
use crate::recording::Call;

#[derive(Clone, Copy)]
pub(super) struct Draw {
    pub mode: GLenum,
    /// The first vertex, or the offset of the first index.
    start: i64,
    pub count: i64,
    index_type: Option<GLenum>,
    pub instances: i64,
    base_vertex: i64,
    base_instance: i64,
}

impl Draw {
    /// Whether its arguments make sense by themselves, as those of a draw that fails may not.
    pub fn is_in_range(&self) -> bool {
        let is_size = |it: i64| (0..=i32::MAX.into()).contains(&it);
        let numbers = [
            self.start,
            self.count,
            self.instances,
            self.base_vertex,
            self.base_instance,
        ];
        self.mode <= gl::TRIANGLE_FAN && self.count > 0 && numbers.into_iter().all(is_size)
    }
}

/// The draws that a call makes, if it is one that draws.
pub(super) fn draws_of(call: &Call) -> Option<Vec<Draw>> {
    let one = |mode, start, count, index_type| Draw {
        mode,
        start,
        count,
        index_type,
        instances: 1,
        base_vertex: 0,
        base_instance: 0,
    };
    // A call that fails may have lists that are too short.
    let item = |list: &[i32], offset: i64, at: i64| {
        list.get(offset.saturating_add(at) as usize)
            .map(|&it| i64::from(it))
    };
    let mut draws: Vec<Draw> = match *call {
        any!(
            DrawArrays
                | DrawArraysInstanced
                | DrawArraysInstancedAngle
                | DrawArraysInstancedBaseInstanceWebgl { mode, first, count }
        ) => vec![one(mode, first, count, None)],
        any!(
            DrawElements
                | DrawRangeElements
                | DrawElementsInstanced
                | DrawElementsInstancedAngle
                | DrawElementsInstancedBaseVertexBaseInstanceWebgl {
                    mode,
                    count,
                    ty,
                    offset
                }
        ) => {
            vec![one(mode, offset, count, Some(ty))]
        }
        any!(MultiDrawArraysWebgl | MultiDrawArraysInstancedWebgl
            | MultiDrawArraysInstancedBaseInstanceWebgl
            { mode, ref firsts, firsts_offset, ref counts, counts_offset, drawcount }) => {
            let draw = |at| {
                Some(one(
                    mode,
                    item(firsts, firsts_offset, at)?,
                    item(counts, counts_offset, at)?,
                    None,
                ))
            };
            (0..drawcount).map_while(draw).collect()
        }
        any!(MultiDrawElementsWebgl | MultiDrawElementsInstancedWebgl
            | MultiDrawElementsInstancedBaseVertexBaseInstanceWebgl
            { mode, ref counts, counts_offset, ty, ref offsets, offsets_offset, drawcount }) => {
            let draw = |at| {
                Some(one(
                    mode,
                    item(offsets, offsets_offset, at)?,
                    item(counts, counts_offset, at)?,
                    Some(ty),
                ))
            };
            (0..drawcount).map_while(draw).collect()
        }
        _ => return None,
    };
    for (at, draw) in (0..).zip(&mut draws) {
        draw.instances = match *call {
            any!(DrawArraysInstancedAngle | DrawElementsInstancedAngle { primcount }) => primcount,
            any!(
                DrawArraysInstanced
                    | DrawElementsInstanced
                    | DrawArraysInstancedBaseInstanceWebgl
                    | DrawElementsInstancedBaseVertexBaseInstanceWebgl { instance_count }
            ) => instance_count,
            any!(MultiDrawArraysInstancedWebgl | MultiDrawElementsInstancedWebgl
                | MultiDrawArraysInstancedBaseInstanceWebgl
                | MultiDrawElementsInstancedBaseVertexBaseInstanceWebgl
                { ref instance_counts, instance_counts_offset }) => {
                item(instance_counts, instance_counts_offset, at).unwrap_or(0)
            }
            _ => 1,
        };
        draw.base_instance = match *call {
            any!(
                DrawArraysInstancedBaseInstanceWebgl
                    | DrawElementsInstancedBaseVertexBaseInstanceWebgl { base_instance }
            ) => base_instance,
            any!(MultiDrawArraysInstancedBaseInstanceWebgl
                | MultiDrawElementsInstancedBaseVertexBaseInstanceWebgl
                { ref base_instances, base_instances_offset }) => item(
                bytemuck::cast_slice(base_instances),
                base_instances_offset,
                at,
            )
            .unwrap_or(0),
            _ => 0,
        };
        draw.base_vertex = match *call {
            Call::DrawElementsInstancedBaseVertexBaseInstanceWebgl { base_vertex, .. } => {
                base_vertex
            }
            any!(MultiDrawElementsInstancedBaseVertexBaseInstanceWebgl
                { ref base_vertices, base_vertices_offset }) => {
                item(base_vertices, base_vertices_offset, at).unwrap_or(0)
            }
            _ => 0,
        };
    }
    Some(draws)
}

impl Watcher {
    pub(super) fn attribute_facts(&mut self, draw: Draw, program: &Program, facts: &mut Vec<Fact>) {
        let count = draw.count as usize;
        let order = Rc::new(Order {
            first: if draw.index_type.is_some() {
                draw.base_vertex
            } else {
                draw.start
            },
            count,
            indices: draw
                .index_type
                .map(|ty| self.read_indices(ty, draw.start as usize, count)),
            instances: draw.instances as usize,
            base_instance: draw.base_instance as u32 as usize,
        });
        let (vertex_array, call) = (self.bound_vertex_array(), self.call);
        let mut add = |name: String, supply, location, components, is_integer| {
            let (order, vertex_array) = (order.clone(), vertex_array.clone());
            let stream = Stream {
                supply,
                order,
                components,
                is_integer,
                vertex_array,
                location,
            };
            facts.push(Fact::new(
                name,
                Value::Stream(stream.into()),
                Key::Call(call),
            ));
        };
        if program.built_ins.contains(&"gl_VertexID") {
            add("gl_VertexID".into(), Supply::VertexId, 0, 1, true);
        }
        for (info, first) in &program.attributes {
            let (ty, columns, rows) = shape(info.ty);
            for (column, location) in (*first..).take(columns).enumerate() {
                let name = match columns {
                    1 => format!("attribute `{}`", info.name),
                    _ => format!("column {column} of attribute `{}`", info.name),
                };
                add(
                    name,
                    self.supply(location, &order),
                    location,
                    rows,
                    ty != gl::FLOAT,
                );
            }
        }
    }

    fn supply(&mut self, location: u32, order: &Order) -> Supply {
        let ask = |pname| self.gl.get_vertex_attrib(location, pname);
        if !ask(gl::VERTEX_ATTRIB_ARRAY_ENABLED) {
            let value = numbers(&ask(gl::CURRENT_VERTEX_ATTRIB));
            return Supply::Constant(value.try_into().unwrap_or_default());
        }
        let has_divisors = self.has_promoted(ExtensionId::AngleInstancedArrays)
            || self.has(ExtensionId::WebglMultiDraw);
        let ty = whole(ask(gl::VERTEX_ATTRIB_ARRAY_TYPE));
        let mut layout = ArrayLayout {
            size: whole(ask(gl::VERTEX_ATTRIB_ARRAY_SIZE)) as usize,
            ty,
            normalized: ask(gl::VERTEX_ATTRIB_ARRAY_NORMALIZED).is_true() && ty != gl::FLOAT,
            stride: whole(ask(gl::VERTEX_ATTRIB_ARRAY_STRIDE)) as usize,
            offset: self
                .gl
                .get_vertex_attrib_offset(location, gl::VERTEX_ATTRIB_ARRAY_POINTER)
                as usize,
            divisor: if has_divisors {
                whole(ask(gl::VERTEX_ATTRIB_ARRAY_DIVISOR)) as usize
            } else {
                0
            },
        };
        if layout.stride == 0 {
            layout.stride = layout.length();
        }
        let buffer = ask(gl::VERTEX_ATTRIB_ARRAY_BUFFER_BINDING).into_buffer();
        let bytes = self.read_buffer(&buffer, layout.bytes_of(order.span(layout.divisor)));
        Supply::Array(ArrayRead { layout, bytes })
    }
}
