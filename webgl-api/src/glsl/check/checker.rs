//! The state of the checker, and how it adds a node to the tree.

use std::collections::HashMap;

use super::scopes::Scopes;
use crate::glsl::diagnostics::{Report, Result};
use crate::glsl::preprocess::{Directives, Token};
use crate::glsl::tree::{
    Constant, Dependence, Expression, ExpressionId, FunctionId, Module, Node, VariableId,
};
use crate::glsl::types::{Precision, StructId, Type};
use crate::glsl::{Environment, Stage, limits};

/// The function whose body is being read.
pub struct CurrentFunction {
    pub(super) id: FunctionId,
    pub(super) is_main: bool,
    pub(super) parameters: Vec<VariableId>,
    pub(super) first_expression: usize,
    pub(super) has_return: bool,
}

pub struct Checker<'a> {
    pub module: Module,
    pub scopes: Scopes<'a>,
    pub(super) environment: &'a Environment,
    pub report: &'a mut Report,
    /// Functions by their name and the types of their parameters.
    pub(super) overloads: HashMap<(&'a str, Vec<Type>), FunctionId>,
    pub(super) fields: HashMap<(StructId, &'a str), u32>,
    pub(super) current: Option<CurrentFunction>,
    /// Whether an error has already said that `float` has no default precision, or explains why.
    pub precision_is_reported: bool,
    /// What `layout(...) uniform;` has last said.
    pub blocks_are_row_major: bool,
    /// The built-in variables that the shader has declared again.
    pub(super) redeclared: Vec<VariableId>,
    pub(super) declared_scalars: u64,
    pub(super) generated_scalars: u64,
}

impl<'a> Checker<'a> {
    pub fn new(
        stage: Stage,
        environment: &'a Environment,
        directives: Directives,
        report: &'a mut Report,
    ) -> Self {
        let has_highp = stage == Stage::Vertex || environment.fragment_precision_high;
        let module = Module {
            stage,
            directives,
            highest_precision: match has_highp {
                true => Precision::High,
                false => Precision::Medium,
            },
            draw_buffers: match directives.extensions.draw_buffers {
                true => environment.max_draw_buffers.clamp(1, u32::BITS),
                false => 1,
            },
            structs: Vec::new(),
            variables: Vec::with_capacity(32),
            functions: Vec::new(),
            expressions: Vec::with_capacity(128),
            scalars: Vec::new(),
            reachable: Vec::new(),
            zeroes_without_loops: environment.workarounds.zero_without_loops,
            depth_layout: None,
            workarounds: environment.workarounds,
        };
        let mut checker = Self {
            module,
            scopes: Scopes::new(stage),
            environment,
            report,
            overloads: HashMap::new(),
            fields: HashMap::new(),
            current: None,
            precision_is_reported: false,
            blocks_are_row_major: false,
            redeclared: Vec::new(),
            declared_scalars: 0,
            generated_scalars: 0,
        };
        checker.declare_permanent_builtins();
        checker
    }

    /// A constant with these scalars, converted to `ty`.
    pub fn literal(&mut self, at: &Token, ty: Type, value: &[f64]) -> Result<ExpressionId> {
        self.folded(at, ty, value, &[])
    }

    /// The constant result of an operation, as precise as the most precise of its operands.
    pub(super) fn folded(
        &mut self,
        at: &Token,
        ty: Type,
        value: &[f64],
        operands: &[ExpressionId],
    ) -> Result<ExpressionId> {
        let precisions = operands.iter().map(|&id| self.constant(id)?.precision);
        let constant = Constant {
            start: self.module.scalars.len() as u32,
            precision: precisions.max().flatten(),
        };
        let convert = |&x: &f64| ty.scalar().map_or(x, |scalar| scalar.convert(x));
        self.module.scalars.extend(value.iter().map(convert));
        if self.module.contents(ty).has_array {
            self.generate_constant(at, ty)?;
        }
        self.add_constant(at, ty, constant)
    }

    pub(super) fn add_constant(
        &mut self,
        at: &Token,
        ty: Type,
        constant: Constant,
    ) -> Result<ExpressionId> {
        // An array is written out once, however often it is named.
        if !self.module.contents(ty).has_array {
            self.generate_constant(at, ty)?;
        }
        let precision = ty.base.precision_class().and(constant.precision);
        let node = Node::Constant(Constant {
            precision,
            ..constant
        });
        self.add(at, node, ty, &[], Dependence::Constants)
    }

    fn generate_constant(&mut self, at: &Token, ty: Type) -> Result<()> {
        // Writing a structure out repeats the names of its types, which may be long.
        let weight = if ty.base.scalar().is_some() { 1 } else { 16 };
        self.generate(at, weight * self.module.contents(ty).scalars)
    }

    pub(super) fn constant(&self, id: ExpressionId) -> Option<Constant> {
        match self.module[id].node {
            Node::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    /// The values of the operands, if all are constant.
    pub(super) fn values(&self, operands: &[ExpressionId]) -> Option<Vec<&[f64]>> {
        operands.iter().map(|&id| self.module.value(id)).collect()
    }

    /// Adds a node that depends on its operands and on `dependence`.
    pub(super) fn add(
        &mut self,
        at: &Token,
        node: Node,
        ty: Type,
        operands: &[ExpressionId],
        dependence: Dependence,
    ) -> Result<ExpressionId> {
        let mut expression = Expression {
            node,
            ty,
            dependence,
            depth: 1,
        };
        for &id in operands {
            expression.dependence = expression.dependence.max(self.module[id].dependence);
            expression.depth = expression.depth.max(self.module[id].depth + 1);
        }
        if expression.depth > limits::EXPRESSION_DEPTH {
            let limit = limits::EXPRESSION_DEPTH;
            return Err(at
                .fault(format!(
                    "this expression passes the limit of {limit} levels"
                ))
                .with_fix("split it into several statements")
                .into_final());
        }
        Ok(ExpressionId::add(&mut self.module, expression))
    }

    /// Counts work and output that are not in proportion to the source against their limit.
    pub(super) fn generate(&mut self, at: &Token, scalars: u64) -> Result<()> {
        self.generated_scalars = self.generated_scalars.saturating_add(scalars);
        if self.generated_scalars > limits::GENERATED_SCALARS {
            return Err(at
                .fault(format!(
                    "constants and sampler indexing expand past the limit of {} values",
                    limits::GENERATED_SCALARS
                ))
                .into_final());
        }
        Ok(())
    }

    pub fn warn(&mut self, at: &Token, message: &str) {
        self.report.warn(at.fault(message));
    }

    pub(super) fn type_of(&self, id: ExpressionId) -> String {
        self.module.type_name(self.module[id].ty)
    }

    /// Refuses a value of the wrong type. `what` names the thing that has the right one.
    pub fn expect_type(&self, at: &Token, what: &str, ty: Type, value: ExpressionId) -> Result<()> {
        if self.module[value].ty == ty {
            return Ok(());
        }
        let (wanted, given) = (self.module.type_name(ty), self.type_of(value));
        Err(at
            .fault(format!("{what} is `{wanted}`, but the value is `{given}`"))
            .with_optional_fix(self.conversion_fix(value, ty)))
    }

    /// Refuses the types that cannot be copied or compared as a whole.
    pub(super) fn expect_copyable(&self, at: &Token, ty: Type, action: &str) -> Result<()> {
        let contents = self.module.contents(ty);
        let subject = match ty {
            Type::VOID => "`void`",
            _ if contents.samplers > 0 => "a sampler, or anything that holds one,",
            _ if contents.has_array && !self.module.is_es300() => {
                "an array, or a structure that holds one,"
            }
            _ => return Ok(()),
        };
        Err(at.fault(format!("{subject} cannot be {action}")))
    }
}
