//! Advice for the mistakes that beginners make.

use super::Checker;
use crate::glsl::builtins::{BuiltinVariable, functions_named};
use crate::glsl::diagnostics::Fault;
use crate::glsl::environment::Version;
use crate::glsl::preprocess::Token;
use crate::glsl::sampler::Sampler;
use crate::glsl::tree::ExpressionId;
use crate::glsl::types::{Base, Scalar, Type};

impl Checker<'_> {
    /// How to turn a value into one of type `wanted`.
    pub(super) fn conversion_fix(&self, value: ExpressionId, wanted: Type) -> Option<String> {
        let given = self.module[value].ty;
        let name = wanted.base.keyword();
        let scalars = |ty| self.module.contents(ty).scalars;
        given.scalar().and(wanted.scalar())?;
        match self.module.value(value) {
            Some(&[number]) if given == Type::INT && wanted == Type::FLOAT => Some(format!(
                "GLSL ES never turns an int into a float: write `{number}.0` instead of `{number}`"
            )),
            Some(&[number]) if given == Type::INT && wanted == Type::UINT && number >= 0.0 => {
                Some(format!(
                    "GLSL ES never turns an int into a uint: write `{number}u` instead of `{number}`"
                ))
            }
            _ if wanted == Type::BOOL => Some("compare it with something, as in `x > 0`".into()),
            _ if scalars(given) > 1 && scalars(given) + 1 == scalars(wanted) => Some(format!(
                "add the missing component, as in `{name}(..., 1.0)`"
            )),
            _ if scalars(given) == 1 || scalars(given) >= scalars(wanted) => Some(format!(
                "GLSL ES converts nothing by itself: write `{name}(...)` around the value"
            )),
            _ => None,
        }
    }

    /// How to turn an integer scalar or vector into the floating-point one of its size.
    pub(super) fn float_fix(&self, value: ExpressionId) -> Option<String> {
        let ty = self.module[value].ty;
        let floating = as_floating(ty);
        self.conversion_fix(value, floating)
            .filter(|_| floating != ty)
    }

    /// How to make the operands of a binary operator agree.
    pub(super) fn operand_fix(&self, symbol: &str, operands: [ExpressionId; 2]) -> Option<String> {
        let unsigned = |id: ExpressionId| match self.module[id].ty.base {
            Base::Vector(_, size) => self.conversion_fix(id, Type::vector(Scalar::UInt, size)),
            _ => None,
        };
        match operands.map(|id| self.module[id].ty.scalar()) {
            [Some(Scalar::Float), _] if symbol.starts_with('%') => {
                Some("for floats, write `mod(a, b)`".to_owned())
            }
            [Some(Scalar::Int), Some(Scalar::UInt)] => unsigned(operands[0]),
            [Some(Scalar::UInt), Some(Scalar::Int)] => unsigned(operands[1]),
            [Some(Scalar::Int | Scalar::UInt), Some(Scalar::Float)] => self.float_fix(operands[0]),
            [Some(Scalar::Float), Some(Scalar::Int | Scalar::UInt)] => self.float_fix(operands[1]),
            _ => None,
        }
    }

    /// For a fault that GLSL ES 3.00 would not have: says so, if the context takes that version.
    pub fn or_use_es300(&self, fault: Fault) -> Fault {
        match self.environment.webgl2 && !self.module.is_es300() {
            true => {
                fault.with_fix("GLSL ES 3.00 allows this: make `#version 300 es` the first line")
            }
            false => fault,
        }
    }

    /// What to call the language of a shader that is not GLSL ES 3.00.
    pub fn old_language(&self) -> &'static str {
        if self.environment.webgl2 {
            Version::Es100.name()
        } else {
            "WebGL 1"
        }
    }

    /// The error for a name where a declaration should have its type.
    pub fn unknown_type(&self, name: &Token) -> Fault {
        let lowercase = name.text.to_lowercase();
        let mut samplers = Sampler::ALL.into_iter().map(|(_, keyword)| keyword);
        let word = samplers
            .find(|it| it.eq_ignore_ascii_case(name.text))
            .unwrap_or(&lowercase);
        let fix = match word {
            "layout" => Some("WebGL 1 has no layouts: use `bindAttribLocation`".to_owned()),
            word => {
                Base::from_keyword(word, self.module.version()).map(|_| format!("write `{word}`"))
            }
        };
        let fault = name.fault("this is not a type").with_optional_fix(fix);
        let is_newer = matches!(name.text, "layout" | "smooth" | "centroid")
            || Base::from_keyword(name.text, Version::Es300).is_some();
        if is_newer {
            self.or_use_es300(fault)
        } else {
            fault
        }
    }

    /// The error for a name that nothing declares.
    pub fn undeclared(&self, name: &Token) -> Fault {
        let is_es300 = self.module.is_es300();
        let older = functions_named(name.text, Version::Es100).next();
        let fix = match (name.text, older) {
            ("texture", _) if !is_es300 => Some(format!("{} calls it `texture2D` or `textureCube`", self.old_language())),
            ("gl_FragColor", _) => Some("GLSL ES 3.00 has your own outputs instead: declare `out vec4 color;`, and write to that".to_owned()),
            ("gl_FragData", _) => Some("GLSL ES 3.00 has your own outputs instead: declare each as in `layout(location = 0) out vec4 color;`".to_owned()),
            ("gl_FragDepthEXT", _) => Some("GLSL ES 3.00 calls it `gl_FragDepth`".to_owned()),
            (_, Some(older)) if is_es300 && older.is_texture_lookup() => Some(format!("GLSL ES 3.00 calls it `{}`", older.modern_name())),
            _ => {
                let builtins: &[_] = match is_es300 {
                    true => &["gl_Position", "gl_PointSize", "gl_VertexID", "gl_InstanceID"],
                    false => &["gl_Position", "gl_PointSize", "gl_FragColor", "texture2D"],
                };
                let known = self.scopes.names().chain(builtins.iter().copied());
                let alike = known.filter(|known| known.eq_ignore_ascii_case(name.text));
                alike.min().map(|known| format!("write `{known}`"))
            }
        };
        let fault = name.fault("undeclared identifier").with_optional_fix(fix);
        let is_newer = functions_named(name.text, Version::Es300).next().is_some()
            || BuiltinVariable::from_name(name.text, Version::Es300).is_some()
            || Base::from_keyword(name.text, Version::Es300).is_some();
        if is_newer && name.text != "texture" {
            self.or_use_es300(fault)
        } else {
            fault
        }
    }
}

/// The type with `float` in place of `int`.
pub fn as_floating(ty: Type) -> Type {
    match ty.plain() {
        Some(Base::Vector(Scalar::Int | Scalar::UInt, size)) => Type::vector(Scalar::Float, size),
        _ => ty,
    }
}
