//! Global variables, and the inputs and outputs whose spelling differs between dialects.

use super::Emitter;
use super::names::{self, Name};
use crate::glsl::builtins::BuiltinVariable;
use crate::glsl::extensions::Extension;
use crate::glsl::tree::{Binding, Interpolation, Sampling, Storage, Variable, VariableId};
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
            Storage::Output => names::output(name),
            Storage::Block => {
                names::instance(self.module.block_name(variable.declared.ty).unwrap_or(name))
            }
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
        match (self.module.stage, self.linkage.other) {
            (Stage::Vertex, Some(_)) => {
                self.partners.get(name).is_some_and(|it| it.active)
                    || self.linkage.captured.contains(&name)
            }
            _ => varying.active,
        }
    }

    /// The variables that the driver's shader has.
    fn needed_variables(&self) -> Vec<(VariableId, &'m Variable)> {
        let is_needed = |variable: &Variable| match variable.storage {
            Storage::Varying => variable.active || self.is_passed_on(variable),
            // The fragment shader reads what the vertex shader must then give.
            Storage::Builtin(builtin) if builtin.is_distance() => {
                variable.active
                    || self
                        .linkage
                        .other
                        .is_some_and(|it| it.stage == Stage::Fragment && it.uses(builtin))
            }
            Storage::Global
            | Storage::Attribute
            | Storage::Uniform
            | Storage::Block
            | Storage::Output
            | Storage::Builtin(_) => variable.active,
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
                Storage::Output if self.missing_components(variable) > 0 => "",
                Storage::Output => self.output_qualifier(variable),
                Storage::Block => {
                    self.uniform_block(id);
                    continue;
                }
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

    fn uniform_block(&mut self, id: VariableId) {
        let (module, ty) = (self.module, self.module[id].declared.ty);
        let (name, instance) = (self.base_name(ty.base), self.variable_name(id));
        put!(self.out, "layout(std140) uniform {name} {{\n");
        for field in module.fields(ty) {
            let layout = if field.is_row_major {
                "layout(row_major) "
            } else {
                ""
            };
            let declaration =
                self.declaration(field.declared.ty, names::member(&field.declared.name));
            put!(self.out, "  {layout}{declaration};\n");
        }
        let length = ty
            .array
            .map(|length| format!("[{length}]"))
            .unwrap_or_default();
        put!(self.out, "}} {instance}{length};\n");
    }

    /// Writes the qualifiers before the last, and gives that.
    pub(super) fn output_qualifier(&mut self, output: &Variable) -> &'static str {
        let location = output.location.unwrap_or(0);
        if output.is_secondary {
            self.require(Extension::BlendFuncExtended);
        }
        let index = if output.is_secondary {
            ", index = 1"
        } else {
            ""
        };
        put!(self.out, "layout(location = {location}{index}) ");
        "out "
    }

    /// Writes the qualifiers before the last, and gives that.
    fn varying_qualifier(&mut self, varying: &'m Variable) -> &'static str {
        // GLSL 3.30 wants both ends to agree on what GLSL ES 3.00 leaves to one of them.
        let partner = self
            .partners
            .get(varying.declared.name.as_str())
            .copied()
            .unwrap_or(varying);
        let (output, input, storage) = match self.module.stage {
            Stage::Vertex => (varying, partner, "out "),
            Stage::Fragment => (partner, varying, "in "),
        };
        if output.invariant
            && (self.dialect, self.module.stage) != (Dialect::Es300, Stage::Fragment)
        {
            self.out += "invariant ";
        }
        if varying.interpolation != Interpolation::Smooth {
            put!(self.out, "{} ", varying.interpolation.keyword());
        }
        if varying.interpolation == Interpolation::NoPerspective {
            self.require(Extension::NoperspectiveInterpolation);
        }
        match input.sampling {
            Sampling::Center => {}
            Sampling::Centroid => self.out += "centroid ",
            Sampling::Sample => {
                self.require(Extension::MultisampleInterpolation);
                self.out += "sample ";
            }
        }
        if self.dialect == Dialect::Es100 {
            "varying "
        } else {
            storage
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
                self.depth_layout();
                return None;
            }
            B::ClipDistance | B::CullDistance => {
                self.require(Extension::ClipCullDistance);
                return Some(if self.module.stage == Stage::Vertex {
                    "out "
                } else {
                    "in "
                });
            }
            B::SampleId | B::SamplePosition | B::SampleMask | B::SampleMaskIn | B::NumSamples => {
                self.require(Extension::SampleVariables);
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

    fn depth_layout(&mut self) {
        let extension = Extension::ConservativeDepth;
        if let Some((layout, name)) = self
            .module
            .depth_layout
            .zip(self.driver_extension(extension))
        {
            self.require(extension);
            put!(
                self.out,
                "#ifdef {name}\nlayout({layout}) out float gl_FragDepth;\n#endif\n"
            );
        }
    }

    /// The start of `main`. Only there can a global get a value that is not constant.
    pub(super) fn initialize_globals(&mut self) {
        if self.linkage.captured.contains(&"gl_PointSize")
            && !self.module.uses(BuiltinVariable::PointSize)
        {
            self.out += "  gl_PointSize = 0.0;\n";
        }
        for (id, variable) in self.needed_variables() {
            let is_written = variable.storage == Storage::Global || self.module.is_output(variable);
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
            } else {
                self.start_value(variable, &name.to_string());
            }
        }
    }

    fn start_value(&mut self, variable: &Variable, name: &str) {
        use BuiltinVariable::{ClipDistance, CullDistance, FragDepth, SampleMask};
        let ty = variable.declared.ty;
        match variable.storage {
            // WebGL 2 asks for zero.
            Storage::Builtin(FragDepth) if !self.module.is_es300() => {
                put!(self.out, "  {name} = gl_FragCoord.z;\n")
            }
            Storage::Builtin(SampleMask) => {
                (0..ty.elements()).for_each(|at| put!(self.out, "  {name}[{at}] = -1;\n"))
            }
            // These take only constant indices.
            Storage::Output | Storage::Builtin(ClipDistance | CullDistance)
                if ty.array.is_some() =>
            {
                self.assign_zero_to_each(name, ty)
            }
            _ => self.assign_zero(name, ty),
        }
    }
}
