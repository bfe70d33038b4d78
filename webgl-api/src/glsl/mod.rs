//! A compiler from WebGL's GLSL ES 1.00 to the shading language of a native driver.
//!
//! Drivers accept shaders that WebGL forbids, refuse some that it allows, and do not make them
//! safe. So the user's text stops here, and the driver compiles code written from a checked tree:
//!
//! 1. `preprocess` turns the source into tokens.
//! 2. `parse` reads them once, and has `check` build each node of the typed `tree`. Constant
//!    expressions are folded on the way, because array sizes and loop bounds need their values.
//! 3. `analyze` applies the rules that need the whole shader, and `prune` removes its dead code.
//! 4. `fit` rewrites what the driver would get wrong or choke on, and refuses what is too big.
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
mod builtins;
mod check;
mod diagnostics;
mod emit;
mod environment;
mod fit;
mod limits;
mod link;
mod operators;
mod packing;
mod parse;
mod preprocess;
mod prune;
mod source;
mod tree;
mod types;

pub use diagnostics::Diagnostics;
pub use environment::{CompilerLimits, Dialect, Environment, Extensions, Stage};
pub use link::{Attribute, LinkError, Program, Uniform, VariableType, link};

use diagnostics::{Fault, Warnings};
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
        emit::emit(&self.module, dialect, None)
    }
}

/// Compiles GLSL ES 1.00 under WebGL's rules.
///
/// # Errors
///
/// The first error in the source, after any warnings that came before it.
pub fn compile(
    source: &str,
    stage: Stage,
    environment: &Environment,
) -> Result<Shader, Diagnostics> {
    let mut warnings = Warnings::default();
    if source.len() > limits::SOURCE_BYTES {
        let fault = Fault::whole_shader(format!(
            "the source has {} bytes, and the limit is {}",
            source.len(),
            limits::SOURCE_BYTES
        ));
        return Err(Diagnostics::new(&Source::new(""), warnings, Some(fault)));
    }
    let source = Source::new(source);
    let built = build(&source, stage, environment, &mut warnings).and_then(|mut module| {
        let risk = fit::fit(&mut module, environment.compiler_limits)?;
        Ok((module, risk))
    });
    match built {
        Ok((module, risk)) => {
            let may_stop_early = risk.is_some();
            risk.into_iter().for_each(|risk| warnings.push(risk));
            Ok(Shader {
                module,
                warnings: Diagnostics::new(&source, warnings, None),
                may_stop_early,
            })
        }
        Err(error) => Err(Diagnostics::new(&source, warnings, Some(error))),
    }
}

fn build(
    source: &Source,
    stage: Stage,
    environment: &Environment,
    warnings: &mut Warnings,
) -> Result<Module, Fault> {
    let (tokens, directives) = preprocess::preprocess(source, environment, warnings)?;
    let checker = check::Checker::new(stage, environment, directives, warnings);
    let mut module = parse::parse(&tokens, checker)?;
    analyze::analyze(&mut module, environment)?;
    Ok(module)
}
