//! What a name in an expression refers to.

use super::Checker;
use super::scopes::Symbol;
use crate::glsl::Stage;
use crate::glsl::builtins::{
    Availability, BuiltinFunction, BuiltinVariable, DEPTH_RANGE_TYPE, builtin_constant,
    functions_named,
};
use crate::glsl::diagnostics::Result;
use crate::glsl::extensions::Extension;
use crate::glsl::preprocess::Token;
use crate::glsl::tree::{Constant, Dependence, ExpressionId, Node, Storage, Variable, VariableId};
use crate::glsl::types::{
    Base, Contents, Declared, Field, Scalar, Struct, StructId, StructName, Type,
};

/// `gl_DepthRangeParameters` is the first structure of every module.
const DEPTH_RANGE: StructId = StructId(0);

impl<'a> Checker<'a> {
    /// Declares the built-ins that exist whether or not the shader names them.
    pub(super) fn declare_permanent_builtins(&mut self) {
        let mut fields = Vec::new();
        for (start, name) in (0..).zip(["near", "far", "diff"]) {
            self.fields.insert((DEPTH_RANGE, name), start);
            let declared = self.builtin_declaration(name, Type::FLOAT);
            fields.push(Field {
                declared,
                start,
                is_row_major: false,
            });
        }
        self.module.structs.push(Struct {
            name: StructName::DepthRange,
            fields,
            contents: Contents {
                scalars: 3,
                struct_nesting: 1,
                ..Contents::default()
            },
        });
        let symbol = Symbol::Struct(DEPTH_RANGE);
        self.scopes.declare_builtin(DEPTH_RANGE_TYPE, symbol);
        if self.module.stage == Stage::Vertex {
            // WebGL gives it a value even if the shader never does.
            let position = self.declare_builtin("gl_Position", BuiltinVariable::Position);
            self.module[position].active = true;
        }
    }

    fn builtin_declaration(&self, name: &str, ty: Type) -> Declared {
        let precision = self.module.highest_precision;
        Declared {
            name: name.to_owned(),
            offset: 0,
            ty,
            precision: ty.base.precision_class().and(Some(precision)),
        }
    }

    fn declare_builtin(&mut self, name: &'a str, builtin: BuiltinVariable) -> VariableId {
        use BuiltinVariable as B;
        let vec4 = Type::vector(Scalar::Float, 4);
        let colors = |length: u32| Type {
            array: Some(length.clamp(1, u32::BITS)),
            ..vec4
        };
        let ty = match builtin {
            B::Position | B::FragCoord | B::FragColor | B::SecondaryFragColor => vec4,
            B::PointSize | B::FragDepth => Type::FLOAT,
            B::DrawId | B::VertexId | B::InstanceId | B::SampleId | B::NumSamples => Type::INT,
            // Indices or a declaration may make it longer.
            B::ClipDistance | B::CullDistance => Type {
                array: Some(1),
                ..Type::FLOAT
            },
            B::SampleMask | B::SampleMaskIn => Type {
                array: Some(self.environment.max_samples.div_ceil(32).max(1)),
                ..Type::INT
            },
            B::FrontFacing => Type::BOOL,
            B::PointCoord | B::SamplePosition => Type::vector(Scalar::Float, 2),
            B::FragData => colors(self.module.draw_buffers),
            B::SecondaryFragData => colors(self.environment.max_dual_source_draw_buffers),
            B::DepthRange => Type::of(Base::Struct(DEPTH_RANGE)),
        };
        let declared = self.builtin_declaration(name, ty);
        let variable = Variable::new(declared, Storage::Builtin(builtin));
        let id = VariableId::add(&mut self.module, variable);
        self.scopes.declare_builtin(name, Symbol::Variable(id));
        id
    }

    pub(super) fn is_available(&self, availability: Availability) -> bool {
        availability.includes(self.module.stage, self.module.directives.extensions)
    }

