//! Whether ten times as much work takes about ten times as long. See `docs/performance.md`.

use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, fs};

use conformance::{Event, Host, Site};

const TARGET: f64 = 30.0;
const ROUNDS: usize = 5;

struct Workload {
    name: &'static str,
    /// The smaller of the two counts.
    count: u32,
    /// Runs before the timing starts.
    set_up: &'static str,
    /// Makes `count` things happen, each of which calls `tick`.
    work: &'static str,
}

const WORKLOADS: &[Workload] = &[
    Workload {
        name: "timers",
        count: 3000,
        set_up: "",
        work: "const cancelled = [];
            for (let i = 0; i < count; i++) {
                setTimeout(tick, (i * 7919) % 1000);
                cancelled.push(setTimeout(tick, (i * 104729) % 1000));
            }
            cancelled.forEach(clearTimeout);",
    },
    Workload {
        name: "frames",
        count: 3000,
        set_up: "",
        work: "for (let i = 0; i < count; i++) {
                requestAnimationFrame(tick);
                cancelAnimationFrame(requestAnimationFrame(tick));
            }",
    },
    Workload {
        name: "listeners",
        count: 3000,
        set_up: "",
        work: "const listeners = Array.from({ length: count }, () => () => tick());
            for (const listener of listeners) addEventListener('ping', listener);
            dispatchEvent(new Event('ping'));
            for (const listener of listeners) removeEventListener('ping', listener);",
    },
    Workload {
        name: "uniforms",
        count: 100,
        set_up: "const gl = document.createElement('canvas').getContext('webgl');
            const names = Array.from({ length: count }, (_, i) => 'uniform' + i);
            const program = gl.createProgram();
            const sum = names.map((name) => `gl_Position.x += ${name};`).join('');
            for (const [type, source] of [
                [gl.VERTEX_SHADER, `uniform float ${names}; void main() { ${sum} }`],
                [gl.FRAGMENT_SHADER, 'void main() {}'],
            ]) {
                const shader = gl.createShader(type);
                gl.shaderSource(shader, source);
                gl.compileShader(shader);
                gl.attachShader(program, shader);
            }
            gl.linkProgram(program);
            gl.getProgramParameter(program, gl.LINK_STATUS);",
        work: "for (const name of names) {
                for (let i = 1; i < 30; i++) gl.getUniformLocation(program, name);
                if (gl.getUniformLocation(program, name)) tick();
            }",
    },
    Workload {
        name: "loads",
        count: 1000,
        set_up: "",
        work: "for (let i = 0; i < count; i++) {
                const image = document.body.appendChild(new Image());
                image.onload = () => fetch('dot.png').then((it) => it.blob()).then(tick);
                image.src = 'dot.png';
            }",
    },
];

/// The time of the work alone, which starts in frame 2 and is over by frame 70.
fn time(folder: &Path, workload: &Workload, count: u32) -> anyhow::Result<Duration> {
    let Workload { set_up, work, .. } = workload;
    let file = folder.join("page.html");
    let script = format!(
        "const count = {count};
        let ticks = 0;
        const tick = () => ticks++;
        {set_up}
        requestAnimationFrame(() => requestAnimationFrame(() => {{ {work} }}));
        setTimeout(() => console.assert(ticks === count, ticks), 1100);"
    );
    fs::write(&file, format!("<body><script>{script}</script>"))?;
    let fail = |event: Event| panic!("{event:?}");
    Host::new(Site::new(&file, Some(folder))?, fail).open(|page| {
        page.run_to_frame(1)?;
        let start = Instant::now();
        page.run_to_frame(70)?;
        Ok(start.elapsed())
    })
}

fn main() -> anyhow::Result<ExitCode> {
    let filters: Vec<_> = env::args().skip(1).filter(|it| it != "--bench").collect();
    let folder = tempfile::tempdir()?;
    image::RgbImage::new(1, 1).save(folder.path().join("dot.png"))?;
    let mut exit = ExitCode::SUCCESS;
    for workload @ &Workload { name, count, .. } in WORKLOADS {
        if !filters.is_empty() && !filters.iter().any(|it| it == name) {
            continue;
        }
        let mut best = [Duration::MAX; 2];
        for _ in 0..ROUNDS {
            for (best, count) in best.iter_mut().zip([count, 10 * count]) {
                *best = time(folder.path(), workload, count)?.min(*best);
            }
        }
        let [few, many] = best;
        let ratio = many.div_duration_f64(few);
        println!(
            "{name:<10} {count:>5} in {few:>8.1?}, {:>6} in {many:>8.1?}, target under {TARGET}, ratio {ratio:.1}",
            10 * count
        );
        if ratio >= TARGET {
            exit = ExitCode::FAILURE;
        }
    }
    Ok(exit)
}
