//! Sets aside what a porter may tidy in a shader: the order of its inputs and outputs, those that
//! are never used, and the locations of its attributes.

use std::collections::HashSet;
use std::ops::Range;

use super::tokens::tokens;

const STORAGE: [&str; 5] = ["attribute", "varying", "uniform", "in", "out"];

#[derive(Clone)]
struct Token<'a> {
    text: &'a str,
    start: usize,
}

/// One variable of a declaration such as `uniform vec3 a, b[2];`.
struct Variable<'a> {
    /// Its qualifiers and its type.
    kind: Vec<Token<'a>>,
    /// Its name, and any size.
    declarator: Vec<Token<'a>>,
}

impl Variable<'_> {
    fn name(&self) -> &str {
        self.declarator[0].text
    }

    fn is(&self, qualifier: &str) -> bool {
        self.kind.iter().any(|it| it.text == qualifier)
    }
}

pub struct Essentials<'a> {
    variables: Vec<Variable<'a>>,
    /// All else, in its order.
    code: Vec<Token<'a>>,
}

impl<'a> Essentials<'a> {
    pub fn of(source: &'a str) -> Self {
        let (mut variables, mut code) = (Vec::new(), Vec::<Token>::new());
        // Where the item at the top level began, how deep in braces we are, and in how many `#if`s.
        let (mut start, mut braces, mut conditions, mut is_in_directive) = (0, 0, 0, false);
        for range in tokens(source) {
            let (text, follows_hash) = (
                &source[range.clone()],
                code.last().is_some_and(|it| it.text == "#"),
            );
            code.push(Token {
                text,
                start: range.start,
            });
            match text {
                "#" | "\n" => is_in_directive = text == "#",
                "if" | "ifdef" | "ifndef" if follows_hash => conditions += 1,
                "endif" if follows_hash => conditions -= 1,
                _ if is_in_directive => {}
                "{" => braces += 1,
                "}" => braces -= 1,
                ";" if braces == 0 && conditions == 0 => {
                    if let Some(declared) = declaration(&code[start..code.len() - 1]) {
                        variables.extend(declared);
                        code.truncate(start);
                    }
                }
                _ => {}
            }
            if matches!(text, ";" | "}" | "\n") {
                start = code.len();
            }
        }
        Self { variables, code }
    }

    /// For a vertex shader.
    pub fn drop_input_locations(&mut self) {
        for input in self.variables.iter_mut().filter(|it| it.is("in")) {
            let end = input.kind.iter().position(|it| it.text == ")");
            input.kind.drain(..end.map_or(0, |it| it + 1));
        }
    }

    /// Drops the plain assignments to each output that is not wanted, if nothing else names it.
    pub fn drop_outputs_unless(&mut self, is_wanted: impl Fn(&str) -> bool) {
        let outputs = self
            .variables
            .iter()
            .filter(|it| it.is("varying") || it.is("out"));
        for name in outputs.map(Variable::name).filter(|it| !is_wanted(it)) {
            let code = &self.code;
            let mentions = (0..code.len()).filter(|&at| code[at].text == name);
            let assignments: Option<Vec<_>> = mentions.map(|at| assignment(code, at)).collect();
            for range in assignments.into_iter().flatten().rev() {
                self.code.drain(range);
            }
        }
    }

    /// The code, and then the variables that it names, by name.
    pub fn into_tokens(mut self) -> Vec<Range<usize>> {
        let named: HashSet<_> = self.code.iter().map(|it| it.text).collect();
        self.variables.retain(|it| named.contains(it.name()));
        self.variables.sort_by_key(|it| it.declarator[0].text);
        let declarations = self
            .variables
            .iter()
            .flat_map(|it| it.kind.iter().chain(&it.declarator));
        let all = self.code.iter().chain(declarations);
        all.map(|it| it.start..it.start + it.text.len()).collect()
    }
}

/// The variables of an item, if it declares inputs, outputs or uniforms.
fn declaration<'a>(item: &[Token<'a>]) -> Option<Vec<Variable<'a>>> {
    let storage = item.iter().position(|it| STORAGE.contains(&it.text))?;
    let is_prototype = item[storage..].iter().any(|it| it.text == ")");
    let mut declarators = item[storage..].split(|it| it.text == ",");
    let first = declarators.next().filter(|_| !is_prototype)?;
    let name = match first.last()?.text {
        "]" => first.iter().rposition(|it| it.text == "[")? - 1,
        _ => first.len() - 1,
    };
    // `layout(std140) uniform;` declares nothing.
    let kind = item.get(..storage + name).filter(|_| name > 1)?;
    let variable = |declarator: &[Token<'a>]| {
        (!declarator.is_empty()).then(|| Variable {
            kind: kind.into(),
            declarator: declarator.into(),
        })
    };
    [&first[name..]]
        .into_iter()
        .chain(declarators)
        .map(variable)
        .collect()
}

/// The statement at `at`, if it assigns to the name that is there, and changes nothing else.
fn assignment(code: &[Token], at: usize) -> Option<Range<usize>> {
    let length = code[at..].iter().position(|it| it.text == ";")?;
    let is_statement = matches!(code[..at].last()?.text, ";" | "{" | "}");
    let (operator, value) = code[at + 1..at + length].split_first()?;
    let is_plain = operator.text == "="
        && !value
            .iter()
            .any(|it| matches!(it.text, "=" | "++" | "--") || it.text == code[at].text);
    (is_statement && is_plain).then_some(at..at + length + 1)
}
