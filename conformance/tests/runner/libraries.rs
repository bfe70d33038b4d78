//! What engines ask of a page before they draw. `.ci/engines` runs the engines themselves.

use crate::Folder;

#[test]
fn objects_tell_their_class() {
    let run = Folder::new().run_page(
        "<script>
            const gl = document.createElement('canvas').getContext('webgl');
            const objects = [new Image(), first, first.getContext('2d'), new ImageData(1, 1), gl, new Date()];
            console.log(objects.map((it) => Object.prototype.toString.call(it).slice(8, -1)).join(' '));
        </script>",
    );
    let names = "HTMLImageElement HTMLCanvasElement CanvasRenderingContext2D ImageData WebGLRenderingContext Date";
    run.assert(0, &[names]);
}

#[test]
fn probes_for_features_do_not_throw() {
    let run = Folder::new().run_page(
        "<script>console.log(
            typeof Intl.Segmenter, navigator.appVersion.includes('Mac'), document.hasFocus(),
            first.getRootNode() === document, document instanceof XMLDocument,
        )</script>",
    );
    run.assert(0, &["undefined false true true false"]);
}

#[test]
fn fetch_takes_a_request_and_a_blob_may_be_revoked_at_once() {
    let run = Folder::new().run_page(
        "<script type=module>
            const url = URL.createObjectURL(new Blob(['body']));
            const request = new Request(url, { headers: new Headers({ Accept: 'text/plain' }) });
            const pending = fetch(request);
            URL.revokeObjectURL(url);
            const reply = await pending;
            console.log(request.headers.get('accept'), reply.headers.get('content-length'), await reply.text());
        </script>",
    );
    run.assert(0, &["text/plain null body"]);
}

#[test]
fn a_fetch_is_aborted_by_any_of_its_signals() {
    let run = Folder::new().run_page(
        "<script type=module>
            const controllers = [new AbortController(), new AbortController()];
            const signal = AbortSignal.any(controllers.map((it) => it.signal));
            const ask = () => fetch(new Request('data:,', { signal })).then((it) => it.status, (it) => it.name);
            const [before, after] = [await ask(), ask()];
            controllers[1].abort();
            console.log(before, await after);
        </script>",
    );
    run.assert(0, &["200 AbortError"]);
}

#[test]
fn a_shape_outside_the_canvas_casts_a_shadow_into_it() {
    let run = Folder::new().run_page(
        "<script>
            const pen = document.createElement('canvas').getContext('2d');
            Object.assign(pen, { shadowColor: 'red', shadowOffsetY: 100, shadowBlur: 4 });
            pen.fillRect(20, -100, 40, 40);
            const [inside, edge, outside] = [40, 19, 5].map((x) => pen.getImageData(x, 20, 1, 1).data);
            console.log(inside.join(), Math.abs(edge[3] - 102) < 4, outside[3]);
        </script>",
    );
    run.assert(0, &["255,0,0,255 true 0"]);
}

#[test]
fn a_worker_answers_until_it_is_terminated() {
    let folder = Folder::new();
    folder.write(
        "double.js",
        "var own = 2; onmessage = ({ data }) => self.postMessage(own * data)",
    );
    let run = folder.run_page(
        "<script>
            const worker = new Worker('double.js');
            worker.onmessage = ({ data }) => (console.log(data, typeof own), worker.terminate());
            worker.postMessage(21);
            worker.postMessage(1);
        </script>",
    );
    run.assert(0, &[]);
    assert_eq!(run.text, "42 undefined\n");
}

#[test]
fn a_parallel_link_is_complete_when_first_polled() {
    let run = Folder::new().run_page(
        "<script>
            const gl = document.createElement('canvas').getContext('webgl'), program = gl.createProgram();
            const { COMPLETION_STATUS_KHR } = gl.getExtension('KHR_parallel_shader_compile');
            for (const [type, output] of [[gl.VERTEX_SHADER, 'Position'], [gl.FRAGMENT_SHADER, 'FragColor']]) {
                const shader = gl.createShader(type);
                gl.shaderSource(shader, `void main() { gl_${output} = vec4(1); }`);
                gl.compileShader(shader);
                gl.attachShader(program, shader);
            }
            gl.linkProgram(program);
            console.log('complete:', gl.getProgramParameter(program, COMPLETION_STATUS_KHR));
        </script>",
    );
    run.assert(0, &["complete: true"]);
}

#[test]
fn text_has_chromiums_measures_and_shades() {
    let run = Folder::new().run_page(
        "<script>
            const context = first.getContext('2d');
            for (context.font of ['bold 12pt serif', '13px sans-serif', '20px monospace']) {
                const size = context.measureText('james Wilg');
                console.log(size.width.toFixed(1), size.actualBoundingBoxAscent, size.actualBoundingBoxDescent);
            }
            Object.assign(context, { fillStyle: 'white', textBaseline: 'top' }).fillText('james', 3, 23);
            console.log(context.getImageData(28, 33, 6, 1).data.filter((_, i) => i % 4 === 3).join());
        </script>",
    );
    run.assert(
        0,
        &["98.9 13 4\n71.2 10 3\n120.4 15 4\n242,190,0,0,201,232\n"],
    );
}
