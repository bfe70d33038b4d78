//! The fixed-function state that bears on a draw.

use webgl_native::prelude::*;

use super::watcher::{Plane, Program, Watcher, numbers, whole};
use crate::compare::history::Key;
use crate::compare::seen::{Fact, Owner, Value};

/// The fact for a setting: its name, the kind of its value, and the method that sets it.
macro_rules! setting {
    ($watcher:ident, $pname:ident: $kind:ident by $method:literal $(, $which:expr)?) => {{
        let answer = $watcher.gl.get_parameter(gl::$pname);
        Fact::new(stringify!($pname), $kind(answer), Key::Setting($method, 0 $(+ $which)?))
    }};
    ($watcher:ident, $capability:ident) => {
        setting!($watcher, $capability: flag by "enable", gl::$capability)
    };
}

fn flag(answer: Parameter) -> Value {
    Value::Bool(answer.is_true())
}

fn constant(answer: Parameter) -> Value {
    Value::Constant(whole(answer))
}

fn factor(answer: Parameter) -> Value {
    match whole(answer) {
        gl::ZERO => Value::text("ZERO"),
        gl::ONE => Value::text("ONE"),
        other => Value::Constant(other),
    }
}

fn flags(answer: Parameter) -> Value {
    Value::text(answer.to_string())
}

fn integers(answer: Parameter) -> Value {
    Value::Integers(numbers(&answer))
}

fn floats(answer: Parameter) -> Value {
    Value::Floats(numbers(&answer))
}

/// A stencil buffer has eight bits.
fn mask(answer: Parameter) -> Value {
    Value::integer(whole(answer) & 0xFF)
}

fn is_true(fact: &Fact) -> bool {
    matches!(fact.value, Value::Bool(true))
}

impl Watcher {
    pub(super) fn discards(&self) -> bool {
        self.gl2.is_some() && self.is_on(gl::RASTERIZER_DISCARD)
    }

    pub(super) fn scissor_facts(&self, facts: &mut Vec<Fact>) {
        facts.push(setting!(self, SCISSOR_TEST));
        if self.is_on(gl::SCISSOR_TEST) {
            facts.push(setting!(self, SCISSOR_BOX: integers by "scissor"));
        }
    }

    /// The write mask of a plane, also as numbers that are all 1 if it lets everything through.
    pub(super) fn mask_fact(&self, point: GLenum) -> (Fact, Vec<f64>) {
        match point {
            gl::DEPTH_ATTACHMENT => (
                setting!(self, DEPTH_WRITEMASK: flag by "depth_mask"),
                vec![self.ask(gl::DEPTH_WRITEMASK).into()],
            ),
            gl::STENCIL_ATTACHMENT => {
                let share = f64::from(self.ask(gl::STENCIL_WRITEMASK) & 0xFF) / 255.0;
                (
                    setting!(self, STENCIL_WRITEMASK: mask by "stencil_mask", gl::FRONT),
                    vec![share],
                )
            }
            _ => {
                let answer = self.ask_output(gl::COLOR_WRITEMASK, point);
                let shares = numbers(&answer);
                (
                    Fact::new(
                        "COLOR_WRITEMASK",
                        flags(answer),
                        Key::Setting("color_mask", 0),
                    ),
                    shares,
                )
            }
        }
    }

    fn ask_output(&self, pname: GLenum, point: GLenum) -> Parameter {
        match &self.gl2 {
            Some(gl) if self.has(ExtensionId::OesDrawBuffersIndexed) => {
                gl.get_indexed_parameter(pname, point - gl::COLOR_ATTACHMENT0)
            }
            _ => self.gl.get_parameter(pname),
        }
    }

