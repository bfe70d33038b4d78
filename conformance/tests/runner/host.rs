//! What a page can rely on: the clock, the DOM, files, the 2D canvas and the WebGL binding.

use crate::Folder;

const HELPERS: &str = "
    const canvas = (width, height) => Object.assign(document.createElement('canvas'), { width, height });
    const frame = () => new Promise(requestAnimationFrame);
    const thrown = (work) => { try { work() } catch (error) { return error.name } };
    const pixel = (gl) => {
        const rgba = new Uint8Array(4);
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
        return rgba;
    };";

/// Runs `script` as an async function's body, in a suite that has a secret beside its folder.
#[track_caller]
fn passes(script: &str) {
    let script = format!("{HELPERS} (async () => {{ {script} }})().then(finish)");
    let folder = Folder::with_suite(&[("suite/pages/test.html", &script)]);
    folder.write("suite/00_test_list.txt", "pages/test.html");
    folder.write("suite/a b.txt", "\u{feff}héllo");
    folder.write("secret.txt", "secret");
    folder.run("suite --dir suite --verbose").assert(0, &[]);
}

#[test]
fn tasks_and_frames_run_in_the_order_of_the_virtual_clock() {
    passes(
        "const order = [];
        setTimeout(() => order.push('20 ms'), 20);
        requestAnimationFrame((time) => order.push(time.toFixed(2)));
        setTimeout(() => order.push('0 ms'));
        clearTimeout(setTimeout(() => order.push('cancelled')));
        queueMicrotask(() => order.push('microtask'));
        await new Promise((resolve) => setTimeout(resolve, 600000));
        same(order, 'microtask,0 ms,16.67,20 ms');",
    );
}

#[test]
fn markup_becomes_elements() {
    passes(
        r#"const box = document.body.appendChild(document.createElement('div'));
        box.innerHTML = '<p class="a b">x &lt; y<br></p><select id=pick><option>1<option selected>2</select>';
        same(document.querySelector('div > p.b').textContent, 'x < y');
        same(pick.value, 2);
        same(box.firstChild.innerHTML, 'x &lt; y<br>');
        box.remove();
        same(document.getElementById('pick'), null);"#,
    );
}

#[test]
fn careless_markup_makes_the_tree_that_a_browser_makes() {
    passes(
        "const box = document.createElement('div');
        for (const [markup, tree] of [
            ['<p>a<div>b</div>', '<p>a</p><div>b</div>'],
            ['<b>a<p>b</b>c', '<b>a</b><p><b>b</b>c</p>'],
            ['<table>a<!-- -->b<tr><td>c', 'ab<table><tbody><tr><td>c</td></tr></tbody></table>'],
            ['<svg><g/></svg><canvas/>a', '<svg><g></g></svg><canvas>a</canvas>'],
            ['<template><canvas></canvas></template>', '<template><canvas></canvas></template>'],
        ]) {
            box.innerHTML = markup;
            same(box.innerHTML, tree);
        }
        same(box.querySelector('canvas'), null);
        same(box.firstChild.cloneNode(true).content.firstChild.tagName, 'CANVAS');",
    );
}

#[test]
fn written_markup_is_parsed_where_its_script_ends() {
    let run = Folder::new().run_page(
        "<meta charset=utf-8><script>document.write('<p id=a', '>one')</script> two</p>
        <script>console.log(a.textContent, document.getElementById('b'))</script><p id=b>",
    );
    run.assert(0, &["one two null"]);
}

#[test]
fn selectors_match_as_in_a_browser() {
    passes(
        r#"const box = document.createElement('div');
        box.innerHTML = '<p id=a class="x y:z" title="1,2"></p> <p id=b><i id=c>text</i></p><input id=d checked>';
        for (const [selectors, ids] of [
            ['P.x, #d', 'a,d'], ['.y\\:z + p > *', 'c'], ['[title="1,2"] ~ :checked', 'd'],
            ['p:not([title^="1"])', 'b'], [':scope > :nth-child(odd)', 'a,d'], [':has(i)', 'b'],
            ['p:empty', 'a'], ['i:disabled', ''],
        ]) same(box.querySelectorAll(selectors).map((it) => it.id), ids);
        same(box.getElementsByClassName('y:z x').length, 1);
        same(thrown(() => box.querySelector('p >')), 'SyntaxError');
        same(document.querySelector(':root') === document.documentElement, true);"#,
    );
}

