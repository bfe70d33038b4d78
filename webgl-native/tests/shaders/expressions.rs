//! Random expressions of a given type.

use crate::generate::{BOOLS, FLOATS, Generator, INTS, MATRICES};

/// Forms by the type that they give. `{type}` stands for an operand, and `{T}` for one of the
/// result's own type. `{F}`, `{I}`, `{B}` and `{M}` are the float, int, bool and matrix types of
/// its size.
const ARITHMETIC: &str =
    "({T} + {T}) | ({T} - {T}) | ({T} * {T}) | ({T} / {T}) | (- {T}) | (+ {T})";
const FLOATING: &str = "sin({T}) | atan({T}, {T}) | pow({T}, {T}) | inversesqrt({T}) | sign({T}) \
    | fract({T}) | mod({T}, {float}) | clamp({T}, {float}, {float}) | mix({T}, {T}, {T}) \
    | step({float}, {T}) | smoothstep({T}, {T}, {T}) | normalize({T}) | reflect({T}, {T}) \
    | refract({T}, {T}, {float}) | faceforward({T}, {T}, {T}) | ({float} * {T})";
const FLOAT: &str = "dot({vec3}, {vec3}) | length({vec2}) | {vec4}.q | float({mat2})";
const VECTOR: &str = "({M} * {T}) | ({T} * {M}) | {M}[1]";
const MATRIX: &str = "matrixCompMult({T}, {T}) | ({T} / {float})";
const BOOL: &str = "({bool} && {bool}) | ({bool} ^^ {bool}) | (!{bool}) | ({float} < {float}) \
    | ({int} >= {int}) | ({Pair} == {Pair}) | ({mat2} != {mat2}) | any({bvec3})";
const BOOL_VECTOR: &str = "lessThan({F}, {F}) | notEqual({I}, {I}) | equal({B}, {B}) | not({T})";
/// `{#}` is an index into two elements.
const LOOKUP: &str = "texture2D(materials[{#}].maps[{#}], {vec2}) | dFdx({T}) \
    | texture2DProj(materials[{#}].maps[0], {vec3}, {float}) | textureCube(skies[{#}], {vec3}) \
    | textureCubeLodEXT(skies[{#}], {vec3}, {float}) | fwidth({T}) \
    | texture2DGradEXT(materials[1].maps[{#}], {vec2}, {vec2}, {vec2})";

fn size(ty: &str) -> usize {
    ty[ty.len() - 1..].parse().unwrap_or(1)
}

impl Generator {
    pub fn expression(&mut self, ty: &'static str, depth: u32) -> String {
        let choice = match self.rng.u32(..if depth == 0 { 3 } else { 10 }) {
            0..=2 if !self.constant => self.place(ty, false),
            _ if depth == 0 => None,
            3 if !self.constant => self.call(ty, depth - 1),
            4 if !self.constant => self.assignment(ty, depth - 1).map(|it| format!("({it})")),
            _ => {
                let forms = self.forms(ty);
                let form = self.pick(&forms.split(" | ").collect::<Vec<_>>());
                Some(self.fill(form, ty, depth - 1))
            }
        };
        choice.unwrap_or_else(|| self.literal(ty))
    }

    fn forms(&self, ty: &str) -> String {
        if ty == "Pair" {
            return "Pair({vec3}, {int}) | ({bool}, {T})".to_owned();
        }
        let mut forms = vec![format!(
            "({{bool}} ? {{T}} : {{T}}) | ({{int}}, {{T}}) | {ty}({{bool}}) | {ty}({{mat4}})"
        )];
        let tables: &[&str] = match ty {
            "float" => &[ARITHMETIC, FLOATING, FLOAT],
            "vec4" if self.is_fragment && !self.constant => &[ARITHMETIC, VECTOR, LOOKUP, LOOKUP],
            "bool" => &[BOOL],
            _ if FLOATS.contains(&ty) => &[ARITHMETIC, FLOATING, VECTOR],
            _ if INTS.contains(&ty) => &[ARITHMETIC],
            _ if BOOLS.contains(&ty) => &[BOOL_VECTOR],
            _ => &[ARITHMETIC, MATRIX],
        };
        forms.extend(tables.iter().map(|&table| table.to_owned()));
        forms.join(" | ")
    }