    /// Returns the planes that the draw may write to.
    pub(super) fn raster_facts(
        &self,
        mode: GLenum,
        program: &Program,
        facts: &mut Vec<Fact>,
    ) -> Vec<Plane> {
        let mut planes = self.color_planes();
        self.color_facts(&planes, facts);
        facts.push(setting!(self, VIEWPORT: integers by "viewport"));
        self.scissor_facts(facts);
        planes
            .iter()
            .for_each(|plane| self.output_facts(plane, facts));

        let depth = self.test_facts(setting!(self, DEPTH_TEST), gl::DEPTH_ATTACHMENT, facts);
        if depth.is_some() {
            facts.push(setting!(self, DEPTH_FUNC: constant by "depth_func"));
            facts.push(self.mask_fact(gl::DEPTH_ATTACHMENT).0);
        }
        if depth.is_some() || program.built_ins.contains(&"gl_FragCoord") {
            facts.push(setting!(self, DEPTH_RANGE: floats by "depth_range"));
        }
        let stencil = self.test_facts(setting!(self, STENCIL_TEST), gl::STENCIL_ATTACHMENT, facts);
        if stencil.is_some() {
            self.stencil_facts(facts);
        }
        match mode {
            gl::POINTS => {}
            gl::LINES | gl::LINE_LOOP | gl::LINE_STRIP => {
                facts.push(setting!(self, LINE_WIDTH: floats by "line_width"))
            }
            _ => {
                let has_sides = stencil.is_some() || program.built_ins.contains(&"gl_FrontFacing");
                self.polygon_facts(has_sides, depth.is_some(), facts);
            }
        }
        facts.extend([
            setting!(self, DITHER),
            setting!(self, SAMPLE_ALPHA_TO_COVERAGE),
            setting!(self, SAMPLE_COVERAGE),
        ]);
        if self.is_on(gl::SAMPLE_COVERAGE) {
            facts.push(setting!(self, SAMPLE_COVERAGE_VALUE: floats by "sample_coverage"));
            facts.push(setting!(self, SAMPLE_COVERAGE_INVERT: flag by "sample_coverage"));
        }
        self.extension_facts(facts);
        planes.extend(depth.filter(|_| self.is_on(gl::DEPTH_WRITEMASK)));
        planes.extend(stencil);
        planes
    }

    /// Returns the plane that a test works on, if it is on and has one.
    fn test_facts(&self, mut test: Fact, point: GLenum, facts: &mut Vec<Fact>) -> Option<Plane> {
        let plane = self
            .plane(gl::DRAW_FRAMEBUFFER, point)
            .filter(|_| is_true(&test));
        if is_true(&test) {
            self.attachment_facts(gl::DRAW_FRAMEBUFFER, point, plane.as_ref(), facts);
            match &plane {
                Some(plane) => self.content_facts(gl::DRAW_FRAMEBUFFER, plane, true, facts),
                None => test.value = Value::Moot("true, with no buffer to test,"),
            }
        }
        facts.push(test);
        plane
    }

    fn output_facts(&self, plane: &Plane, facts: &mut Vec<Fact>) {
        let index = plane.point - gl::COLOR_ATTACHMENT0;
        let (blends, first) = (self.blends[index as usize], facts.len());
        let ask = |pname| self.ask_output(pname, plane.point);
        facts.push(Fact::new(
            "BLEND",
            Value::Bool(blends),
            Key::Setting("enable", gl::BLEND),
        ));
        facts.push(self.mask_fact(plane.point).0);
        if blends {
            let factors = [
                ("BLEND_SRC_RGB", gl::BLEND_SRC_RGB),
                ("BLEND_DST_RGB", gl::BLEND_DST_RGB),
                ("BLEND_SRC_ALPHA", gl::BLEND_SRC_ALPHA),
                ("BLEND_DST_ALPHA", gl::BLEND_DST_ALPHA),
            ];
            let equations = [
                ("BLEND_EQUATION_RGB", gl::BLEND_EQUATION_RGB),
                ("BLEND_EQUATION_ALPHA", gl::BLEND_EQUATION_ALPHA),
            ];
            facts.extend(
                factors.map(|(name, it)| {
                    Fact::new(name, factor(ask(it)), Key::Setting("blend_func", 0))
                }),
            );
            facts.extend(equations.map(|(name, it)| {
                Fact::new(name, constant(ask(it)), Key::Setting("blend_equation", 0))
            }));
            let constants = gl::CONSTANT_COLOR..=gl::ONE_MINUS_CONSTANT_ALPHA;
            if factors
                .iter()
                .any(|it| constants.contains(&whole(ask(it.1))))
            {
                facts.push(setting!(self, BLEND_COLOR: floats by "blend_color"));
            }
        }
        if index > 0 {
            let owner = Owner::new(format!("draw buffer {index}"), Vec::new());
            facts[first..]
                .iter_mut()
                .for_each(|it| it.owner = Some(owner.clone()));
        }
        self.content_facts(gl::DRAW_FRAMEBUFFER, plane, blends, facts);
    }

