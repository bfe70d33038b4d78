//! The typed tree of a shader. Its nodes live in the vectors of a [`Module`].

use std::collections::HashSet;
use std::ops::{Index, IndexMut, Range};

pub use super::ids::{ExpressionId, FunctionId, VariableId};
pub use super::operators::{BinaryOperator, Binding, UnaryOperator};
pub use super::variable::{Interpolation, Passing, Sampling, Storage, Variable};

use super::builtins::{BuiltinFunction, BuiltinVariable, DEPTH_RANGE_TYPE};
use super::environment::Version;
use super::preprocess::Directives;
use super::types::{
    Base, Contents, Declared, Field, Precision, Struct, StructId, StructName, Type,
};
use super::{Stage, Workarounds};

#[derive(Clone, Debug)]
pub struct Module {
    pub stage: Stage,
    pub directives: Directives,
    /// The most precise that this stage can be.
    pub highest_precision: Precision,
    /// The draw buffers that the shader can write.
    pub draw_buffers: u32,
    pub structs: Vec<Struct>,
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    /// In the order of the source, operands first.
    pub expressions: Vec<Expression>,
    /// The scalars of every [`Constant`].
    pub scalars: Vec<f64>,
    /// The functions that run, each after those that it calls. `main` is the last.
    pub reachable: Vec<FunctionId>,
    /// Whether arrays are set to zero element by element.
    pub zeroes_without_loops: bool,
    /// What `gl_FragDepth` was declared to do, such as `depth_greater`.
    pub depth_layout: Option<&'static str>,
    pub workarounds: Workarounds,
}

macro_rules! id {
    ($id:ident, $item:ident, $field:ident) => {
        impl $id {
            pub fn add(module: &mut Module, item: $item) -> Self {
                module.$field.push(item);
                Self(module.$field.len() as u32 - 1)
            }
        }

        impl Index<$id> for Module {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0 as usize]
            }
        }

        impl IndexMut<$id> for Module {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.0 as usize]
            }
        }
    };
}

id!(StructId, Struct, structs);
id!(VariableId, Variable, variables);
id!(FunctionId, Function, functions);
id!(ExpressionId, Expression, expressions);

impl Module {
    pub fn version(&self) -> Version {
        self.directives.version
    }

    pub fn is_es300(&self) -> bool {
        self.version() == Version::Es300
    }

