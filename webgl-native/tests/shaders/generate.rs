//! Random programs that WebGL must accept, built from the types down.

use std::fmt::Write;

use fastrand::Rng;

/// Legal in GLSL ES 1.00, but keywords or built-ins in the languages that drivers compile.
const AWKWARD_NAMES: &str = "texture sample layout uint round smooth centroid transpose buffer \
    precise case filter common active inverse trunc patch mat2x3 uvec2 noise1 _ _0 _u x_ a0";

pub const FLOATS: [&str; 4] = ["float", "vec2", "vec3", "vec4"];
pub const INTS: [&str; 4] = ["int", "ivec2", "ivec3", "ivec4"];
pub const BOOLS: [&str; 4] = ["bool", "bvec2", "bvec3", "bvec4"];
pub const MATRICES: [&str; 3] = ["mat2", "mat3", "mat4"];

/// `Pair` can be copied and returned. `Table` holds arrays, and so cannot.
const STRUCTS: &str = "
struct Pair { mediump vec3 input_; lowp int layout; };
struct Table { Pair pairs[2]; mediump mat2 texture; bool flags[3]; };
struct Material { sampler2D maps[2]; mediump float weight; };
";

/// Mesa's GLES 2 lacks EXT_shader_texture_lod, so shaders fall back as portable ones do.
const EXTENSIONS: &str = "
#extension GL_OES_standard_derivatives : require
#extension GL_EXT_frag_depth : require
#ifdef GL_EXT_shader_texture_lod
#extension GL_EXT_shader_texture_lod : require
#else
#define textureCubeLodEXT textureCube
#define texture2DGradEXT(map, at, dx, dy) texture2D(map, at + dx + dy)
#endif
";

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub ty: &'static str,
    pub length: Option<usize>,
    pub writable: bool,
}

#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub returns: &'static str,
    /// The qualifier and the type of each parameter.
    pub parameters: Vec<(&'static str, &'static str)>,
}

pub struct Generator {
    pub rng: Rng,
    pub is_fragment: bool,
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    pub loop_indices: Vec<String>,
    /// While set, only constant expressions are made.
    pub constant: bool,
    unused_names: Vec<&'static str>,
    names: usize,
}

/// A vertex and a fragment shader. They need OES_standard_derivatives, EXT_frag_depth and
/// WEBGL_draw_buffers.
pub fn program(seed: u64) -> [String; 2] {
    let mut generator = Generator {
        rng: Rng::with_seed(seed),
        is_fragment: false,
        variables: Vec::new(),
        functions: Vec::new(),
        loop_indices: Vec::new(),
        constant: false,
        unused_names: AWKWARD_NAMES.split(' ').collect(),
        names: 0,
    };
    let mut shared = String::from(STRUCTS);
    for _ in 0..3 {
        let ty = generator.any_type();
        let length = generator.maybe_length();
        shared += &generator.declare("uniform", ty, length, false);
    }
    let first_varying = generator.variables.len();
    for _ in 0..2 {
        let ty = generator.pick(&["float", "vec2", "vec3", "vec4", "mat2"]);
        let qualifier = generator.pick(&["varying", "invariant varying"]);
        let length = generator.maybe_length();
        shared += &generator.declare(qualifier, ty, length, true);
    }
    let interface = generator.variables.clone();
    let vertex = generator.shader(&shared);

    generator.is_fragment = true;
    generator.functions.clear();
    generator.variables = interface;
    for varying in &mut generator.variables[first_varying..] {
        varying.writable = false;
    }
    [vertex, generator.shader(&shared)]
}

