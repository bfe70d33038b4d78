//! `#version` and `#extension`, which choose the language.

use super::directives::expect_end;
use super::{Kind, Preprocessor, Token, macros};
use crate::glsl::Extensions;
use crate::glsl::diagnostics::{Fault, Result};
use crate::glsl::environment::Version;
use crate::glsl::extensions::Extension;

impl Preprocessor<'_, '_> {
    pub(super) fn version(&mut self, directive: Token, line: &[Token]) -> Result<()> {
        let (version, rest) = match line {
            [] => return Err(directive.fault("expected a version number")),
            [number, rest @ ..] if number.text == "100" => (Version::Es100, rest),
            [number, profile, rest @ ..]
                if (number.text, profile.text) == ("300", "es") && self.environment.webgl2 =>
            {
                (Version::Es300, rest)
            }
            [number, rest @ ..] => return Err(self.unsupported(number, rest)),
        };
        let is_late = self.seen_code || self.seen_directive;
        if version == Version::Es300 && (is_late || self.source.location(directive.offset).line > 1)
        {
            let before = &self.source.text()[..directive.offset as usize];
            let fix = match before.trim() {
                "#" => "remove the line break before it, so that the string starts with `#version`",
                _ => "move what is above it, even a comment, below it",
            };
            let fault = directive.fault("`#version 300 es` must be on the very first line");
            return Err(fault.with_fix(fix));
        }
        if is_late {
            return Err(directive.fault("#version must come before everything but comments"));
        }
        if version == Version::Es300 {
            self.directives.version = version;
            self.macros = macros::predefined(self.environment, version);
        }
        expect_end(rest)
    }

    fn unsupported(&self, number: &Token, rest: &[Token]) -> Fault {
        let is_es = rest.first().is_some_and(|profile| profile.text == "es");
        if self.environment.webgl2 {
            let fix = match number.text {
                "300" => "write `#version 300 es`",
                _ if is_es => "write `#version 300 es`, and do without what later versions add",
                _ => {
                    "this shader is for desktop OpenGL: write `#version 300 es`, \
                      and then `precision highp float;`"
                }
            };
            let message = "WebGL 2 supports only `#version 300 es` and `#version 100`";
            return number.fault(message).with_fix(fix);
        }
        let fix = match is_es {
            true => {
                "this shader is for WebGL 2: ask for that context, with `canvas.get_context2()`"
            }
            false => {
                "this shader is for desktop OpenGL: remove this line, write `attribute` and \
                      `varying` for `in` and `out`, write to `gl_FragColor`, and call `texture2D` \
                      for `texture`"
            }
        };
        number
            .fault("WebGL 1 supports only GLSL ES 1.00, which is `#version 100`")
            .with_fix(fix)
    }

    pub(super) fn extension(&mut self, directive: Token, line: &[Token]) -> Result<()> {
        let (name, behavior) = match line {
            [name, colon, behavior] if name.kind == Kind::Word && colon.text == ":" => {
                (name, behavior)
            }
            _ => return Err(directive.fault("expected `#extension name : behavior`")),
        };
        let version = self.directives.version;
        if version == Version::Es300 && self.seen_code {
            return Err(directive
                .fault("in GLSL ES 3.00, #extension must come before any code")
                .with_fix("move it to the line after `#version 300 es`"));
        }
        let available = self.environment.extensions_for(version);
        let enable = match behavior.text {
            "require" | "enable" if name.text == "all" => {
                return Err(behavior.fault("`all` takes only `warn` or `disable`"));
            }
            "require" | "enable" | "warn" => true,
            "disable" if self.seen_code => {
                return Err(behavior.fault("an extension can be disabled only before any code"));
            }
            "disable" => false,
            _ => return Err(behavior.fault("expected `require`, `enable`, `warn` or `disable`")),
        };
        if name.text == "all" {
            self.directives.extensions = match enable {
                true => available,
                false => Extensions::default(),
            };
            return Ok(());
        }
        let mut known = Extension::ALL.into_iter();
        let fault = match known.find(|extension| extension.glsl_name() == name.text) {
            Some(extension) if available.contains(extension) => {
                *self.directives.extensions.flag(extension) = enable;
                return Ok(());
            }
            Some(extension)
                if self.environment.webgl2 && !self.environment.can_have(extension, version) =>
            {
                name.fault(format!(
                    "in WebGL 2, {} does not have this extension",
                    version.name()
                ))
                .with_fix(
                    match (
                        version,
                        self.environment.can_have(extension, Version::Es300),
                    ) {
                        (Version::Es300, _) => "remove this line: what it adds is built in",
                        (_, false) => {
                            "write the shader in GLSL ES 3.00, where what it adds is built in"
                        }
                        (_, true) => "write the shader in GLSL ES 3.00",
                    },
                )
            }
            Some(extension) if self.environment.can_have(extension, version) => name
                .fault("the context has not enabled this extension")
                .with_fix(extension.how_to_enable()),
            _ => name.fault("this extension is not supported"),
        };
        if behavior.text == "require" {
            return Err(fault);
        }
        self.report.warn(fault);
        Ok(())
    }
}