#[test]
fn requests_reach_the_suite_and_nothing_else() {
    passes(
        "same(await (await fetch('../a%20b.txt')).text(), 'héllo');
        same(await (await fetch('data:text/plain;base64,aGk=')).text(), 'hi');
        for (const url of ['../../secret.txt', '/%2e%2e/secret.txt', '..%2f..%2fsecret.txt']) {
            const request = new XMLHttpRequest();
            request.open('GET', url, false);
            request.send();
            same(request.status, 404);
        }
        same(await fetch('http://example.invalid/').catch((error) => error.name), 'TypeError');",
    );
}

#[test]
fn a_2d_canvas_survives_a_trip_through_a_file() {
    passes(
        "const context = canvas(2, 2).getContext('2d');
        context.fillStyle = 'rgba(255, 0, 0, 0.5)';
        context.translate(1, 0);
        context.fillRect(0, 0, 1, 1);
        const image = new Image();
        image.src = context.canvas.toDataURL();
        await image.decode();
        const copy = canvas(2, 2).getContext('2d');
        copy.drawImage(await createImageBitmap(image, { imageOrientation: 'flipY' }), 0, 0);
        same(copy.getImageData(0, 1, 2, 1).data, [0, 0, 0, 0, 255, 0, 0, 128]);",
    );
}

#[test]
fn arguments_convert_as_webidl_says() {
    passes(
        "const gl = canvas(1, 1).getContext('webgl');
        gl.viewport('1', 2.9, { valueOf: () => 3 }, 2 ** 32 + 4);
        same(gl.getParameter(gl.VIEWPORT), [1, 2, 3, 4]);
        gl.vertexAttrib2fv(1, new Set([5, '6']));
        same(gl.getVertexAttrib(1, gl.CURRENT_VERTEX_ATTRIB), [5, 6, 0, 1]);
        gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
        const buffer = new ArrayBuffer(16);
        for (const [data, size] of [['12', 12], [buffer, 16], [new DataView(buffer, 6), 10]]) {
            gl.bufferData(gl.ARRAY_BUFFER, data, gl.STATIC_DRAW);
            same(gl.getBufferParameter(gl.ARRAY_BUFFER, gl.BUFFER_SIZE), size);
        }
        gl.bufferData(gl.ARRAY_BUFFER, new Uint8Array(buffer), { valueOf: () => (buffer.transfer(), gl.STATIC_DRAW) });
        same(gl.getBufferParameter(gl.ARRAY_BUFFER, gl.BUFFER_SIZE), 0);
        for (const misuse of [
            () => gl.clear(),
            () => gl.clear.call({}, 0),
            () => gl.compileShader(null),
            () => gl.bindBuffer(gl.ARRAY_BUFFER, gl.createTexture()),
            () => gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, {}),
        ]) same(thrown(misuse), 'TypeError');",
    );
}

#[test]
fn a_bound_object_keeps_its_identity_and_properties() {
    passes(
        "const gl = canvas(1, 1).getContext('webgl');
        gl.bindTexture(gl.TEXTURE_2D, Object.assign(gl.createTexture(), { mark: 7 }));
        gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
        gc();
        same(gl.getParameter(gl.TEXTURE_BINDING_2D).mark, 7);
        const buffer = gl.getParameter(gl.ARRAY_BUFFER_BINDING);
        gc();
        same(buffer instanceof WebGLBuffer && buffer === gl.getParameter(gl.ARRAY_BUFFER_BINDING), true);",
    );
}

