//! Which outputs a shader writes, and whether it can write them directly.

use crate::glsl::Dialect;
use crate::glsl::builtins::BuiltinVariable;
use crate::glsl::tree::Module;

/// How many draw buffers a shader writes, counting from the first.
#[derive(Clone, Copy)]
pub struct ColorOutputs {
    pub primary: u32,
    pub secondary: u32,
    /// Whether the shader writes to plain variables, which are copied to the outputs at its end.
    /// Outputs cannot take a variable index. Only GLSL ES 1.00 broadcasts a colour, and its outputs
    /// are `mediump`.
    pub copied: bool,
}

impl ColorOutputs {
    pub fn of(module: &Module, dialect: Dialect) -> Self {
        use BuiltinVariable::{FragColor, FragData, SecondaryFragColor, SecondaryFragData};
        let secondary = [SecondaryFragColor, SecondaryFragData]
            .into_iter()
            .filter_map(|builtin| module.builtin(builtin))
            .find(|variable| variable.active)
            .map_or(0, |variable| variable.declared.ty.elements());
        let primary = match secondary {
            _ if !module.uses(FragColor) && !module.uses(FragData) => 0,
            0 => module.draw_buffers,
            _ => module.draw_buffers.min(secondary),
        };
        let is_reread = [FragColor, SecondaryFragColor].map(|it| is_reread(module, it));
        Self {
            primary,
            secondary,
            copied: primary > 1
                || module.uses(FragData)
                || module.uses(SecondaryFragData)
                || (dialect == Dialect::Es100 && is_reread.contains(&true)),
        }
    }
}

/// Whether the shader may compute with what it has written to an output.
pub fn is_reread(module: &Module, output: BuiltinVariable) -> bool {
    (module.builtin(output)).is_some_and(|variable| variable.active && variable.mentions > 1)
}
