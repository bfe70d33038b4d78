//! Constants, and the zeros that variables start with.

use super::{Emitter, names};
use crate::glsl::tree::Constant;
use crate::glsl::types::{Base, Scalar, StructId, Type};

impl Emitter<'_> {
    /// Writes a constant. A literal is only as precise as what it is combined with, so beside
    /// narrowed uniforms one that has a precision of its own gets a name.
    pub(super) fn constant(&mut self, ty: Type, value: &[f64], constant: Constant) {
        let (base, Constant { start, precision }) = (ty.base, constant);
        if self.module.contents(ty).has_array {
            return self.named_array(ty, value, start);
        }
        if precision.is_none() || self.narrowed.is_empty() {
            return self.literal(base, value);
        }
        let key = self.capture(|this| this.literal(base, value));
        let number = match self.named_constants.get(&key) {
            Some(&number) => number,
            None => {
                let number = self.next_helper();
                let name = format!("webgl_const{number}");
                let declaration = self.declaration(Type::of(base), name);
                put!(self.finished, "const {declaration} = {key};\n");
                self.named_constants.insert(key, number);
                number
            }
        };
        put!(self.out, "webgl_const{number}");
    }

    /// A table is written once, however often it is used.
    fn named_array(&mut self, ty: Type, value: &[f64], start: u32) {
        if !self.named_arrays.contains_key(&(start, ty)) {
            let number = self.next_helper();
            let literal = self.capture(|this| this.any_literal(ty, value));
            let declaration = self.declaration(ty, format!("webgl_const{number}"));
            put!(self.finished, "const {declaration} = {literal};\n");
            self.named_arrays.insert((start, ty), number);
        }
        put!(self.out, "webgl_const{}", self.named_arrays[&(start, ty)]);
    }

    fn any_literal(&mut self, ty: Type, value: &[f64]) {
        let Some(length) = ty.array else {
            return self.literal(ty.base, value);
        };
        let name = self.type_name(ty);
        put!(self.out, "{name}(");
        for (position, element) in value.chunks(value.len() / length as usize).enumerate() {
            self.out.push_str(if position > 0 { ", " } else { "" });
            self.literal(ty.base, element);
        }
        self.out.push(')');
    }

    /// Writes a literal, or a constructor of literals.
    pub(super) fn literal(&mut self, base: Base, mut value: &[f64]) {
        if let Base::Vector(scalar, 1) = base {
            return self.scalar(scalar, value[0]);
        }
        let name = self.base_name(base);
        put!(self.out, "{name}(");
        if let Base::Struct(id) = base {
            let module = self.module;
            for field in &module[id].fields {
                let ty = field.declared.ty;
                let scalars = module.contents(ty).scalars as usize;
                self.out.push_str(if field.start > 0 { ", " } else { "" });
                self.any_literal(ty, &value[field.start as usize..][..scalars]);
            }
        } else if let Some(scalar) = base.scalar() {
            if matches!(base, Base::Vector(..))
                && value.iter().all(|x| x.to_bits() == value[0].to_bits())
            {
                value = &value[..1];
            }
            for (position, &component) in value.iter().enumerate() {
                self.out.push_str(if position > 0 { ", " } else { "" });
                self.scalar(scalar, component);
            }
        }
        self.out.push(')');
    }

    fn scalar(&mut self, scalar: Scalar, value: f64) {
        match scalar {
            Scalar::Bool => put!(self.out, "{}", value != 0.0),
            // Without its sign, the lowest integer would be out of range.
            Scalar::Int if value as i32 == i32::MIN => self.out.push_str("(-2147483647 - 1)"),
            Scalar::Int => put!(self.out, "{}", value as i32),
            Scalar::UInt => put!(self.out, "{}u", value as u32),
            Scalar::Float
                if self.module.is_es300() && value != 0.0 && !(value as f32).is_normal() =>
            {
                put!(
                    self.out,
                    "uintBitsToFloat({:#x}u)",
                    (value as f32).to_bits()
                )
            }
            // No literal is infinite or NaN. In GLSL ES 1.00, these stand for them in Chromium.
            Scalar::Float if value.is_nan() => put!(self.out, "{:?}", f32::MIN),
            Scalar::Float => put!(self.out, "{:?}", (value as f32).clamp(f32::MIN, f32::MAX)),
        }
    }

    /// Writes a statement that sets all of `place` to zero.
    pub(super) fn assign_zero(&mut self, place: &str, ty: Type) {
        if ty.array.is_some() && self.module.zeroes_without_loops {
            return self.assign_zero_to_each(place, ty);
        }
        self.start_line();
        let mut element = "";
        if let Some(length) = ty.array {
            let suffix = self.condition_suffix();
            put!(
                self.out,
                "for (int webgl_i = 0; webgl_i < {length}{suffix}; ++webgl_i) "
            );
            element = "[webgl_i]";
        }
        if let Base::Struct(id) = ty.base {
            self.define_zero_function(id);
            put!(self.out, "webgl_zero{}({place}{element})", id.0);
        } else {
            put!(self.out, "{place}{element} = ");
            self.literal(ty.base, &[0.0]);
        }
        self.out.push_str(";\n");
    }

    pub(super) fn assign_zero_to_each(&mut self, array: &str, ty: Type) {
        for at in 0..ty.elements() {
            self.assign_zero(&format!("{array}[{at}]"), Type::of(ty.base));
        }
    }

    /// A function, because a constructor cannot make arrays, and would repeat every field.
    fn define_zero_function(&mut self, id: StructId) {
        if !self.zeroed_structs.insert(id) {
            return;
        }
        let structure = &self.module[id];
        let function = self.capture(|this| {
            let ty = this.base_name(Base::Struct(id));
            put!(this.out, "void webgl_zero{}(out {ty} s) {{\n", id.0);
            this.indent = 1;
            for field in &structure.fields {
                let name = names::field(structure, &field.declared.name);
                this.assign_zero(&format!("s.{name}"), field.declared.ty);
            }
        });
        put!(self.finished, "{function}}}\n");
    }
}
