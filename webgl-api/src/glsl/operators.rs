//! The operators, and how tightly each binds.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Plus,
    Negate,
    Not,
    Complement,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
}

impl UnaryOperator {
    pub fn writes(self) -> bool {
        !matches!(
            self,
            Self::Plus | Self::Negate | Self::Not | Self::Complement
        )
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
    Remainder,
    ShiftLeft,
    ShiftRight,
    BitOr,
    BitXor,
    BitAnd,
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
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Relation,
    Shift,
    Sum,
    Product,
    Prefix,
    Postfix,
}

impl BinaryOperator {
    /// In the order of the variants: the symbol, its binding, and that of its right operand.
    const TABLE: [(Self, &'static str, Binding, Binding); 20] = [
        (Self::Sequence, ",", Binding::Sequence, Binding::Assignment),
        (Self::Or, "||", Binding::Or, Binding::Xor),
        (Self::Xor, "^^", Binding::Xor, Binding::And),
        (Self::And, "&&", Binding::And, Binding::BitOr),
        (Self::Equal, "==", Binding::Equality, Binding::Relation),
        (Self::NotEqual, "!=", Binding::Equality, Binding::Relation),
        (Self::Less, "<", Binding::Relation, Binding::Shift),
        (Self::Greater, ">", Binding::Relation, Binding::Shift),
        (Self::LessEqual, "<=", Binding::Relation, Binding::Shift),
        (Self::GreaterEqual, ">=", Binding::Relation, Binding::Shift),
        (Self::Add, "+", Binding::Sum, Binding::Product),
        (Self::Subtract, "-", Binding::Sum, Binding::Product),
        (Self::Multiply, "*", Binding::Product, Binding::Prefix),
        (Self::Divide, "/", Binding::Product, Binding::Prefix),
        (Self::Remainder, "%", Binding::Product, Binding::Prefix),
        (Self::ShiftLeft, "<<", Binding::Shift, Binding::Sum),
        (Self::ShiftRight, ">>", Binding::Shift, Binding::Sum),
        (Self::BitOr, "|", Binding::BitOr, Binding::BitXor),
        (Self::BitXor, "^", Binding::BitXor, Binding::BitAnd),
        (Self::BitAnd, "&", Binding::BitAnd, Binding::Equality),
    ];

    pub fn from_symbol(symbol: &str) -> Option<Self> {
        // The first byte rules out most rows, and is quicker to compare.
        let first = *symbol.as_bytes().first()?;
        let row = Self::TABLE
            .iter()
            .find(|row| row.1.as_bytes()[0] == first && row.1 == symbol);
        row.map(|row| row.0)
    }

    /// Whether it takes only integers. GLSL ES 1.00 has none of these.
    pub fn is_integral(self) -> bool {
        self as usize >= Self::Remainder as usize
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
