//! The operators, and how tightly each binds.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Plus,
    Negate,
    Not,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
}

impl UnaryOperator {
    pub fn writes(self) -> bool {
        !matches!(self, Self::Plus | Self::Negate | Self::Not)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOperator {
    Sequence,
    Or,
    Xor,
    And,
    Equal,
    NotEqual,
    Less,
    Greater,
    LessEqual,
    GreaterEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// How tightly an operator binds, from the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Sequence,
    Assignment,
    Conditional,
    Or,
    Xor,
    And,
    Equality,
    Relation,
    Sum,
    Product,
    Prefix,
    Postfix,
}

impl BinaryOperator {
    /// In the order of the variants: the symbol, its binding, and that of its right operand.
    const TABLE: [(Self, &'static str, Binding, Binding); 14] = [
        (Self::Sequence, ",", Binding::Sequence, Binding::Assignment),
        (Self::Or, "||", Binding::Or, Binding::Xor),
        (Self::Xor, "^^", Binding::Xor, Binding::And),
        (Self::And, "&&", Binding::And, Binding::Equality),
        (Self::Equal, "==", Binding::Equality, Binding::Relation),
        (Self::NotEqual, "!=", Binding::Equality, Binding::Relation),
        (Self::Less, "<", Binding::Relation, Binding::Sum),
        (Self::Greater, ">", Binding::Relation, Binding::Sum),
        (Self::LessEqual, "<=", Binding::Relation, Binding::Sum),
        (Self::GreaterEqual, ">=", Binding::Relation, Binding::Sum),
        (Self::Add, "+", Binding::Sum, Binding::Product),
        (Self::Subtract, "-", Binding::Sum, Binding::Product),
        (Self::Multiply, "*", Binding::Product, Binding::Prefix),
        (Self::Divide, "/", Binding::Product, Binding::Prefix),
    ];

    pub fn from_symbol(symbol: &str) -> Option<Self> {
        let row = Self::TABLE.iter().find(|row| row.1 == symbol);
        row.map(|row| row.0)
    }

    pub fn symbol(self) -> &'static str {
        Self::TABLE[self as usize].1
    }

    pub fn binding(self) -> Binding {
        Self::TABLE[self as usize].2
    }

    pub fn right_binding(self) -> Binding {
        Self::TABLE[self as usize].3
    }
}
