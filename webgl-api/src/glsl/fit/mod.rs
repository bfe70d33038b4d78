//! Makes a valid shader one that the driver compiles in good time and runs correctly, or refuses it.
//!
//! An ordinary shader is only measured.

mod chains;
mod choices;
mod cost;
mod flatten;
mod known;
mod loops;
mod probe;
mod survey;
mod weights;

use super::diagnostics::{Fault, Result};
use super::tree::Module;
use super::{CompilerLimits, limits};
use cost::Cost;
use survey::Survey;

/// Gives a warning if the driver may still cut a loop short.
pub fn fit(module: &mut Module, limits: CompilerLimits) -> Result<Option<Fault>> {
    let operations = limits
        .operations
        .map_or(limits::INLINED_OPERATIONS, u64::from);
    let mut survey = Survey::of(module);
    check_size(&survey.total, operations, 1)?;
    let too_long = limits
        .loop_passes
        .is_some_and(|cap| survey.total.passes > cap.into());
    // Half, because the driver's optimiser decides how deep the nesting really is.
    let too_deep = limits
        .nesting
        .is_some_and(|cap| survey.total.nesting > cap / 2);
    // A `continue` would skip the rest of an unrolled pass, and a `break` keeps a short loop a loop.
    let jumps_cost_passes = survey.has_continue || survey.loops.values().any(|it| it.nests_turns);
    if too_deep || (too_long && jumps_cost_passes) {
        choices::flatten(module);
        flatten::flatten(module, &survey);
        survey = Survey::of(module);
    }
    let mut warning = None;
    if let Some(cap) = limits.loop_passes
        && (too_long || loops::is_crowded(&survey.total))
    {
        warning = loops::fit(module, cap.into(), operations)?;
        survey = Survey::of(module);
    }
    let is_open = limits.loop_passes.is_some() && survey.total.has_open_loop;
    if warning.is_some() || is_open {
        probe::add(module);
        survey = Survey::of(module);
    }
    check_size(&survey.total, operations, 2)?;
    if let Some(cap) = limits.nesting.filter(|&cap| survey.total.nesting > cap) {
        let message = format!(
            "with calls inlined, branches and loops nest past this driver's limit of {cap} levels"
        );
        return Err(Fault::whole_shader(message)
            .with_fix("compute the inner values first, in statements of their own"));
    }
    if survey.total.instructions > chains::LONGEST.into() {
        chains::cut(module);
    }
    Ok(warning)
}

/// `slack` leaves room for what rewriting has added.
fn check_size(total: &Cost, limit: u64, slack: u64) -> Result<()> {
    if total.work > limit * slack {
        let message =
            format!("with its calls inlined, the shader passes the limit of {limit} operations");
        return Err(Fault::whole_shader(message)
            .with_fix("put repeated code or calls in a loop, and keep large tables in textures"));
    }
    let limit = limits::BRANCHES;
    if total.branches > limit {
        let message =
            format!("with its calls inlined, the shader passes the limit of {limit} branches");
        return Err(Fault::whole_shader(message)
            .with_fix("look values up in a uniform array or a texture, or use a loop"));
    }
    let limit = limits::LOOP_WEIGHTED_OPERATIONS;
    if total.visits > limit * slack {
        return Err(Fault::whole_shader(format!(
            "loops nest too deeply: with each operation doubled for every loop around it, \
             the shader passes the limit of {limit}"
        )));
    }
    Ok(())
}
