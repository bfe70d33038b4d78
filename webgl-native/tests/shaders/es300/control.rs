//! Random loops, switches and jumps compute what an interpreter does, however they are rewritten.

use super::{context, running, sources};
use crate::jumps::{Jump, Random};
use crate::support::Stage;

enum Statement {
    Mix(u32),
    /// On whether `x` is a multiple of a number.
    If(u32, Vec<Statement>, Vec<Statement>),
    /// In one of [`LOOPS`], with so many turns.
    Loop(usize, u32, Vec<Statement>),
    /// On `x % 5`. A label of 5 stands for `default`.
    Switch(Vec<(u32, Vec<Statement>)>),
    Jump(Jump),
}

/// `TURNS` and `BODY` are filled in. `zero` hides the count from the compiler.
const LOOPS: [&str; 4] = [
    "for (uint i = 0u; i < TURNSu; i++) { BODY }",
    "for (int i = zero; i < TURNS; i++) { BODY }",
    "{ int i = zero; while (bool more = i++ < TURNS) { BODY } }",
    "{ int i = zero; do { BODY } while (++i < TURNS); }",
];

/// `jumps` are those that are allowed here.
fn block(random: &mut Random, depth: u32, jumps: &[Jump]) -> Vec<Statement> {
    let statement = |random: &mut Random| {
        let jump = Statement::Jump(jumps[random.below(jumps.len() as u32) as usize]);
        match random.below(if depth < 3 { 7 } else { 3 }) {
            0 => Statement::Mix(random.below(100)),
            1 => Statement::If(
                2 + random.below(5),
                vec![Statement::Mix(1), jump],
                Vec::new(),
            ),
            2 if depth > 1 && random.below(2) == 0 => jump,
            2 => Statement::Mix(3),
            3 | 4 => {
                let body = block(
                    random,
                    depth + 1,
                    &[Jump::Return, Jump::Break, Jump::Continue, Jump::Continue],
                );
                Statement::Loop(random.below(4) as usize, 1 + random.below(5), body)
            }
            5 => {
                let (first, jumps) = (random.below(6), [jumps, &[Jump::Break; 3]].concat());
                let section = |at| ((first + at) % 6, block(random, depth + 1, &jumps));
                Statement::Switch((0..3).map(section).collect())
            }
            _ => Statement::If(
                2,
                block(random, depth + 1, jumps),
                block(random, depth + 1, jumps),
            ),
        }
    };
    (0..=random.below(3)).map(|_| statement(random)).collect()
}

fn source(body: &[Statement]) -> String {
    let text = |statement: &Statement| match statement {
        Statement::Mix(n) => format!("{{ uint y = x * 5u; x = (y + {n}u) % 9973u; }}"),
        Statement::If(n, accept, reject) => {
            format!(
                "if (x++ % {n}u == 0u) {{ {} }} else {{ {} }}",
                source(accept),
                source(reject)
            )
        }
        Statement::Loop(form, turns, body) => LOOPS[*form]
            .replace("TURNS", &turns.to_string())
            .replace("BODY", &source(body)),
        Statement::Switch(sections) => {
            let section = |(label, body): &(u32, Vec<_>)| match label {
                5 => format!("default: {}", source(body)),
                _ => format!("case {label}u: {}", source(body)),
            };
            format!(
                "switch (x++ % 5u) {{ {} }}",
                sections.iter().map(section).collect::<String>()
            )
        }
        Statement::Jump(jump) => format!("{jump:?};").to_lowercase(),
    };
    body.iter().map(text).collect()
}

fn run(body: &[Statement], x: &mut u32) -> Result<(), Jump> {
    let caught = |outcome, jump| {
        if outcome == Err(jump) {
            Ok(())
        } else {
            outcome
        }
    };
    body.iter().try_for_each(|statement| match statement {
        Statement::Mix(n) => {
            *x = (*x * 5 + n) % 9973;
            Ok(())
        }
        Statement::If(n, accept, reject) => {
            *x += 1;
            run(
                if (*x - 1).is_multiple_of(*n) {
                    accept
                } else {
                    reject
                },
                x,
            )
        }
        Statement::Loop(_, turns, body) => caught(
            (0..*turns).try_for_each(|_| caught(run(body, x), Jump::Continue)),
            Jump::Break,
        ),
        Statement::Switch(sections) => {
            let find = |label| sections.iter().position(|section| section.0 == label);
            let first = find(*x % 5).or(find(5)).unwrap_or(sections.len());
            *x += 1;
            caught(
                sections[first..]
                    .iter()
                    .try_for_each(|(_, body)| run(body, x)),
                Jump::Break,
            )
        }
        Statement::Jump(jump) => Err(*jump),
    })
}

#[test]
fn control_flow_means_the_same_plain_flattened_and_unrolled() {
    let deep = "if (u < 0.0) x = 0u; else ".repeat(50) + "f();";
    let long = "for (int i = 0; i < 99999; i++) { f(); if (u >= 0.0) break; }";
    let gl = context();
    for seed in crate::seeds().step_by(60) {
        let body = block(&mut Random(seed), 0, &[Jump::Return]);
        let globals = format!(
            "uniform int zero; void f() {{ x = uint(n); {} }}",
            source(&body)
        );
        for caller in ["f();", &deep, long] {
            let computation = running(&gl, &sources(Stage::Fragment, &globals, caller));
            for n in 0..30 {
                let mut x = n;
                let _ = run(&body, &mut x);
                assert_eq!(
                    computation.result(n),
                    x,
                    "seed {seed}, n = {n}, {caller:.9}: {globals}"
                );
            }
        }
    }
}
