//! Functions and their statements.

use super::{Emitter, names};
use crate::glsl::Dialect;
use crate::glsl::tree::{
    Binding, ExpressionId, FunctionId, Passing, Repeat, Statement, VariableId,
};
use crate::glsl::types::{Declared, Type};

pub fn passing_qualifier(passing: Passing) -> &'static str {
    match passing {
        Passing::In | Passing::ConstIn => "",
        Passing::Out => "out ",
        Passing::InOut => "inout ",
    }
}

impl Emitter<'_> {
    pub(super) fn function(&mut self, id: FunctionId) {
        let module = self.module;
        let function = &module[id];
        let Some(definition) = &function.definition else {
            return;
        };
        let is_main = module.reachable.last() == Some(&id);
        let name = match is_main {
            true if self.has_wrapper() => names::verbatim("webgl_main"),
            true => names::verbatim("main"),
            false => names::function(module, id),
        };
        let result = self.type_name(function.declared.ty);
        put!(self.out, "{result} {name}(");
        let parameters = function.parameters.iter().zip(&definition.parameters);
        for (position, (parameter, &variable)) in parameters.clone().enumerate() {
            let separator = if position > 0 { ", " } else { "" };
            let qualifier = passing_qualifier(parameter.passing);
            let declaration = self.declaration(parameter.declared.ty, self.variable_name(variable));
            put!(self.out, "{separator}{qualifier}{declaration}");
        }
        self.out.push_str(") {\n");
        self.indent = 1;
        if is_main {
            self.initialize_globals();
        }
        for (parameter, &variable) in parameters {
            if parameter.passing == Passing::Out {
                let name = self.variable_name(variable).to_string();
                self.assign_zero(&name, parameter.declared.ty);
            }
        }
        self.statements(&definition.body);
        if function.declared.ty != Type::VOID && !always_returns(&definition.body) {
            self.declare_zero(&function.declared, "webgl_result");
            self.out.push_str("  return webgl_result;\n");
        }
        self.out.push_str("}\n");
    }

    fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            match *statement {
                Statement::Declare(id) if self.module[id].is_unused() => {}
                Statement::Declare(id) if self.module[id].initializer.is_none() => {
                    let name = self.variable_name(id).to_string();
                    self.declare_zero(&self.module[id].declared, &name);
                }
                _ => {
                    self.start_line();
                    self.statement(statement);
                    self.out.push('\n');
                }
            }
        }
    }

    fn block(&mut self, statements: &[Statement]) {
        self.out.push_str("{\n");
        self.indent += 1;
        self.statements(statements);
        self.indent -= 1;
        self.start_line();
        self.out.push('}');
    }

    fn statement(&mut self, statement: &Statement) {
        match *statement {
            Statement::Declare(id) => self.declare_initialized(id),
            Statement::Expression(id) => self.between("", id, ";"),
            Statement::Block(ref body) => self.block(body),
            Statement::If {
                condition,
                ref accept,
                ref reject,
            } => {
                self.between("if (", condition, ") ");
                self.block(accept);
                if !reject.is_empty() {
                    self.out.push_str(" else ");
                    match &reject[..] {
                        [next @ Statement::If { .. }] => self.statement(next),
                        _ => self.block(reject),
                    }
                }
            }
            Statement::For(header, ref body) => {
                self.out.push_str("for (");
                self.declare_initialized(header.index);
                self.loop_condition(" ", header.condition, ";");
                self.between(" ", header.step, ") ");
                self.block(body);
            }
            Statement::While(ref header, ref body) => self.open_loop(header, body),
            Statement::Once(ref body) => {
                self.out.push_str("for (int webgl_once = 0; ; ) { ");
                self.block(body);
                self.out.push_str(" if (++webgl_once > 0) break; }");
            }
            Statement::Return(Some(value)) => self.between("return ", value, ";"),
            Statement::Return(None) => self.out.push_str("return;"),
            Statement::Break => self.out.push_str("break;"),
            Statement::Continue => self.out.push_str("continue;"),
            Statement::Discard => self.out.push_str("discard;"),
        }
    }

    fn open_loop(&mut self, header: &Repeat, body: &[Statement]) {
        let Repeat {
            condition,
            step,
            tests_first,
        } = *header;
        match step {
            Some(step) => {
                self.loop_condition("for (; ", condition, ";");
                self.between(" ", step, ") ");
            }
            None if tests_first => self.loop_condition("while (", condition, ") "),
            None if self.module.workarounds.rewrite_do_while => {
                let start = "for (bool webgl_first = true; webgl_first ? true : (";
                self.loop_condition(start, condition, "); webgl_first = false) ");
            }
            None => {
                self.out.push_str("do ");
                self.block(body);
                return self.between(" while (", condition, ");");
            }
        }
        self.block(body);
    }

    fn loop_condition(&mut self, before: &str, condition: ExpressionId, after: &str) {
        let suffix = self.condition_suffix();
        self.out.push_str(before);
        self.expression(
            condition,
            if suffix.is_empty() {
                Binding::Sequence
            } else {
                Binding::And
            },
        );
        self.out.extend([suffix, after]);
    }

    /// What a workaround adds to the condition of a loop. GLSL ES 1.00 would not allow it.
    pub(super) fn condition_suffix(&self) -> &'static str {
        match self.module.workarounds.add_and_true_to_loop_conditions
            && self.dialect != Dialect::Es100
        {
            true => " && true",
            false => "",
        }
    }

    fn between(&mut self, before: &str, expression: ExpressionId, after: &str) {
        self.out.push_str(before);
        self.expression(expression, Binding::Sequence);
        self.out.push_str(after);
    }

    fn declare_initialized(&mut self, id: VariableId) {
        let variable = &self.module[id];
        let declaration = self.declaration(variable.declared.ty, self.variable_name(id));
        put!(self.out, "{declaration}");
        if let Some(value) = variable.initializer {
            self.out.push_str(" = ");
            self.expression(value, Binding::Assignment);
        }
        self.out.push(';');
    }

    fn declare_zero(&mut self, declared: &Declared, name: &str) {
        self.start_line();
        let declaration = self.declaration(declared.ty, name);
        if declared.ty.scalar().is_some() {
            put!(self.out, "{declaration} = ");
            self.literal(declared.ty.base, &[0.0]);
            self.out.push_str(";\n");
        } else {
            put!(self.out, "{declaration};\n");
            self.assign_zero(name, declared.ty);
        }
    }
}

fn always_returns(statements: &[Statement]) -> bool {
    match statements.last() {
        Some(Statement::Return(_)) => true,
        Some(Statement::Block(body)) => always_returns(body),
        Some(Statement::If { accept, reject, .. }) => {
            always_returns(accept) && always_returns(reject)
        }
        _ => false,
    }
}
