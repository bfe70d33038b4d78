//! Random branches, loops and jumps give the same result when they are flattened and unrolled.

use crate::support::{Computation, Stage};

enum Statement {
    /// Mixes a number into `x`.
    Mix(u32),
    /// On whether `x` is a multiple of a number.
    If(u32, Vec<Statement>, Vec<Statement>),
    For(u32, Vec<Statement>),
    Jump(Jump),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Jump {
    Return,
    Break,
    Continue,
}

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, end: u32) -> u32 {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.0 >> 33) as u32 % end
    }

    fn block(&mut self, depth: u32, loops: u32) -> Vec<Statement> {
        let jumps = [
            Jump::Return,
            Jump::Break,
            Jump::Continue,
            Jump::Break,
            Jump::Continue,
        ];
        let statement = |this: &mut Self| match this.below(if depth < 4 { 5 } else { 2 }) {
            0 => Statement::Mix(this.below(100)),
            1 => {
                let jump = jumps[this.below(if loops > 0 { 5 } else { 1 }) as usize];
                let accept = vec![Statement::Mix(1), Statement::Jump(jump)];
                Statement::If(2 + this.below(9), accept, Vec::new())
            }
            2 | 3 if loops < 2 => {
                let turns = [3, 7, 41][this.below(3) as usize];
                Statement::For(turns, this.block(depth + 1, loops + 1))
            }
            _ => Statement::If(
                2,
                this.block(depth + 1, loops),
                this.block(depth + 1, loops),
            ),
        };
        (0..=self.below(3)).map(|_| statement(self)).collect()
    }
}

fn source(body: &[Statement]) -> String {
    let text = |statement: &Statement| match statement {
        Statement::Mix(n) => {
            format!("{{ int y = int(x) * 5; y += {n}; x = float(rest(y, 9973)); }}")
        }
        Statement::If(n, accept, reject) => {
            let [accept, reject] = [accept, reject].map(|arm| source(arm));
            format!("if (rest(int(x++), {n}) == 0) {{ {accept} }} else {{ {reject} }}")
        }
        Statement::For(turns, body) => {
            format!(
                "for (int i = 0; i < {turns}; i++) {{ x += float(i); {} }}",
                source(body)
            )
        }
        Statement::Jump(jump) => format!("{jump:?};").to_lowercase(),
    };
    body.iter().map(text).collect()
}

fn run(body: &[Statement], x: &mut u32) -> Result<(), Jump> {
    for statement in body {
        match statement {
            Statement::Mix(n) => *x = (*x * 5 + n) % 9973,
            Statement::If(n, accept, reject) => {
                let arm = if x.is_multiple_of(*n) { accept } else { reject };
                *x += 1;
                run(arm, x)?;
            }
            Statement::For(turns, body) => {
                for turn in 0..*turns {
                    *x += turn;
                    match run(body, x) {
                        Err(Jump::Break) => break,
                        Err(Jump::Return) => return Err(Jump::Return),
                        _ => {}
                    }
                }
            }
            Statement::Jump(jump) => return Err(*jump),
        }
    }
    Ok(())
}

#[test]
fn rewritten_control_flow_means_the_same() {
    // The first has the shader flattened, and the second has its loops unrolled.
    let deep = "if (u < 0.0) x = 0.0; else ".repeat(50) + "f();";
    let long = "for (int i = 0; i < 9999; i++) { f(); if (u >= 0.0) break; }";
    for seed in crate::seeds().step_by(50) {
        let body = Random(seed).block(0, 0);
        let rest = "int rest(int a, int b) { return a - a / b * b; }";
        let globals = format!("{rest} void f() {{ x = u; {} }}", source(&body));
        for caller in [&deep, long] {
            let computation = Computation::new(Stage::Fragment, &globals, caller);
            for u in 0..30 {
                let mut x = u;
                let _ = run(&body, &mut x);
                assert_eq!(computation.result(u), x, "seed {seed}, u = {u}: {globals}");
            }
        }
    }
}