#[test]
fn an_object_keeps_its_properties_wherever_the_context_refers_to_it() {
    passes(
        "const gl = canvas(1, 1).getContext('webgl');
        const marked = (object, mark) => Object.assign(object, { mark });
        const arrays = gl.getExtension('OES_vertex_array_object');
        const array = arrays.createVertexArrayOES(), framebuffer = gl.createFramebuffer();
        const program = gl.createProgram();
        gl.attachShader(program, marked(gl.createShader(gl.VERTEX_SHADER), 'shader'));
        gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
        gl.bindTexture(gl.TEXTURE_2D, marked(gl.createTexture(), 'attached'));
        const attachment = [gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0];
        gl.framebufferTexture2D(...attachment, gl.TEXTURE_2D, gl.getParameter(gl.TEXTURE_BINDING_2D), 0);
        gl.bindFramebuffer(gl.FRAMEBUFFER, null);
        for (const unit of [0, 1]) {
            gl.activeTexture(gl.TEXTURE0 + unit);
            gl.bindTexture(gl.TEXTURE_2D, marked(gl.createTexture(), unit));
            arrays.bindVertexArrayOES(unit ? null : array);
            gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, marked(gl.createBuffer(), 'indices' + unit));
            gl.bindBuffer(gl.ARRAY_BUFFER, marked(gl.createBuffer(), 'vertices' + unit));
            gl.vertexAttribPointer(1, 1, gl.FLOAT, false, 0, 0);
        }
        gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.getParameter(gl.ARRAY_BUFFER_BINDING));
        same(gl.getError(), gl.INVALID_OPERATION);
        gl.bindBuffer(gl.ARRAY_BUFFER, null);
        gc();
        for (const unit of [0, 1]) {
            gl.activeTexture(gl.TEXTURE0 + unit);
            same(gl.getParameter(gl.TEXTURE_BINDING_2D).mark, unit);
            arrays.bindVertexArrayOES(unit ? null : array);
            same(gl.getParameter(gl.ELEMENT_ARRAY_BUFFER_BINDING).mark, 'indices' + unit);
            same(gl.getVertexAttrib(1, gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING).mark, 'vertices' + unit);
        }
        gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
        same(gl.getFramebufferAttachmentParameter(...attachment, gl.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME).mark, 'attached');
        same(gl.getAttachedShaders(program)[0].mark, 'shader');",
    );
}

#[test]
fn urls_parse_as_in_a_browser() {
    passes(
        r"const url = new URL('..\\b c/./é?x=1+2&y#top', 'HTTP://Example.invalid:80/one/two/three');
        same(url, 'http://example.invalid/one/b%20c/%C3%A9?x=1+2&y#top');
        same(url.searchParams.get('x'), '1 2');
        url.searchParams.set('y', '&');
        url.hash = 'end';
        same(url.search + url.hash, '?x=1+2&y=%26#end');
        same(new URLSearchParams({ a: 1 }), 'a=1');
        same(thrown(() => new URL('relative')), 'TypeError');
        same(location.pathname, '/pages/test.html');",
    );
}

#[test]
fn compositing_clears_a_drawing_buffer_unless_it_is_preserved() {
    passes(
        "for (const preserveDrawingBuffer of [false, true]) {
            const gl = document.body.appendChild(canvas(1, 1)).getContext('webgl', { preserveDrawingBuffer });
            gl.clearColor(0, 1, 0, 1);
            gl.clear(gl.COLOR_BUFFER_BIT);
            same(pixel(gl), [0, 255, 0, 255]);
            await frame();
            await frame();
            same(pixel(gl), preserveDrawingBuffer ? [0, 255, 0, 255] : [0, 0, 0, 0]);
        }",
    );
}

#[test]
fn a_lost_context_is_announced_and_restored() {
    passes(
        "const gl = canvas(1, 1).getContext('webgl');
        const next = (type) => new Promise((resolve) => gl.canvas.addEventListener(type, resolve));
        const extension = gl.getExtension('WEBGL_lose_context');
        extension.loseContext();
        (await next('webglcontextlost')).preventDefault();
        same(gl.isContextLost(), true);
        setTimeout(() => extension.restoreContext());
        await next('webglcontextrestored');
        same(gl.isContextLost(), false);",
    );
}

#[test]
fn a_script_can_stand_in_for_the_user() {
    passes(
        "document.body.innerHTML = '<input id=box type=checkbox>';
        const seen = [];
        box.onchange = () => seen.push(box.checked);
        box.onmousemove = (event) => seen.push(event.clientX);
        box.click();
        box.dispatchEvent(new MouseEvent('mousemove', { clientX: 7 }));
        same(seen, 'true,7');",
    );
}
