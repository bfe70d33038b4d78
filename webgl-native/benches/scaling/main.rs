//! How much longer ten times as many of something take: about 10, or 100 if the cost is quadratic.
//!
//! `cargo bench -p webgl-native --bench scaling [-- WORKLOAD...]`; see `docs/performance.md`.

mod workloads;

use std::env;

use webgl_native::Result;

use workloads::WORKLOADS;

const TARGET: f64 = 30.0;
const ROUNDS: usize = 9;

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() -> Result {
    let names: Vec<_> = (env::args().skip(1))
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    if let Some(name) = (names.iter()).find(|&name| WORKLOADS.iter().all(|it| it.name != name)) {
        let known = WORKLOADS.map(|it| it.name).join(", ");
        return Err(format!("there is no workload {name:?}; there are {known}").into());
    }
    let mut missed = Vec::new();
    for workload in WORKLOADS {
        if !names.is_empty() && !names.iter().any(|name| name == workload.name) {
            continue;
        }
        let (name, count) = (workload.name, workload.count);
        let (mut few, mut many, mut ratios) = (Vec::new(), Vec::new(), Vec::new());
        for round in 0..ROUNDS {
            few.push((workload.time)(count)?.as_secs_f64() * 1000.0);
            many.push((workload.time)(10 * count)?.as_secs_f64() * 1000.0);
            ratios.push(many[round] / few[round]);
        }
        let (few, many, ratio) = (median(few), median(many), median(ratios));
        println!(
            "{name:<10} {count:>5} in {few:8.3} ms, {:>6} in {many:8.3} ms, ratio {ratio:.1}",
            10 * count
        );
        if ratio >= TARGET {
            missed.push(name);
        }
    }
    if missed.is_empty() {
        return Ok(());
    }
    Err(format!(
        "the target is under {TARGET}, and was missed by {}",
        missed.join(", ")
    )
    .into())
}