impl Generator {
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    /// A type that can be copied.
    pub fn value_type(&mut self) -> &'static str {
        let family = self.pick(&[&FLOATS[..], &FLOATS, &INTS, &BOOLS, &MATRICES, &["Pair"]]);
        self.pick(family)
    }

    fn any_type(&mut self) -> &'static str {
        let value = self.value_type();
        self.pick(&[value, value, value, value, "Table"])
    }

    fn maybe_length(&mut self) -> Option<usize> {
        self.pick(&[None, None, None, Some(1), Some(2)])
    }

    fn name(&mut self) -> String {
        self.names += 1;
        if self.unused_names.is_empty() || self.rng.bool() {
            return format!("v{}", self.names);
        }
        let index = self.rng.usize(..self.unused_names.len());
        self.unused_names.swap_remove(index).to_owned()
    }

    fn qualified(&mut self, ty: &str) -> String {
        match ty.starts_with(['b', 'P', 'T']) || ty == "void" {
            true => ty.to_owned(),
            false => format!("{} {ty}", self.pick(&["lowp", "mediump", "highp"])),
        }
    }

    fn add(&mut self, name: &str, ty: &'static str, length: Option<usize>, writable: bool) {
        self.variables.push(Variable {
            name: name.to_owned(),
            ty,
            length,
            writable,
        });
    }

    fn declare(
        &mut self,
        qualifier: &str,
        ty: &'static str,
        length: Option<usize>,
        writable: bool,
    ) -> String {
        let name = self.name();
        self.add(&name, ty, length, writable);
        let suffix = length.map(|n| format!("[{n}]")).unwrap_or_default();
        format!("{qualifier} {} {name}{suffix};\n", self.qualified(ty))
    }

    fn initialized(&mut self, qualifier: &str, constant: bool) -> String {
        let (ty, name) = (self.value_type(), self.name());
        self.constant = constant;
        let value = self.expression(ty, 3);
        self.constant = false;
        self.add(&name, ty, None, qualifier != "const");
        format!("{qualifier} {} {name} = {value};\n", self.qualified(ty))
    }

    fn shader(&mut self, shared: &str) -> String {
        let mut text = String::new();
        if self.is_fragment {
            text += EXTENSIONS;
            let many_buffers = self.rng.bool();
            if many_buffers {
                text += "#extension GL_EXT_draw_buffers : require\n";
            }
            text += shared;
            text += "uniform Material materials[2]; uniform samplerCube skies[2];\n";
            match self.rng.bool() {
                true => self.add("gl_FragColor", "vec4", None, true),
                false => self.add(
                    "gl_FragData",
                    "vec4",
                    Some(1 + usize::from(many_buffers)),
                    true,
                ),
            }
            self.add("gl_FragDepthEXT", "float", None, true);
            self.add("gl_FragCoord", "vec4", None, false);
            self.add("gl_PointCoord", "vec2", None, false);
            self.add("gl_FrontFacing", "bool", None, false);
        } else {
            text += shared;
            text += self.pick(&["", "invariant gl_Position;\n"]);
            for ty in ["vec4", "float", "mat3"] {
                text += &self.declare("attribute", ty, None, false);
            }
            self.add("gl_Position", "vec4", None, true);
            self.add("gl_PointSize", "float", None, true);
        }
        self.add("gl_DepthRange.diff", "float", None, false);
        text += &self.initialized("const", true);
        text += &self.initialized("", true);
        text += &self.uninitialized();
        for _ in 0..self.rng.usize(..4) {
            text += &self.function();
        }
        format!("{text}void main() {}", self.block("void", 2))
    }

    fn uninitialized(&mut self) -> String {
        let (ty, length) = (self.any_type(), self.maybe_length());
        self.declare("", ty, length, true)
    }

    fn function(&mut self) -> String {
        let outer = self.variables.len();
        let value = self.value_type();
        let (name, returns) = (self.name(), self.pick(&[value, value, "void"]));
        let (mut parameters, mut list) = (Vec::new(), Vec::new());
        for _ in 0..self.rng.usize(..4) {
            let qualifier = self.pick(&["", "in", "const", "out", "inout"]);
            let ty = self.value_type();
            list.push(
                self.declare(qualifier, ty, None, qualifier != "const")
                    .replace(";\n", ""),
            );
            parameters.push((qualifier, ty));
        }
        // A `return` under a condition leaves a way to fall off the end.
        let (guard, exit) = (self.pick(&["", "if (true)"]), self.exit(returns));
        let body = self.block(returns, 1);
        let head = format!("{} {name}({})", self.qualified(returns), list.join(", "));
        self.variables.truncate(outer);
        self.functions.push(Function {
            name,
            returns,
            parameters,
        });
        format!("{head};\n{head} {{ {body} {guard} {exit} }}\n")
    }

    fn exit(&mut self, returns: &'static str) -> String {
        match returns {
            "void" => "return;".to_owned(),
            _ => format!("return {};", self.expression(returns, 2)),
        }
    }

    fn block(&mut self, returns: &'static str, depth: u32) -> String {
        let outer = self.variables.len();
        let mut text = String::from("{\n");
        for _ in 0..self.rng.u32(1..4 + 2 * depth) {
            writeln!(text, "{}", self.statement(returns, depth)).unwrap();
        }
        self.variables.truncate(outer);
        text + "}"
    }

    fn statement(&mut self, returns: &'static str, depth: u32) -> String {
        match self.rng.u32(..10) {
            0 => self.uninitialized(),
            1 => self.initialized("", false),
            2 if depth > 0 => {
                let condition = self.expression("bool", 2);
                let [accept, reject] = [(); 2].map(|()| self.block(returns, depth - 1));
                format!("if ({condition}) {accept} else {reject}")
            }
            3 | 4 if depth > 0 => {
                let i = self.name();
                let header = self.pick(&["# = 0; # < 2; #++", "# = 2; # >= -1; # -= 2"]);
                self.loop_indices.push(i.clone());
                let body = self.block(returns, depth - 1);
                self.loop_indices.pop();
                format!("for (int {}) {body}", header.replace('#', &i))
            }
            5 => {
                let mut jumps = vec![self.exit(returns)];
                jumps.extend(self.is_fragment.then(|| "discard;".to_owned()));
                if !self.loop_indices.is_empty() {
                    jumps.extend(["break;".to_owned(), "continue;".to_owned()]);
                }
                format!("if ({}) {}", self.expression("bool", 2), self.pick(&jumps))
            }
            6 => self.call("void", 2).unwrap_or_default() + ";",
            _ => {
                let ty = self.value_type();
                let ty = self.pick(&[ty, "vec4"]);
                self.assignment(ty, 4).unwrap_or_default() + ";"
            }
        }
    }
}
