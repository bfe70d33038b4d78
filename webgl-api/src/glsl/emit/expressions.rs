//! Expressions, with only the brackets that they need.

use super::{Emitter, names};
use crate::glsl::Dialect;
use crate::glsl::tree::{
    BinaryOperator, Binding, Callee, ExpressionId, Node, Storage, UnaryOperator,
};
use crate::glsl::types::{Base, Type};

impl<'m> Emitter<'m> {
    /// Writes an expression where it must bind at least as tightly as `context`.
    pub(super) fn expression(&mut self, id: ExpressionId, context: Binding) {
        let bracketed = self.binding(id) < context;
        if bracketed {
            self.out.push('(');
        }
        let module = self.module;
        match module[id].node {
            Node::Constant(constant) => {
                let value = module.value(id).unwrap_or_default();
                self.constant(module[id].ty, value, constant);
            }
            Node::Variable(variable) => self.name(self.variable_name(variable)),
            Node::Unary(operator, operand) => self.unary(operator, operand),
            Node::Binary(operator, left, right) => {
                self.expression(left, operator.binding());
                let space = if operator == BinaryOperator::Sequence {
                    ""
                } else {
                    " "
                };
                self.out.extend([space, operator.symbol(), " "]);
                self.expression(right, operator.right_binding());
            }
            Node::Assign(operator, target, value) => {
                self.expression(target, Binding::Prefix);
                self.out
                    .extend([" ", operator.map_or("", BinaryOperator::symbol), "= "]);
                self.expression(value, Binding::Assignment);
            }
            Node::Conditional([condition, accept, reject]) => {
                self.expression(condition, Binding::Or);
                self.out.push_str(" ? ");
                self.expression(accept, Binding::Or);
                self.out.push_str(" : ");
                self.expression(reject, Binding::Conditional);
            }
            Node::Index(base, index) => self.index(base, index),
            Node::Field(base, position) => {
                self.expression(base, Binding::Postfix);
                self.field(base, position);
            }
            Node::Swizzle(base, components) => {
                self.expression(base, Binding::Postfix);
                self.swizzle(&components[..module.contents(module[id].ty).scalars as usize]);
            }
            Node::Call(callee, ref arguments) => self.call(id, callee, arguments),
        }
        if bracketed {
            self.out.push(')');
        }
    }

    fn binding(&self, id: ExpressionId) -> Binding {
        match self.module[id].node {
            Node::Binary(operator, ..) => operator.binding(),
            Node::Assign(..) => Binding::Assignment,
            Node::Conditional(_) => Binding::Conditional,
            Node::Unary(..) => Binding::Prefix,
            // A negative literal starts with an operator, but is never the operand of a prefix or a
            // postfix: that would have been folded.
            _ => Binding::Postfix,
        }
    }

    fn name(&mut self, name: names::Name) {
        put!(self.out, "{name}");
    }

    fn unary(&mut self, operator: UnaryOperator, operand: ExpressionId) {
        let (before, after) = match operator {
            UnaryOperator::Plus => ("+", ""),
            UnaryOperator::Negate => ("-", ""),
            UnaryOperator::Not => ("!", ""),
            UnaryOperator::Complement => ("~", ""),
            UnaryOperator::PreIncrement => ("++", ""),
            UnaryOperator::PreDecrement => ("--", ""),
            UnaryOperator::PostIncrement => ("", "++"),
            UnaryOperator::PostDecrement => ("", "--"),
        };
        self.out.push_str(before);
        self.expression(operand, Binding::Postfix);
        self.out.push_str(after);
    }

    /// Writes `.name` for a field of `base`.
    pub(super) fn field(&mut self, base: ExpressionId, position: u32) {
        if let Base::Struct(id) = self.module[base].ty.base {
            let structure = &self.module[id];
            let name = &structure.fields[position as usize].declared.name;
            put!(self.out, ".{}", names::field(structure, name));
        }
    }

    fn swizzle(&mut self, components: &[u8]) {
        let letter = |&component: &u8| ['x', 'y', 'z', 'w'][usize::from(component)];
        self.out.push('.');
        self.out.extend(components.iter().map(letter));
    }

    fn index(&mut self, base: ExpressionId, index: ExpressionId) {
        let module = self.module;
        let length = module[base].ty.indexed().map_or(1, |(_, length)| length);
        let last = length - 1;
        if let Some(&[position]) = module.value(index) {
            self.expression(base, Binding::Postfix);
            return put!(self.out, "[{position}]");
        }
        let unswizzled = self.unswizzled(base);
        self.expression(
            unswizzled.as_ref().map_or(base, |it| it.0),
            Binding::Postfix,
        );
        if let Some((_, order)) = &unswizzled {
            let order: Vec<_> = order.iter().map(u8::to_string).collect();
            put!(self.out, "[ivec{length}({})", order.join(", "));
        }
        let (before, after) = match module[index].node {
            Node::Variable(id) if stays_below(module[id].storage, length) => ("[", "]".to_owned()),
            _ if module[index].ty == Type::UINT => ("[min(", format!(", {last}u)]")),
            // GLSL ES 1.00 clamps only floats.
            _ if self.dialect == Dialect::Es100 => {
                ("[int(clamp(float(", format!("), 0.0, {last}.0))]"))
            }
            _ => ("[clamp(", format!(", 0, {last})]")),
        };
        self.out.push_str(before);
        self.expression(index, Binding::Assignment);
        self.out.push_str(&after);
        self.out.extend(unswizzled.map(|_| ']'));
    }

    fn call(&mut self, call: ExpressionId, callee: Callee, arguments: &[ExpressionId]) {
        if matches!(callee, Callee::Constructor)
            && self.scalar_constructor(self.module[call].ty, arguments)
        {
            return self.arguments(arguments);
        }
        let name = self.callee_name(call, callee, arguments.len());
        if arguments.iter().any(|&id| self.chooses_sampler(id)) {
            return self.call_choosing_samplers(call, callee, name, arguments);
        }
        self.name(name);
        if let (Callee::Constructor, Some(length)) = (callee, self.module[call].ty.array) {
            put!(self.out, "[{length}]");
        }
        self.arguments(arguments);
    }

    fn callee_name(
        &mut self,
        call: ExpressionId,
        callee: Callee,
        arguments: usize,
    ) -> names::Name<'m> {
        match callee {
            Callee::Constructor => self.base_name(self.module[call].ty.base),
            Callee::Function(id) => names::function(self.module, id),
            Callee::Builtin(builtin) => {
                if let Some(extension) = builtin.availability.extension {
                    self.require(extension);
                }
                if let Some(name) = self.substitute(builtin, self.module[call].ty, arguments) {
                    return names::verbatim(name);
                }
                names::verbatim(match self.dialect {
                    Dialect::Es100 => builtin.name,
                    _ => builtin.modern_name(),
                })
            }
        }
    }

    pub(super) fn arguments(&mut self, arguments: &[ExpressionId]) {
        self.out.push('(');
        for (position, &argument) in arguments.iter().enumerate() {
            self.out.push_str(if position > 0 { ", " } else { "" });
            self.expression(argument, Binding::Assignment);
        }
        self.out.push(')');
    }
}

fn stays_below(storage: Storage, length: u32) -> bool {
    matches!(storage, Storage::LoopIndex { below: Some(below) } if below <= length)
}
