//! Runs the Khronos WebGL conformance suite, and plain WebGL pages, against `webgl-native`.
//!
//! The library runs one page. [`suite`] runs many, each in a child process, and judges them.
//! [`page`] runs one and saves its canvas. [`compare`] holds a port to one, and [`view`] opens one in a window.

mod compare;
mod console;
mod page;
// The library's way to write a file whole, which is no part of its API.
#[path = "../../../../webgl-native/src/replace.rs"]
mod replace;
mod suite;
mod view;

use std::process::ExitCode;

use clap::Parser;

/// Runs WebGL pages against webgl-native.
#[derive(Parser)]
enum Command {
    /// Runs the Khronos WebGL conformance suite
    Suite(suite::Options),
    /// Runs a plain WebGL page on a fixed clock, and saves its first canvas
    Page(page::Options),
    /// Runs a page and its port, and names the first difference in what their draws see
    Compare(compare::Options),
    /// Opens a plain WebGL page in a window, to play with
    View(view::Options),
    #[command(name = suite::child::COMMAND, hide = true)]
    Child(suite::child::Options),
}

fn main() -> ExitCode {
    let succeeded = match Command::parse() {
        Command::Suite(options) => suite::run(&options),
        Command::Page(options) => page::run(&options),
        Command::Compare(options) => compare::run(&options),
        Command::View(options) => view::run(&options),
        Command::Child(options) => suite::child::run(&options),
    };
    match succeeded {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
