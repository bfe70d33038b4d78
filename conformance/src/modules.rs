//! Loads ES modules: the host's own from the binary, and the page's through the host.

use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::module::{Declarations, Declared, Exports, ModuleDef};
use rquickjs::{Ctx, Error, Function, Module, Object, Result};

use crate::engine::call;
use crate::engine::environment::{environment, hook};
use crate::natives::{TABLES, declare_module};
use crate::webgl;

const SCHEME: &str = "host:";
pub const MAIN: &str = "host:main.js";
pub const LIVE: &str = "host:live.js";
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
    abort canvas console context2d document element events files forms images input layout live loop
    main markup modes nodes pictures requests scripts selectors styles tables uievents url webgl window
    workers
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
        if let Some(file) = name.strip_prefix("./")
            && base.starts_with(SCHEME)
        {
            return Ok(format!("{SCHEME}{file}"));
        }
        let Some(resolve) = hook::<Option<Function>>(ctx, "resolveModule")? else {
            return Ok(name.to_owned());
        };
        let url: String = resolve.call((base, name))?;
        match url.starts_with(SCHEME) {
            true => Err(Error::new_resolving(base, name)),
            false => Ok(url),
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
        let source = source.ok_or_else(|| Error::new_loading(name))?;
        declare_module(ctx, name, source)
    }
}

struct NativeModule;

impl ModuleDef for NativeModule {
    fn declare(declarations: &Declarations) -> Result<()> {
        declarations.declare("default").map(drop)
    }

    fn evaluate<'js>(ctx: &Ctx<'js>, exports: &Exports<'js>) -> Result<()> {
        let native = Object::new(ctx.clone())?;
        native.set("hooks", environment(ctx).hooks.clone())?;
        for table in TABLES.iter().chain([&webgl::NATIVES]) {
            call::define(&native, table)?;
        }
        exports.export("default", native).map(drop)
    }
}
