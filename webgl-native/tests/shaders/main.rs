//! What the shader compiler emits, on the real driver.

mod es300;
mod expressions;
mod generate;
mod jumps;
mod loops;
mod nesting;
mod precision;
mod running;
mod size;
mod support;

use std::ops::Range;

use webgl_native::prelude::*;

fn seeds() -> Range<u64> {
    let range = std::env::var("SHADER_SEEDS").unwrap_or("0..300".to_owned());
    let (first, end) = range.split_once("..").expect("a range such as 0..300");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn the_driver_links_what_is_emitted_for_random_programs() {
    let gl = create_canvas(1, 1).get_context().unwrap();
    gl.get_extension::<OesStandardDerivatives>().unwrap();
    gl.get_extension::<ExtFragDepth>().unwrap();
    gl.get_extension::<WebglDrawBuffers>().unwrap();
    // The programs use this one only where it is offered.
    let _ = gl.get_extension::<ExtShaderTextureLod>();
    for seed in seeds() {
        let [vertex, fragment] = generate::program(seed);
        if let Err(error) = create_program_from_sources(&gl, &vertex, &fragment) {
            panic!("seed {seed}: {error}\n{vertex}\n{fragment}");
        }
    }
}
