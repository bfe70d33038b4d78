//! The natives behind scripts, files, markup and reporting.

use std::borrow::Cow;
use std::fs;
use std::path::{Component, Path};
use std::thread;
use std::time::Duration;

use html5gum::{DefaultEmitter, Token, Tokenizer};
use rquickjs::context::EvalOptions;
use rquickjs::{Ctx, Exception, Object, Result, Value};

use super::buffers::{Source, Typed};
use super::call::{Native, natives};
use super::{Event, environment, modules};

pub const NATIVES: &[Native] = natives! { call;
    evaluate(source: String, url: String) => evaluate(call.ctx(), source, url)?;
    evaluateModule(source: String, url: String) =>
        modules::declare(call.ctx(), &url, source)?.eval()?.1.into_value();
    runMicrotasks() => run_microtasks(call.ctx());
    collectGarbage() => call.ctx().run_gc();
    sleep(milliseconds: f64) => thread::sleep(Duration::from_micros((milliseconds * 1e3) as u64));

    readFile(path: String) => Typed(or_throw(call.ctx(), read_file(call.ctx(), &path))?);
    readDataUrl(url: String) => Typed(or_throw(call.ctx(), read_data_url(&url))?);
    decodeText(bytes: Source) => bytes.with_bytes(|bytes| decode_text(bytes).into_owned());
    encodeText(text: String) => Typed(text.into_bytes());
    tokenize(markup: String) => tokenize(call.ctx(), &markup)?;

    reportPassed() => report(call.ctx(), Event::Passed);
    reportFailed(text: String) => report(call.ctx(), Event::Failed(text));
    reportUncaught(text: String) => report(call.ctx(), Event::Error(format!("uncaught {text}")));
    reportConsole(text: String) => report(call.ctx(), Event::Console(text));
};

/// Reads a text file's bytes as UTF-8, or as its byte order mark says.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Turns a Rust error into a JavaScript one.
pub fn or_throw<T>(ctx: &Ctx, result: anyhow::Result<T>) -> Result<T> {
    result.map_err(|error| Exception::throw_message(ctx, &format!("{error:#}")))
}

fn report(ctx: &Ctx, event: Event) {
    (environment(ctx).report)(event);
}

fn evaluate(ctx: &Ctx, source: String, url: String) -> Result<()> {
    let mut options = EvalOptions::default();
    options.strict = false;
    options.filename = Some(url);
    ctx.eval_with_options::<Value, _>(source, options).map(drop)
}

fn run_microtasks(ctx: &Ctx) {
    while let Err(error) = ctx.drain_jobs() {
        report(ctx, Event::Error(format!("uncaught {error}")));
    }
}

fn read_file(ctx: &Ctx, url_path: &str) -> anyhow::Result<Vec<u8>> {
    let path = Path::new(url_path.trim_start_matches('/'));
    anyhow::ensure!(
        path.components()
            .all(|part| matches!(part, Component::Normal(_))),
        "the path leaves the root folder"
    );
    Ok(fs::read(environment(ctx).root.join(path))?)
}

fn read_data_url(url: &str) -> anyhow::Result<Vec<u8>> {
    Ok(data_url::DataUrl::process(url)?.decode_to_vec()?.0)
}

/// Splits HTML into `{ text }`, `{ start, attributes }` and `{ end }`.
fn tokenize<'js>(ctx: &Ctx<'js>, markup: &str) -> Result<Vec<Object<'js>>> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut tokens = Vec::new();
    for Ok(token) in Tokenizer::new_with_emitter(markup, emitter) {
        let object = Object::new(ctx.clone())?;
        match token {
            Token::String(string) => object.set("text", text(&string))?,
            Token::EndTag(tag) => object.set("end", text(&tag.name))?,
            Token::StartTag(tag) => {
                let attributes = tag.attributes.iter();
                let pairs = attributes.map(|(name, value)| vec![text(name), text(value)]);
                object.set("attributes", pairs.collect::<Vec<_>>())?;
                object.set("start", text(&tag.name))?;
            }
            _ => continue,
        }
        tokens.push(object);
    }
    Ok(tokens)
}