    fn fill(&mut self, form: &str, ty: &'static str, depth: u32) -> String {
        let mut text = String::new();
        for (position, part) in form.split(['{', '}']).enumerate() {
            let mut named = [&FLOATS[..], &INTS, &BOOLS, &MATRICES, &["Pair"]]
                .concat()
                .into_iter();
            text += &match part {
                _ if position % 2 == 0 => part.to_owned(),
                "#" => self.index(2),
                "T" => self.expression(ty, depth),
                "F" => self.expression(FLOATS[size(ty) - 1], depth),
                "I" => self.expression(INTS[size(ty) - 1], depth),
                "B" => self.expression(BOOLS[size(ty) - 1], depth),
                "M" => self.expression(MATRICES[size(ty) - 2], depth),
                _ => self.expression(named.find(|&it| it == part).unwrap(), depth),
            };
        }
        text
    }

    fn literal(&mut self, ty: &str) -> String {
        let numbers = ["0.0", "1.", ".25", "(-3.5)", "1e-7", "3e38"];
        match ty {
            "float" => self.pick(&numbers).to_owned(),
            "int" => self
                .pick(&["0", "1", "(-2)", "0x7F", "017", "2147483647"])
                .to_owned(),
            "bool" => self.rng.bool().to_string(),
            "Pair" => format!("Pair({}, {})", self.literal("vec3"), self.literal("int")),
            _ => {
                let count = size(ty).pow(if MATRICES.contains(&ty) { 2 } else { 1 });
                let parts: Vec<_> = (0..count).map(|_| self.pick(&numbers)).collect();
                format!("{ty}({})", parts.join(", "))
            }
        }
    }

    /// A constant that is in range, or a loop's index that may not be.
    fn index(&mut self, length: usize) -> String {
        match self.loop_indices.last().cloned() {
            Some(i) if self.rng.bool() => self.pick(&["#", "# + 1", "# * # - 1"]).replace('#', &i),
            _ => self.rng.usize(..length).to_string(),
        }
    }

    /// A variable, or a part of one.
    fn place(&mut self, wanted: &str, writable: bool) -> Option<String> {
        let mut places = Vec::new();
        for variable in self.variables.clone() {
            if variable.writable || !writable {
                let index = variable.length.map(|n| format!("[{}]", self.index(n)));
                let path = variable.name + &index.unwrap_or_default();
                self.parts(path, variable.ty, &mut places);
            }
        }
        places.retain(|(_, ty)| *ty == wanted);
        (!places.is_empty()).then(|| self.pick(&places).0)
    }

    fn parts(&mut self, path: String, ty: &'static str, places: &mut Vec<(String, &'static str)>) {
        let family = [FLOATS, INTS, BOOLS]
            .into_iter()
            .find(|it| it[1..].contains(&ty));
        let index = format!("[{}]", self.index(2));
        let parts = match (ty, family) {
            ("Pair", _) => vec![(".input_".into(), "vec3"), (".layout".into(), "int")],
            ("Table", _) => vec![
                (format!(".pairs{index}"), "Pair"),
                (format!(".flags{index}"), "bool"),
                (".texture".into(), "mat2"),
            ],
            (_, Some(family)) => {
                places.push((format!("{path}.gr"), family[1]));
                vec![(index, family[0])]
            }
            _ if MATRICES.contains(&ty) => vec![(index, FLOATS[size(ty) - 1])],
            _ => Vec::new(),
        };
        for (suffix, ty) in parts {
            self.parts(format!("{path}{suffix}"), ty, places);
        }
        places.push((path, ty));
    }

    pub fn assignment(&mut self, ty: &'static str, depth: u32) -> Option<String> {
        let target = self.place(ty, true)?;
        let forms = ["# = {T}", "# += {T}", "# *= {T}", "# /= {T}", "#++", "--#"];
        let is_numeric = ty != "Pair" && !BOOLS.contains(&ty);
        let form = self.pick(&forms[..if is_numeric { forms.len() } else { 1 }]);
        Some(self.fill(form, ty, depth).replacen('#', &target, 1))
    }

    pub fn call(&mut self, returns: &str, depth: u32) -> Option<String> {
        let mut candidates = self.functions.clone();
        candidates.retain(|function| function.returns == returns);
        let function = self.rng.choice(candidates)?;
        let arguments = function
            .parameters
            .iter()
            .map(|&(qualifier, ty)| match qualifier {
                "out" | "inout" => self.place(ty, true),
                _ => Some(self.expression(ty, depth)),
            });
        let arguments: Option<Vec<_>> = arguments.collect();
        Some(format!("{}({})", function.name, arguments?.join(", ")))
    }
}
