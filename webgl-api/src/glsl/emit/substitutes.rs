//! Functions that stand for built-in ones that the driver lacks or gets wrong.

use super::Emitter;
use crate::glsl::Dialect;
use crate::glsl::builtins::BuiltinFunction;
use crate::glsl::types::{Base, Scalar, Type};

/// A function of scalars, or of what the built-in takes.
struct Substitute {
    name: &'static str,
    text: &'static str,
}

const ATAN: Substitute = Substitute {
    name: "webgl_atan",
    text: "float webgl_atan(float y, float x) {
  if (abs(x) > abs(y)) return atan(y / x) + (x > 0.0 ? 0.0 : y < 0.0 ? -3.14159265 : 3.14159265);
  return y == 0.0 ? 0.0 : sign(y) * 1.57079633 - atan(x / y);
}
",
};

const ABS: Substitute = Substitute {
    name: "webgl_abs",
    text: "int webgl_abs(int x) { return x * sign(x); }\n",
};

const ISNAN: Substitute = Substitute {
    name: "webgl_isnan",
    text: "bool webgl_isnan(float x) { return (floatBitsToUint(x) & 0x7fffffffu) > 0x7f800000u; }\n",
};

/// Desktop GLSL has most of these only from 4.20.
const PACKING: [Substitute; 6] = [
    Substitute {
        name: "webgl_packSnorm2x16",
        text: "uint webgl_packSnorm2x16(vec2 v) {
  uvec2 h = uvec2(ivec2(round(clamp(v, -1.0, 1.0) * 32767.0))) & 0xffffu;
  return h.x | h.y << 16;
}
",
    },
    Substitute {
        name: "webgl_packUnorm2x16",
        text: "uint webgl_packUnorm2x16(vec2 v) {
  uvec2 h = uvec2(round(clamp(v, 0.0, 1.0) * 65535.0));
  return h.x | h.y << 16;
}
",
    },
    // A normal number moves its exponent, and rounds to even. A subnormal one counts units of 2⁻²⁴.
    Substitute {
        name: "webgl_packHalf2x16",
        text: "uint webgl_toHalf(float x) {
  uint bits = floatBitsToUint(x), size = bits & 0x7fffffffu;
  uint h = min((size - 0x38000000u + 0xfffu + (size >> 13 & 1u)) >> 13, 0x7c00u);
  if (size < 0x38800000u) h = uint(roundEven(abs(x) * 16777216.0));
  if (size > 0x7f800000u) h = 0x7e00u;
  return h | bits >> 16 & 0x8000u;
}
uint webgl_packHalf2x16(vec2 v) { return webgl_toHalf(v.x) | webgl_toHalf(v.y) << 16; }
",
    },
    Substitute {
        name: "webgl_unpackSnorm2x16",
        text: "vec2 webgl_unpackSnorm2x16(uint u) {
  return max(vec2(ivec2(u << 16, u) >> 16) / 32767.0, -1.0);
}
",
    },
    Substitute {
        name: "webgl_unpackUnorm2x16",
        text: "vec2 webgl_unpackUnorm2x16(uint u) { return vec2(u & 0xffffu, u >> 16) / 65535.0; }\n",
    },
    Substitute {
        name: "webgl_unpackHalf2x16",
        text: "float webgl_fromHalf(uint h) {
  uint size = h & 0x7fffu;
  uint bits = (size << 13) + (size >= 0x7c00u ? 0x70000000u : 0x38000000u);
  if (size < 0x400u) bits = floatBitsToUint(float(size) / 16777216.0);
  return uintBitsToFloat(bits | (h & 0x8000u) << 16);
}
vec2 webgl_unpackHalf2x16(uint u) { return vec2(webgl_fromHalf(u), webgl_fromHalf(u >> 16)); }
",
    },
];

impl Emitter<'_> {
    /// Defines the function to call in place of a built-in one, if there is one, and names it.
    pub(super) fn substitute(
        &mut self,
        builtin: &BuiltinFunction,
        result: Type,
        arguments: usize,
    ) -> Option<&'static str> {
        let wanted = self.module.workarounds;
        let (substitute, takes) = match (builtin.name, result.scalar()?) {
            ("atan", _) if wanted.emulate_atan2 && arguments == 2 => (&ATAN, Scalar::Float),
            ("abs", Scalar::Int) if wanted.emulate_integer_abs => (&ABS, Scalar::Int),
            ("isnan", _) if wanted.emulate_isnan => (&ISNAN, Scalar::Float),
            (name, _) if self.dialect == Dialect::Core330 && name.ends_with("2x16") => {
                let packer = PACKING
                    .iter()
                    .find(|it| it.name.strip_prefix("webgl_") == Some(name))?;
                self.define(packer);
                return Some(packer.name);
            }
            _ => return None,
        };
        self.define(substitute);
        if let Base::Vector(_, size @ 2..) = result.base
            && self.substitutes.insert((substitute.name, size))
        {
            self.define_for_vectors(
                substitute.name,
                result,
                Base::Vector(takes, size),
                arguments,
            );
        }
        Some(substitute.name)
    }

    fn define(&mut self, substitute: &Substitute) {
        if self.substitutes.insert((substitute.name, 1)) {
            self.finished += substitute.text;
        }
    }

    /// An overload that calls the scalar one for each component.
    fn define_for_vectors(&mut self, name: &str, result: Type, takes: Base, arguments: usize) {
        let list = |item: &dyn Fn(usize) -> String, count| {
            (0..count).map(item).collect::<Vec<_>>().join(", ")
        };
        let parameters = list(&|at| format!("{} p{at}", takes.keyword()), arguments);
        let call = |component| {
            format!(
                "{name}({})",
                list(&|at| format!("p{at}[{component}]"), arguments)
            )
        };
        let calls = list(&call, self.module.contents(result).scalars as usize);
        let result = result.base.keyword();
        put!(
            self.finished,
            "{result} {name}({parameters}) {{ return {result}({calls}); }}\n"
        );
    }
}
