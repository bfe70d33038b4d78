//! Loads ES modules: the host's own from the binary, and the page's through the host.

use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::module::{Declarations, Declared, Exports, ModuleDef};
use rquickjs::{Ctx, Error, Function, Module, Object, Result};

use super::{call, environment, hook, painting, pictures, platform, text, webgl};

const SCHEME: &str = "host:";
pub const MAIN: &str = "host:main.js";
const NATIVE: &str = "host:native.js";

macro_rules! sources {
    ($($name:ident)*) => {
        &[$((
            concat!("host:", stringify!($name), ".js"),
            include_str!(concat!("js/", stringify!($name), ".js")),
        )),*]
    };
}

const SOURCES: &[(&str, &str)] = sources!(
    canvas context2d document element events files forms images layout loop main markup nodes
    pictures requests scripts selectors url webgl window
);

pub struct Modules;

impl Resolver for Modules {
    fn resolve<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        base: &str,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<String> {
        match name.strip_prefix("./") {
            Some(file) if base.starts_with(SCHEME) => Ok(format!("{SCHEME}{file}")),
            _ => match hook::<Option<Function>>(ctx, "resolveModule")? {
                Some(resolve) => resolve.call((base, name)),
                None => Ok(name.to_owned()),
            },
        }
    }
}

impl Loader for Modules {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<Module<'js, Declared>> {
        if name == NATIVE {
            return Module::declare_def::<NativeModule, _>(ctx.clone(), name);
        }
        if let Some(&(_, source)) = SOURCES.iter().find(|(own, _)| *own == name) {
            return Module::declare(ctx.clone(), name, source);
        }
        let source: Option<String> = hook::<Function>(ctx, "readModule")?.call((name,))?;
        declare(ctx, name, source.ok_or_else(|| Error::new_loading(name))?)
    }
}

/// Compiles one of the page's modules.
pub fn declare<'js>(ctx: &Ctx<'js>, url: &str, source: String) -> Result<Module<'js, Declared>> {
    let module = Module::declare(ctx.clone(), url, source)?;
    module.meta()?.set("url", url)?;
    Ok(module)
}

struct NativeModule;

impl ModuleDef for NativeModule {
    fn declare(declarations: &Declarations) -> Result<()> {
        declarations.declare("default").map(drop)
    }

    fn evaluate<'js>(ctx: &Ctx<'js>, exports: &Exports<'js>) -> Result<()> {
        let native = Object::new(ctx.clone())?;
        native.set("hooks", environment(ctx).hooks.clone())?;
        for table in [
            painting::NATIVES,
            pictures::NATIVES,
            platform::NATIVES,
            text::NATIVES,
            webgl::NATIVES,
        ] {
            call::define(&native, table)?;
        }
        exports.export("default", native).map(drop)
    }
}