    fn stencil_facts(&self, facts: &mut Vec<Fact>) {
        facts.extend([
            setting!(self, STENCIL_FUNC: constant by "stencil_func", gl::FRONT),
            setting!(self, STENCIL_REF: integers by "stencil_func", gl::FRONT),
            setting!(self, STENCIL_VALUE_MASK: mask by "stencil_func", gl::FRONT),
            setting!(self, STENCIL_WRITEMASK: mask by "stencil_mask", gl::FRONT),
            setting!(self, STENCIL_FAIL: factor by "stencil_op", gl::FRONT),
            setting!(self, STENCIL_PASS_DEPTH_FAIL: factor by "stencil_op", gl::FRONT),
            setting!(self, STENCIL_PASS_DEPTH_PASS: factor by "stencil_op", gl::FRONT),
            setting!(self, STENCIL_BACK_FUNC: constant by "stencil_func", gl::BACK),
            setting!(self, STENCIL_BACK_FAIL: factor by "stencil_op", gl::BACK),
            setting!(self, STENCIL_BACK_PASS_DEPTH_FAIL: factor by "stencil_op", gl::BACK),
            setting!(self, STENCIL_BACK_PASS_DEPTH_PASS: factor by "stencil_op", gl::BACK),
        ]);
    }

    fn polygon_facts(&self, has_sides: bool, tests_depth: bool, facts: &mut Vec<Fact>) {
        let culls = self.is_on(gl::CULL_FACE);
        facts.push(setting!(self, CULL_FACE));
        if culls {
            facts.push(setting!(self, CULL_FACE_MODE: constant by "cull_face"));
        }
        if culls || has_sides {
            facts.push(setting!(self, FRONT_FACE: constant by "front_face"));
        }
        if tests_depth {
            facts.push(setting!(self, POLYGON_OFFSET_FILL));
            if self.is_on(gl::POLYGON_OFFSET_FILL) {
                facts.push(setting!(self, POLYGON_OFFSET_FACTOR: floats by "polygon_offset"));
                facts.push(setting!(self, POLYGON_OFFSET_UNITS: floats by "polygon_offset"));
            }
        }
    }

    /// Without its extension, each of these has its first value.
    fn extension_facts(&self, facts: &mut Vec<Fact>) {
        macro_rules! add {
            ($extension:ident, $first:expr, $pname:ident: $kind:ident by $method:literal $(, $which:expr)?) => {
                facts.push(match self.has(ExtensionId::$extension) {
                    true => setting!(self, $pname: $kind by $method $(, $which)?),
                    false => Fact::new(stringify!($pname), $kind($first.into()), Key::Setting($method, 0 $(+ $which)?)),
                })
            };
        }
        add!(ExtDepthClamp, false, DEPTH_CLAMP_EXT: flag by "enable", gl::DEPTH_CLAMP_EXT);
        add!(ExtClipControl, gl::LOWER_LEFT_EXT, CLIP_ORIGIN_EXT: constant by "clip_control_ext");
        add!(ExtClipControl, gl::NEGATIVE_ONE_TO_ONE_EXT, CLIP_DEPTH_MODE_EXT: constant by "clip_control_ext");
        add!(ExtPolygonOffsetClamp, 0_f32, POLYGON_OFFSET_CLAMP_EXT: floats by "polygon_offset");
        add!(WebglPolygonMode, gl::FILL_WEBGL, POLYGON_MODE_WEBGL: constant by "polygon_mode_webgl");
        add!(WebglPolygonMode, false, POLYGON_OFFSET_LINE_WEBGL: flag by "enable", gl::POLYGON_OFFSET_LINE_WEBGL);
        // A shader that has distances needs the extension, so both sides have these or neither.
        if self.has(ExtensionId::WebglClipCullDistance) {
            for (index, pname) in (gl::CLIP_DISTANCE0_WEBGL..=gl::CLIP_DISTANCE7_WEBGL).enumerate()
            {
                let (name, value) = (
                    format!("CLIP_DISTANCE{index}_WEBGL"),
                    Value::Bool(self.is_on(pname)),
                );
                facts.push(Fact::new(name, value, Key::Setting("enable", pname)));
            }
        }
    }
}
