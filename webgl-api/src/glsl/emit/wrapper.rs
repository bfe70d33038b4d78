//! A `main` that runs the user's, and then finishes its outputs.

use super::{
    Emitter,
    names::{self, UNCLIPPED},
};
use crate::glsl::Dialect;
use crate::glsl::Stage;
use crate::glsl::builtins::BuiltinVariable;
use crate::glsl::extensions::Extension;
use crate::glsl::tree::{Module, Storage, Variable};
use crate::glsl::types::{Base, Scalar, Type};

/// How many clip distances a shader has that [`UNCLIPPED`] acts on, if any.
pub fn switched_distances(module: &Module) -> Option<u32> {
    let is_switched = module.workarounds.switch_clipping
        && module.stage == Stage::Vertex
        && module.uses(BuiltinVariable::ClipDistance);
    module
        .builtin(BuiltinVariable::ClipDistance)
        .filter(|_| is_switched)?
        .declared
        .ty
        .array
}

impl Emitter<'_> {
    pub(super) fn has_wrapper(&self) -> bool {
        self.colors.copied
            || self.copies_point_size
            || self.largest_point().is_some()
            || self.clamps_depth()
            || switched_distances(self.module).is_some()
            || self
                .module
                .variables
                .iter()
                .any(|it| self.missing_components(it) > 0)
    }

    /// How many components a variable lacks, if it is an output that is copied to a wider one.
    pub(super) fn missing_components(&self, variable: &Variable) -> u8 {
        let is_output = variable.storage == Storage::Output && variable.active;
        match variable.declared.ty.base {
            Base::Vector(_, size) if is_output && self.module.workarounds.widen_outputs => 4 - size,
            _ => 0,
        }
    }

    /// Declares the outputs of four components, and adds the statements that fill them to `main`.
    fn widen_outputs(&mut self, main: &mut String) {
        for variable in &self.module.variables {
            let (missing, ty) = (self.missing_components(variable), variable.declared.ty);
            let (Base::Vector(scalar, _), 1..) = (ty.base, missing) else {
                continue;
            };
            let (base, name) = (Base::Vector(scalar, 4), &variable.declared.name);
            let (narrow, wide) = (names::output(name), names::wide_output(name));
            let qualifier = self.output_qualifier(variable);
            let declaration = self.declaration(Type { base, ..ty }, wide);
            put!(self.out, "{qualifier}{declaration};\n");
            let rest = ["1", "0, 1", "0, 0, 1"][usize::from(missing) - 1];
            for element in 0..ty.elements() {
                let index = ty.array.map(|_| format!("[{element}]")).unwrap_or_default();
                put!(
                    *main,
                    "  {wide}{index} = {}({narrow}{index}, {rest});\n",
                    base.keyword()
                );
            }
        }
    }

    fn largest_point(&self) -> Option<u32> {
        let size = self.module.workarounds.clamp_point_size;
        size.filter(|_| self.module.uses(BuiltinVariable::PointSize))
    }

    fn clamps_depth(&self) -> bool {
        self.module.workarounds.clamp_frag_depth && self.module.uses(BuiltinVariable::FragDepth)
    }

    pub(super) fn wrapper(&mut self) {
        if !self.has_wrapper() {
            return;
        }
        let mut main = String::from("void main() {\n  webgl_main();\n");
        if self.colors.copied {
            self.copy_colors(&mut main);
        }
        self.widen_outputs(&mut main);
        if self.copies_point_size {
            main += "  gl_PointSize = webgl_PointSize;\n";
        }
        if let Some(size) = self.largest_point() {
            put!(main, "  gl_PointSize = min(gl_PointSize, {size}.0);\n");
        }
        if let Some(count) = switched_distances(self.module) {
            put!(self.out, "uniform bool {UNCLIPPED};\n");
            for index in 0..count {
                put!(
                    main,
                    "  if ({UNCLIPPED}) gl_ClipDistance[{index}] = max(gl_ClipDistance[{index}], 0.0);\n"
                );
            }
        }
        if self.clamps_depth() {
            let suffix = if self.dialect == Dialect::Es100 {
                "EXT"
            } else {
                ""
            };
            put!(
                main,
                "  gl_FragDepth{suffix} = clamp(gl_FragDepth{suffix}, 0.0, 1.0);\n"
            );
        }
        put!(self.out, "{main}}}\n");
    }

    /// Declares the outputs, and adds the statements that fill them to `main`.
    fn copy_colors(&mut self, main: &mut String) {
        if self.colors.primary > 1 {
            self.require(Extension::DrawBuffers);
        }
        let is_array = !self.module.uses(BuiltinVariable::FragColor);
        let kinds = [
            ("webgl_Color", self.colors.primary, "gl_FragData", ""),
            (
                "webgl_Secondary",
                self.colors.secondary,
                "gl_SecondaryFragDataEXT",
                ", index = 1",
            ),
        ];
        for (variable, count, native, layout) in kinds {
            for buffer in 0..count {
                let mut output = format!("{native}[{buffer}]");
                if self.dialect != Dialect::Es100 {
                    output = format!("{variable}{buffer}");
                    let declaration = self.declaration(Type::vector(Scalar::Float, 4), &output);
                    put!(
                        self.out,
                        "layout(location = {buffer}{layout}) out {declaration};\n"
                    );
                }
                let index = if is_array { &format!("[{buffer}]") } else { "" };
                put!(*main, "  {output} = {variable}{index};\n");
            }
        }
    }
}
