//! A compiler from WebGL's GLSL ES 1.00 and 3.00 to the shading language of a native driver.
//!
//! Drivers accept shaders that WebGL forbids, refuse some that it allows, and do not make them
//! safe. So the user's text stops here, and the driver compiles code written from a checked tree:
//!
//! 1. `preprocess` turns the source into tokens.
//! 2. `parse` reads them once, and has `check` build each node of the typed `tree`. Constant
//!    expressions are folded on the way, because array sizes and loop bounds need their values.
//! 3. `analyze` applies the rules that need the whole shader, and `prune` removes its dead code.
//! 4. `fit` rewrites what the driver would get wrong or choke on, and refuses what is too big.
//!    `workarounds` avoids what particular drivers are known to miscompile.
//! 5. [`link`] matches two stages, and reports their attributes and uniforms.
//! 6. `emit` writes the reachable code in a [`Dialect`], renamed, clamped and initialised.
//!
//! ```
//! use webgl_api::glsl::{Environment, Stage, compile};
//!
//! let source = "void main() { gl_PointSize = 10; }";
//! let error = compile(source, Stage::Vertex, &Environment::default()).unwrap_err();
//! assert!(error.info_log().starts_with("ERROR: 0:1: "));
//! assert!(error.to_string().contains("write `10.0` instead of `10`"));
//! ```

mod analyze;
mod build;
mod builtins;
mod check;
mod diagnostics;
mod emit;
mod environment;
mod extensions;
mod fit;
mod ids;
mod limits;
mod link;
mod operators;
mod packing;
mod parse;
mod preprocess;
mod prune;
mod sampler;
mod scalar;
mod source;
mod tree;
mod types;
mod variable;
mod workarounds;

pub use diagnostics::Diagnostics;
pub use environment::{CompilerLimits, Dialect, Environment, Stage, Workarounds};
pub use extensions::Extensions;
pub use link::{
    Attribute, BlockMember, Capture, CapturedVarying, LinkError, Output, Program, Uniform,
    UniformBlock, VariableType, link, link_capturing,
};

use diagnostics::{Fault, Report};
use source::Source;
use tree::Module;

/// A shader that WebGL accepts, ready to be linked.
#[derive(Clone, Debug)]
pub struct Shader {
    module: Module,
    warnings: Diagnostics,
    may_stop_early: bool,
}

impl Shader {
    /// The warnings, as `getShaderInfoLog` gives them. Empty if there are none.
    pub fn info_log(&self) -> String {
        self.warnings.info_log()
    }

    /// The warnings, if one is that the driver may cut a loop short. See [`CompilerLimits`].
    pub fn loop_warning(&self) -> Option<&Diagnostics> {
        self.may_stop_early.then_some(&self.warnings)
    }

    /// The translation of this shader alone, for `WEBGL_debug_shaders`.
    ///
    /// The driver should be given the sources that [`link`] returns, which agree on their varyings.
    pub fn emit(&self, dialect: Dialect) -> String {
        emit::emit(&self.module, dialect, emit::Linkage::default())
    }
}

/// Compiles GLSL ES 1.00, or for WebGL 2 also 3.00, under WebGL's rules.
///
/// # Errors
///
/// The errors in the source, after any warnings.
pub fn compile(
    source: &str,
    stage: Stage,
    environment: &Environment,
) -> Result<Shader, Diagnostics> {
    let mut report = Report::default();
    if source.len() > limits::SOURCE_BYTES {
        let fault = Fault::whole_shader(format!(
            "the source has {} bytes, and the limit is {}",
            source.len(),
            limits::SOURCE_BYTES
        ));
        report.error(fault);
        return Err(Diagnostics::new(&Source::new(""), report));
    }
    let source = Source::new(source);
    match build(&source, stage, environment, &mut report) {
        Ok(Some((module, may_stop_early))) => {
            return Ok(Shader {
                module,
                warnings: Diagnostics::new(&source, report),
                may_stop_early,
            });
        }
        Ok(None) => {}
        Err(last) => report.error(last),
    }
    Err(Diagnostics::new(&source, report))
}

/// The module, and whether the driver may cut one of its loops short. `None` if a pass has
/// reported errors, which the next would only repeat in other words.
fn build(
    source: &Source,
    stage: Stage,
    environment: &Environment,
    report: &mut Report,
) -> Result<Option<(Module, bool)>, Fault> {
    let (tokens, directives) = preprocess::preprocess(source, stage, environment, report)?;
    let checker = check::Checker::new(stage, environment, directives, report);
    let mut module = parse::parse(source, &tokens, checker)?;
    if report.error_count() > 0 {
        return Ok(None);
    }
    analyze::analyze(&mut module, environment)?;
    let risk = fit::fit(&mut module, environment.compiler_limits)?;
    workarounds::apply(&mut module);
    let may_stop_early = risk.is_some();
    risk.into_iter().for_each(|risk| report.warn(risk));
    Ok(Some((module, may_stop_early)))
}
