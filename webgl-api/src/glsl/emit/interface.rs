//! Global variables, and the inputs and outputs whose spelling differs between dialects.

use super::Emitter;
use super::names::{self, Name};
use crate::glsl::builtins::BuiltinVariable;
use crate::glsl::environment::Extension;
use crate::glsl::tree::{Binding, Storage, Variable, VariableId};
use crate::glsl::types::{Scalar, Type};
use crate::glsl::{Dialect, Stage};

impl<'m> Emitter<'m> {
    pub(super) fn variable_name(&self, id: VariableId) -> Name<'m> {
        use BuiltinVariable as B;
        let variable = &self.module[id];
        let name = variable.declared.name.as_str();
        let is_native = self.dialect == Dialect::Es100 && !self.colors.copied;
        match variable.storage {
            Storage::Attribute => names::attribute(name),
            Storage::Uniform => names::uniform(name),
            Storage::Varying => names::varying(name),
            Storage::Builtin(builtin) => names::verbatim(match builtin {
                B::DrawId => names::DRAW_ID,
                B::FragCoord if self.is_widened(id) => "webgl_FragCoord",
                B::PointCoord if self.is_widened(id) => "webgl_PointCoord",
                B::PointSize if self.is_widened(id) => "webgl_PointSize",
                B::FragDepth if self.dialect != Dialect::Es100 => "gl_FragDepth",
                B::FragColor | B::FragData if !is_native => "webgl_Color",
                B::SecondaryFragColor | B::SecondaryFragData if !is_native => "webgl_Secondary",
                _ => name,
            }),
            _ => names::private(id.0, name),
        }
    }

    /// Whether a plain variable stands for a built-in that the dialect makes `mediump`.
    fn is_widened(&self, id: VariableId) -> bool {
        use BuiltinVariable::{FragCoord, PointCoord, PointSize};
        match self.module[id].storage {
            Storage::Builtin(FragCoord) => self.dialect == Dialect::Es100,
            Storage::Builtin(PointCoord) => self.dialect != Dialect::Core330,
            Storage::Builtin(PointSize) => self.copies_point_size,
            _ => false,
        }
    }

    fn is_passed_on(&self, varying: &Variable) -> bool {
        let name = varying.declared.name.as_str();
        self.read_varyings
            .as_ref()
            .map_or(varying.active, |read| read.contains(name))
    }

    /// The variables that the driver's shader has.
    fn needed_variables(&self) -> Vec<(VariableId, &'m Variable)> {
        let is_needed = |variable: &Variable| match variable.storage {
            Storage::Varying => variable.active || self.is_passed_on(variable),
            Storage::Global | Storage::Attribute | Storage::Uniform | Storage::Builtin(_) => {
                variable.active
            }
            _ => false,
        };
        let all = (0..).map(VariableId).zip(&self.module.variables);
        all.filter(|(_, variable)| is_needed(variable)).collect()
    }

    pub(super) fn globals(&mut self) {
        let is_es100 = self.dialect == Dialect::Es100;
        for (id, variable) in self.needed_variables() {
            let qualifier = match variable.storage {
                Storage::Attribute if is_es100 => "attribute ",
                Storage::Attribute => "in ",
                Storage::Uniform => "uniform ",
                Storage::Varying if self.is_passed_on(variable) => self.varying_qualifier(variable),
                Storage::Builtin(builtin) => match self.builtin_qualifier(builtin, variable) {
                    Some(qualifier) => qualifier,
                    None if self.is_widened(id) => "",
                    None => continue,
                },
                _ => "",
            };
            let precision = match variable.storage {
                Storage::Uniform => self.narrowed.of_uniform(&variable.declared),
                _ => "",
            };
            let declaration = self.declaration(variable.declared.ty, self.variable_name(id));
            put!(self.out, "{qualifier}{precision}{declaration};\n");
        }
    }

    fn varying_qualifier(&self, varying: &Variable) -> &'static str {
        match (self.dialect, self.module.stage, varying.invariant) {
            (Dialect::Es100, _, true) => "invariant varying ",
            (Dialect::Es100, _, false) => "varying ",
            (_, Stage::Vertex, true) => "invariant out ",
            (_, Stage::Vertex, false) => "out ",
            // GLSL 3.30 wants both ends to say so, and GLSL ES 3.00 forbids it on an input.
            (Dialect::Core330, Stage::Fragment, true) => "invariant in ",
            (_, Stage::Fragment, _) => "in ",
        }
    }

    /// Writes what a built-in needs, and gives the qualifier of the variable that replaces it.
    fn builtin_qualifier(
        &mut self,
        builtin: BuiltinVariable,
        variable: &Variable,
    ) -> Option<&'static str> {
        use BuiltinVariable as B;
        let output = match builtin {
            B::DrawId => return Some("uniform "),
            B::FragColor | B::FragData => "layout(location = 0) out ",
            B::SecondaryFragColor | B::SecondaryFragData => {
                self.require(Extension::BlendFuncExtended);
                "layout(location = 0, index = 1) out "
            }
            B::FragDepth => {
                self.require(Extension::FragDepth);
                return None;
            }
            B::Position | B::PointSize if variable.invariant => {
                put!(self.out, "invariant {};\n", variable.declared.name);
                return None;
            }
            _ => return None,
        };
        match self.colors.copied {
            true => Some(""),
            false => (self.dialect != Dialect::Es100).then_some(output),
        }
    }

    /// The start of `main`. Only there can a global get a value that is not constant.
    pub(super) fn initialize_globals(&mut self) {
        for (id, variable) in self.needed_variables() {
            let is_written = match variable.storage {
                Storage::Global => true,
                Storage::Varying => self.module.stage == Stage::Vertex,
                Storage::Builtin(builtin) => builtin.is_output(),
                _ => false,
            };
            if !is_written && self.is_widened(id) {
                let name = self.variable_name(id);
                put!(self.out, "  {name} = {};\n", variable.declared.name);
            }
            if !is_written || variable.assigned_first {
                continue;
            }
            let name = self.variable_name(id);
            if let Some(value) = variable.initializer {
                put!(self.out, "  {name} = ");
                self.expression(value, Binding::Assignment);
                self.out.push_str(";\n");
            } else if variable.storage == Storage::Builtin(BuiltinVariable::FragDepth) {
                put!(self.out, "  {name} = gl_FragCoord.z;\n");
            } else {
                self.assign_zero(&name.to_string(), variable.declared.ty);
            }
        }
    }

    pub(super) fn copy_point_size(&mut self) {
        if self.copies_point_size {
            self.out += "void main() {\n  webgl_main();\n  gl_PointSize = webgl_PointSize;\n}\n";
        }
    }

    /// The outputs, and a `main` that runs the user's and then fills them.
    pub(super) fn copy_colors(&mut self) {
        if !self.colors.copied {
            return;
        }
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
        let mut main = String::from("void main() {\n  webgl_main();\n");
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
                put!(main, "  {output} = {variable}{index};\n");
            }
        }
        put!(self.out, "{main}}}\n");
    }
}