    pub(super) fn expect_available(&self, name: &Token, availability: Availability) -> Result<()> {
        match (availability.stage, availability.extension) {
            (Some(stage), _) if stage != self.module.stage => {
                Err(name.fault(format!("only a {} shader has this", stage.name())))
            }
            (_, Some(extension)) => self.expect_extension(name, extension),
            _ => Ok(()),
        }
    }

    pub fn expect_extension(&self, at: &Token, extension: Extension) -> Result<()> {
        if self.module.directives.extensions.contains(extension) {
            return Ok(());
        }
        let fix = match self.environment.can_have(extension, self.module.version()) {
            true => extension.how_to_enable(),
            false => "WebGL 2 has this only in GLSL ES 3.00, which starts with `#version 300 es`"
                .to_owned(),
        };
        Err(at
            .fault(format!("this needs {}", extension.glsl_name()))
            .with_fix(fix))
    }

    pub(super) fn builtins_named<'n>(
        &self,
        name: &'n str,
    ) -> impl Iterator<Item = &'static BuiltinFunction> + use<'n> {
        functions_named(name, self.module.version())
    }

    /// Whether a name means anything here, or would with an extension or in the other stage.
    pub fn is_declared(&self, name: &str) -> bool {
        self.scopes.get(name).is_some()
            || BuiltinVariable::from_name(name, self.module.version()).is_some()
            || self.builtins_named(name).next().is_some()
            || builtin_constant(name, self.module.version(), self.environment).is_some()
    }

    /// The type that a word names here, if any.
    pub fn type_named(&self, word: &str) -> Option<Base> {
        Base::from_keyword(word, self.module.version()).or_else(|| match self.scopes.get(word)? {
            Symbol::Struct(id) => Some(Base::Struct(id)),
            _ => None,
        })
    }

    pub(super) fn variable_named(&mut self, name: &Token<'a>) -> Result<VariableId> {
        match self.scopes.get(name.text) {
            Some(Symbol::Variable(id) | Symbol::Member(id)) => Ok(id),
            Some(Symbol::Block) => Err(name
                .fault("this is the name of a uniform block, not a variable")
                .with_fix(
                    "use the name after its `}`, or if there is none, a member's name alone",
                )),
            Some(Symbol::Struct(_)) => Err(name.fault("this is a type, not a variable")),
            Some(Symbol::Functions) => Err(name.fault("this is a function, not a variable")),
            None => match BuiltinVariable::from_name(name.text, self.module.version()) {
                Some((builtin, availability)) => {
                    self.expect_available(name, availability)?;
                    let id = self.declare_builtin(name.text, builtin);
                    self.module[id].declared.offset = name.offset;
                    Ok(id)
                }
                None => Err(self.undeclared(name)),
            },
        }
    }

    /// A name used as a value.
    pub fn identifier(&mut self, name: &Token<'a>) -> Result<ExpressionId> {
        if let Some((ty, value, availability)) =
            builtin_constant(name.text, self.module.version(), self.environment)
        {
            self.expect_available(name, availability)?;
            return self.literal(name, ty, &[value]);
        }
        let id = self.variable_named(name)?;
        let in_main = self.current.as_ref().is_some_and(|current| current.is_main);
        let variable = &mut self.module[id];
        variable.mentions += 1;
        variable.assigned_first &= in_main;
        let Declared { ty, precision, .. } = variable.declared;
        let (storage, initializer) = (variable.storage, variable.initializer);
        if storage == Storage::Block && variable.declared.name.is_empty() {
            let block = self.add(name, Node::Variable(id), ty, &[], Dependence::Globals)?;
            return self.select(block, name);
        }
        if storage == Storage::Const
            && let Some(Constant { start, .. }) = initializer.and_then(|id| self.constant(id))
        {
            return self.add_constant(name, ty, Constant { start, precision });
        }
        let dependence = match storage {
            Storage::LoopIndex { .. } => Dependence::LoopIndices,
            Storage::Global | Storage::Uniform | Storage::Block => Dependence::Globals,
            _ => Dependence::Anything,
        };
        self.add(name, Node::Variable(id), ty, &[], dependence)
    }
}
