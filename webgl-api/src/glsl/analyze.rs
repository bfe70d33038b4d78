//! The rules that need the whole shader.

use std::collections::HashMap;

use super::builtins::BuiltinVariable;
use super::diagnostics::{Fault, Result};
use super::tree::{Callee, Function, FunctionId, Module, Node, Storage};
use super::types::Declared;
use super::{Environment, Stage, limits, packing, prune};

pub fn analyze(module: &mut Module, environment: &Environment) -> Result<()> {
    let is_main = |it: &Function| it.declared.name == "main" && it.definition.is_some();
    let Some(main) = module.functions.iter().position(is_main) else {
        return Err(Fault::whole_shader("the shader has no `void main()`"));
    };
    let mut graph = CallGraph {
        module,
        visits: vec![Visit::NotYet; module.functions.len()],
        order: Vec::new(),
    };
    graph.visit(FunctionId(main as u32), 1)?;
    let reached = graph.order.len();
    // Recursion is an error even in functions that never run.
    for (id, function) in (0..).zip(&module.functions) {
        if function.definition.is_some() {
            graph.visit(FunctionId(id), 1)?;
        }
    }
    let mut order = graph.order;
    order.truncate(reached);
    module.reachable = order;
    prune::prune(module);
    apply_invariant_pragma(module);
    check_color_outputs(module)?;
    check_locations(module, environment)?;
    check_distances(module, environment)?;
    check_uniform_space(module, environment)
}

#[derive(Clone, Copy)]
enum Visit {
    NotYet,
    InProgress,
    /// With the functions in its longest chain of calls.
    Done(usize),
}

struct CallGraph<'m> {
    module: &'m Module,
    visits: Vec<Visit>,
    /// Callees before their callers.
    order: Vec<FunctionId>,
}

impl CallGraph<'_> {
    /// `depth` counts this function and the calls that led to it.
    fn visit(&mut self, id: FunctionId, depth: usize) -> Result<usize> {
        let Function {
            declared,
            definition,
            ..
        } = &self.module[id];
        let fault = |message: &str| Fault::new(declared.offset, &declared.name, message);
        let too_deep = || {
            let limit = limits::CALL_DEPTH;
            fault(&format!("calls nest past the limit of {limit} functions"))
        };
        let body = match (self.visits[id.0 as usize], definition) {
            (Visit::Done(chain), _) => return Ok(chain),
            (Visit::InProgress, _) => return Err(fault("GLSL ES forbids recursion")),
            (_, None) => return Err(fault("this function is called, but has no body")),
            _ if depth > limits::CALL_DEPTH => return Err(too_deep()),
            (_, Some(definition)) => &self.module.expressions[definition.expressions.clone()],
        };
        self.visits[id.0 as usize] = Visit::InProgress;
        let mut chain = 1;
        for expression in body {
            if let Node::Call(Callee::Function(callee), _) = expression.node {
                chain = chain.max(self.visit(callee, depth + 1)? + 1);
            }
        }
        if chain > limits::CALL_DEPTH {
            return Err(too_deep());
        }
        self.visits[id.0 as usize] = Visit::Done(chain);
        self.order.push(id);
        Ok(chain)
    }
}

fn apply_invariant_pragma(module: &mut Module) {
    // The pragma covers outputs, and those of a fragment shader do not affect linking.
    if module.directives.invariant_all && module.stage == Stage::Vertex {
        for at in 0..module.variables.len() {
            module.variables[at].invariant |= module.is_output(&module.variables[at]);
        }
    }
}

fn check_color_outputs(module: &Module) -> Result<()> {
    use BuiltinVariable::{FragColor, FragData, SecondaryFragColor, SecondaryFragData};
    let used = |builtins: [BuiltinVariable; 2]| {
        let mut variables = builtins.into_iter().filter_map(|it| module.builtin(it));
        variables.find(|it| it.mentions > 0).map(|it| &it.declared)
    };
    match (
        used([FragColor, SecondaryFragColor]),
        used([FragData, SecondaryFragData]),
    ) {
        (Some(color), Some(data)) => {
            let message = format!("a shader cannot use both this and `{}`", color.name);
            Err(Fault::new(data.offset, &data.name, message))
        }
        _ => Ok(()),
    }
}

fn check_locations(module: &Module, environment: &Environment) -> Result<()> {
    let is_alone = module.variables_in(Storage::Output).count() == 1;
    let mut owners = HashMap::new();
    for output in module.variables_in(Storage::Output) {
        let Declared {
            name, offset, ty, ..
        } = &output.declared;
        let fault = |message: &str| Fault::new(*offset, name, message);
        let Some(first) = output.location.or(is_alone.then_some(0)) else {
            return Err(fault("with several outputs, each needs a location")
                .with_fix("put `layout(location = 0)`, with a number of its own, before `out`"));
        };
        let (limit, limit_name) = match output.is_secondary {
            true => (
                environment.max_dual_source_draw_buffers,
                "DUAL_SOURCE_DRAW_BUFFERS_WEBGL",
            ),
            false => (environment.max_draw_buffers, "DRAW_BUFFERS"),
        };
        let end = first.saturating_add(ty.elements());
        if end > limit.min(u32::BITS) {
            return Err(fault(&format!(
                "this output does not fit in MAX_{limit_name}, which is {limit}"
            )));
        }
        for location in first..end {
            if let Some(other) = owners.insert((location, output.is_secondary), name) {
                return Err(fault(&format!("`{other}` already has location {location}")));
            }
        }
    }
    Ok(())
}

fn check_distances(module: &Module, environment: &Environment) -> Result<()> {
    let limit = environment.max_combined_clip_and_cull_distances;
    if let Some(clip) = module.builtin(BuiltinVariable::ClipDistance)
        && let Some(cull) = module.builtin(BuiltinVariable::CullDistance)
        && clip.declared.ty.elements() + cull.declared.ty.elements() > limit
    {
        let message = format!(
            "with `gl_ClipDistance`, this passes gl_MaxCombinedClipAndCullDistances, which is {limit}"
        );
        return Err(Fault::new(
            cull.declared.offset,
            &cull.declared.name,
            message,
        ));
    }
    Ok(())
}

fn check_uniform_space(module: &Module, environment: &Environment) -> Result<()> {
    let (rows, limit) = match module.stage {
        Stage::Vertex => (environment.max_vertex_uniform_vectors, "VERTEX"),
        Stage::Fragment => (environment.max_fragment_uniform_vectors, "FRAGMENT"),
    };
    if packing::fits(module, Storage::Uniform, rows) {
        return Ok(());
    }
    Err(Fault::whole_shader(format!(
        "too many uniforms: they do not fit in MAX_{limit}_UNIFORM_VECTORS, which is {rows}"
    )))
}