    /// The name of the uniform block whose instances have this type.
    pub fn block_name(&self, ty: Type) -> Option<&str> {
        match ty.base {
            Base::Struct(id) => match &self[id].name {
                StructName::Block(name) => Some(name),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn fields(&self, ty: Type) -> &[Field] {
        match ty.base {
            Base::Struct(id) => &self[id].fields,
            _ => &[],
        }
    }

    /// Whether a variable is one that this stage passes on.
    pub fn is_output(&self, variable: &Variable) -> bool {
        match variable.storage {
            Storage::Builtin(builtin) => builtin.is_output(self.stage),
            Storage::Varying => self.stage == Stage::Vertex,
            storage => storage == Storage::Output,
        }
    }

    /// Whether an expression assigns anything, or calls a function that might.
    pub fn has_effect(&self, id: ExpressionId) -> bool {
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            match &self[id].node {
                Node::Assign(..) | Node::Call(Callee::Function(_), _) => return true,
                Node::Call(Callee::Builtin(builtin), _) if builtin.writes() => return true,
                Node::Unary(operator, _) if operator.writes() => return true,
                node => pending.extend(node.operands()),
            }
        }
        false
    }

    pub fn contents(&self, ty: Type) -> Contents {
        let leaf = |scalars: u8| Contents {
            scalars: scalars.into(),
            samplers: ty.base.is_sampler().into(),
            ..Contents::default()
        };
        let element = match ty.base {
            Base::Struct(id) => self[id].contents,
            Base::Vector(_, size) => leaf(size),
            Base::Matrix(columns, rows) => leaf(columns * rows),
            Base::Sampler(_) => leaf(1),
            Base::Void => leaf(0),
        };
        Contents {
            scalars: element.scalars * u64::from(ty.elements()),
            samplers: element.samplers * u64::from(ty.elements()),
            has_array: element.has_array || ty.array.is_some(),
            ..element
        }
    }

    /// A type as the user would write it.
    pub fn type_name(&self, ty: Type) -> String {
        let base = match ty.base {
            Base::Struct(id) => match &self[id].name {
                StructName::Global(name) | StructName::Local(name) | StructName::Block(name) => {
                    name
                }
                StructName::DepthRange => DEPTH_RANGE_TYPE,
                StructName::Anonymous => "struct",
            },
            base => base.keyword(),
        };
        match ty.array {
            Some(length) => format!("{base}[{length}]"),
            None => base.to_owned(),
        }
    }

    /// The scalars of a constant expression, with a matrix in column order.
    pub fn value(&self, id: ExpressionId) -> Option<&[f64]> {
        let Node::Constant(Constant { start, .. }) = self[id].node else {
            return None;
        };
        let length = self.contents(self[id].ty).scalars as usize;
        Some(&self.scalars[start as usize..][..length])
    }

    /// The expression that a chain of indices, fields and swizzles starts from.
    pub fn root(&self, mut id: ExpressionId) -> ExpressionId {
        while let Node::Index(base, _) | Node::Field(base, _) | Node::Swizzle(base, _) =
            self[id].node
        {
            id = base;
        }
        id
    }

    /// The arrays that a chain of indices and fields indexes by a variable, each with that index,
    /// from the last in the chain to the first.
    pub fn variable_indices(&self, mut id: ExpressionId) -> Vec<(ExpressionId, ExpressionId)> {
        let mut found = Vec::new();
        while let Node::Index(base, _) | Node::Field(base, _) = self[id].node {
            if let Node::Index(_, index) = self[id].node
                && self.value(index).is_none()
            {
                found.push((base, index));
            }
            id = base;
        }
        found
    }

    pub fn variables_in(&self, storage: Storage) -> impl Iterator<Item = &Variable> {
        let all = self.variables.iter();
        all.filter(move |variable| variable.storage == storage)
    }

    /// The names of the variables of one kind that code that runs names.
    pub fn active_names(&self, storage: Storage) -> HashSet<&str> {
        let active = self.variables_in(storage).filter(|it| it.active);
        active.map(|it| it.declared.name.as_str()).collect()
    }

    /// A built-in variable, if the shader names it.
    pub fn builtin(&self, builtin: BuiltinVariable) -> Option<&Variable> {
        self.variables_in(Storage::Builtin(builtin)).next()
    }

    /// Whether code that runs names a built-in variable.
    pub fn uses(&self, builtin: BuiltinVariable) -> bool {
        self.builtin(builtin)
            .is_some_and(|variable| variable.active)
    }
}

#[derive(Clone, Debug)]
pub struct Function {
    pub declared: Declared,
    pub parameters: Vec<Parameter>,
    pub has_prototype: bool,
    pub definition: Option<Definition>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    /// The name may be empty.
    pub declared: Declared,
    pub passing: Passing,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub parameters: Vec<VariableId>,
    pub body: Vec<Statement>,
    /// The part of [`Module::expressions`] that is in the body.
    pub expressions: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum Statement {
    Declare(VariableId),
    Expression(ExpressionId),
    Block(Vec<Statement>),
    If {
        condition: ExpressionId,
        accept: Vec<Statement>,
        reject: Vec<Statement>,
    },
    For(Loop, Vec<Statement>),
    While(Repeat, Vec<Statement>),
    /// A loop of one pass, with no `break` or `continue` of its own.
    Once(Vec<Statement>),
    Return(Option<ExpressionId>),
    Break,
    Continue,
    Discard,
}

/// The header of a loop whose turns are known only as it runs.
#[derive(Clone, Copy, Debug)]
pub struct Repeat {
    pub condition: ExpressionId,
    pub step: Option<ExpressionId>,
    /// False for `do`.
    pub tests_first: bool,
}

/// The header of a `for` that counts from one constant to another.
#[derive(Clone, Copy, Debug)]
pub struct Loop {
    pub index: VariableId,
    pub condition: ExpressionId,
    pub step: ExpressionId,
    pub turns: Turns,
}

/// Bounds on how often a loop runs its body, unless that leaves it. `u64::MAX` is for ever.
#[derive(Clone, Copy, Debug)]
pub struct Turns {
    pub least: u64,
    pub most: u64,
}

#[derive(Clone, Debug)]
pub struct Expression {
    pub node: Node,
    pub ty: Type,
    pub dependence: Dependence,
    /// The levels in its tree.
    pub depth: u16,
}

/// The least predictable thing that the value of an expression depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dependence {
    Constants,
    /// Up to here, it is Appendix A's "constant-index-expression".
    LoopIndices,
    /// Uniforms and global variables. Up to here, it can initialise a global variable.
    Globals,
    Anything,
}

#[derive(Clone, Debug)]
pub enum Node {
    /// Every constant expression is folded into one of these.
    Constant(Constant),
    Variable(VariableId),
    Unary(UnaryOperator, ExpressionId),
    Binary(BinaryOperator, ExpressionId, ExpressionId),
    /// `=`, or with an operator `+=` and the like.
    Assign(Option<BinaryOperator>, ExpressionId, ExpressionId),
    Conditional([ExpressionId; 3]),
    Index(ExpressionId, ExpressionId),
    Field(ExpressionId, u32),
    /// The type of the expression tells how many of the components count.
    Swizzle(ExpressionId, [u8; 4]),
    Call(Callee, Box<[ExpressionId]>),
}

impl Node {
    pub fn operands(&self) -> impl Iterator<Item = ExpressionId> {
        let (pair, list): (_, &[_]) = match *self {
            Self::Constant(_) | Self::Variable(_) => ([None; 2], &[]),
            Self::Unary(_, a) | Self::Field(a, _) | Self::Swizzle(a, _) => ([Some(a), None], &[]),
            Self::Binary(_, a, b) | Self::Assign(_, a, b) | Self::Index(a, b) => {
                ([Some(a), Some(b)], &[])
            }
            Self::Conditional(ref all) => ([None; 2], all),
            Self::Call(_, ref all) => ([None; 2], all),
        };
        pair.into_iter().flatten().chain(list.iter().copied())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Constant {
    /// Where it is in [`Module::scalars`].
    pub start: u32,
    /// A literal has none. A `const` variable raises what is computed from it to its own.
    pub precision: Option<Precision>,
}

#[derive(Clone, Copy, Debug)]
pub enum Callee {
    /// Of the type of the expression.
    Constructor,
    Builtin(&'static BuiltinFunction),
    Function(FunctionId),
}
