//! The binding of WebGL 2: its interfaces, its overloads, and what its contexts keep alive.

use crate::Folder;

const SET_UP: &str = "
    const canvas = document.createElement('canvas');
    const gl = canvas.getContext('webgl2');
    const old = document.createElement('canvas').getContext('webgl');
    const error = (name) => same(gl.getError(), gl[name]);
    const refused = (call) => {
        try { call() } catch (thrown) { return check(thrown instanceof TypeError, thrown) }
        check(false, `${call} did not throw`);
    };";

#[track_caller]
fn passes(script: &str) {
    let script = format!("{SET_UP}{script}; error('NO_ERROR'); finish()");
    let folder = Folder::with_suite(&[("page.html", &script)]);
    folder.run("suite --webgl 2 --console").assert(0, &[]);
}

#[test]
fn the_versions_have_interfaces_of_their_own() {
    passes(
        "check(gl instanceof WebGL2RenderingContext && !(gl instanceof WebGLRenderingContext));
        check(canvas.getContext('webgl2') === gl && gl.canvas === canvas);
        same([canvas.getContext('webgl'), old.canvas.getContext('webgl2')].map(String), 'null,null');
        same([gl.TIMEOUT_IGNORED, WebGL2RenderingContext.RGBA8, gl.TRIANGLES], [-1, 0x8058, 4]);
        check(!('TEXTURE_3D' in old) && !('texImage3D' in old));
        refused(() => gl.createSampler.call(old));
        refused(() => gl.bindSampler(0, gl.createQuery()));
        canvas.width = 7;
        same(gl.drawingBufferWidth, 7);
        for (const name of ['Query', 'Sampler', 'TransformFeedback', 'VertexArray'])
            check(gl['create' + name]() instanceof window['WebGL' + name.replace('Array', 'ArrayObject')], name);
        check(gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0) instanceof WebGLSync);
        same(old.getExtension('OES_vertex_array_object').createVertexArrayOES(), '[object WebGLVertexArrayObjectOES]')",
    );
}

#[test]
fn unsigned_numbers_stay_positive() {
    passes(
        "same(gl.INVALID_INDEX, 4294967295);
        const program = gl.createProgram();
        for (const [kind, body] of [[gl.VERTEX_SHADER, 'gl_Position = vec4(0);'], [gl.FRAGMENT_SHADER, '']]) {
            const shader = gl.createShader(kind);
            gl.shaderSource(shader, `void main() { ${body} }`);
            gl.compileShader(shader);
            gl.attachShader(program, shader);
        }
        gl.linkProgram(program);
        same([gl.getUniformBlockIndex(program, 'a'), ...gl.getUniformIndices(program, ['a'])], [4294967295, 4294967295])",
    );
}

#[test]
fn offsets_count_the_elements_of_their_view() {
    passes(
        "gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
        gl.bufferData(gl.ARRAY_BUFFER, new Float64Array([1, 2, 3, 4, 5]), gl.STATIC_DRAW, 1, 3);
        gl.bufferSubData(gl.ARRAY_BUFFER, 16, new DataView(new Float64Array([8, 9]).buffer), 8);
        const read = new Float64Array(5);
        gl.getBufferSubData(gl.ARRAY_BUFFER, 0, read, 1, 3);
        same(read, [0, 2, 3, 9, 0]);
        refused(() => gl.bufferData(gl.ARRAY_BUFFER, read.buffer, gl.STATIC_DRAW, 0));
        refused(() => gl.bufferData(gl.ARRAY_BUFFER, 8, gl.STATIC_DRAW, 0));

        gl.clearBufferfv(gl.COLOR, 0, new Float32Array([0, 0, 1, 0, 0, 1]).subarray(1), 1);
        const pixel = new Uint8Array(6);
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel, 2);
        same(pixel, [0, 0, 255, 0, 0, 255]);
        gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0], 1);
        error('INVALID_VALUE')",
    );
}

#[test]
fn an_upload_is_chosen_by_the_kind_of_its_pixels() {
    passes(
        "const bytes = Uint8Array.from({ length: 16 }, (_, index) => index + 1);
        const picture = new ImageData(new Uint8ClampedArray([9, 10, 11, 12]), 1, 1);
        const [flat, solid] = [gl.createTexture(), gl.createTexture()];
        gl.bindTexture(gl.TEXTURE_2D, flat);
        gl.bindTexture(gl.TEXTURE_3D, solid);
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, gl.createFramebuffer());
        const attach = [gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0];
        const buffer = gl.createBuffer();
        const layout = [gl.RGBA, gl.UNSIGNED_BYTE];
        for (const [method, ...start] of [
            ['texImage2D', gl.TEXTURE_2D, 0, gl.RGBA8, 1, 1, 0],
            ['texSubImage2D', gl.TEXTURE_2D, 0, 0, 0, 1, 1],
            ['texImage3D', gl.TEXTURE_3D, 0, gl.RGBA8, 1, 1, 1, 0],
            ['texSubImage3D', gl.TEXTURE_3D, 0, 0, 0, 0, 1, 1, 1],
        ]) {
            const upload = (...pixels) => {
                gl[method](...start, ...layout, ...pixels);
                if (method.endsWith('2D')) gl.framebufferTexture2D(...attach, gl.TEXTURE_2D, flat, 0);
                else gl.framebufferTextureLayer(...attach, solid, 0, 0);
                const pixel = new Uint8Array(4);
                gl.readPixels(0, 0, 1, 1, ...layout, pixel);
                return pixel[0];
            };
            same([upload(bytes), upload(bytes, 4), upload(picture)], [1, 5, 9]);
            gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, buffer);
            gl.bufferData(gl.PIXEL_UNPACK_BUFFER, bytes, gl.STATIC_DRAW);
            same(upload(12), 13);
            gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
            refused(() => upload());
            refused(() => upload(picture, 0));
        }
        gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
        gl.readPixels(0, 0, 1, 1, ...layout, 4);
        gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 3, bytes, 0, 3);
        same(bytes.slice(0, 3), [4, 13, 14])",
    );
}

#[test]
fn an_image_bitmap_keeps_16_bits() {
    let script = format!(
        "{SET_UP} gl.getExtension('EXT_color_buffer_float');
        fetch('deep.png').then((file) => file.blob()).then(async (blob) => {{
            const texture = gl.createTexture();
            gl.bindTexture(gl.TEXTURE_2D, texture);
            const bitmap = await createImageBitmap(blob, 1, 0, 1, 1);
            gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, gl.RGBA, gl.FLOAT, bitmap);
            gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
            gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
            const texel = new Float32Array(4);
            gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.FLOAT, texel);
            same(texel.map((it) => Math.round(it * 65535)), [200, 201, 202, 13107]);
            finish();
        }})"
    );
    let folder = Folder::with_suite(&[("page.html", &script)]);
    let samples = vec![0_u16, 0, 0, 0, 1000, 1005, 1010, 13107];
    let picture = image::ImageBuffer::<image::Rgba<u16>, _>::from_raw(2, 1, samples).unwrap();
    picture.save(folder.path("deep.png")).unwrap();
    folder.run("suite --webgl 2 --console").assert(0, &[]);
}

#[test]
fn what_is_bound_keeps_its_properties_through_refused_calls() {
    passes(
        "const marked = (kind, mark) => Object.assign(gl['create' + kind](), { mark });
        gl.bindSampler(3, marked('Sampler', 'sampler'));
        gl.bindVertexArray(marked('VertexArray', 'array'));
        gl.bindBuffer(gl.ARRAY_BUFFER, marked('Buffer', 'vertices'));
        gl.vertexAttribIPointer(1, 1, gl.INT, 0, 0);
        gl.bindBuffer(gl.ARRAY_BUFFER, null);
        gl.bindTransformFeedback(gl.TRANSFORM_FEEDBACK, marked('TransformFeedback', 'feedback'));
        gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 1, marked('Buffer', 'output'));
        gl.bindBufferRange(gl.UNIFORM_BUFFER, 2, marked('Buffer', 'block'), 0, 16);
        gl.bindBuffer(gl.TRANSFORM_FEEDBACK_BUFFER, null);
        gl.bindBuffer(gl.UNIFORM_BUFFER, null);
        gl.bindFramebuffer(gl.FRAMEBUFFER, marked('Framebuffer', 'read'));
        gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
        gl.bindTexture(gl.TEXTURE_3D, marked('Texture', 'layer'));
        const attachment = [gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0];
        gl.framebufferTextureLayer(...attachment, gl.getParameter(gl.TEXTURE_BINDING_3D), 0, 0);
        gl.bindTexture(gl.TEXTURE_3D, null);
        gl.beginQuery(gl.ANY_SAMPLES_PASSED, marked('Query', 'query'));
        error('NO_ERROR');

        const other = document.createElement('canvas').getContext('webgl2');
        gl.bindSampler(3, other.createSampler());
        gl.bindVertexArray(other.createVertexArray());
        gl.bindBufferBase(gl.UNIFORM_BUFFER, 2, other.createBuffer());
        gl.beginQuery(gl.ANY_SAMPLES_PASSED, gl.createQuery());
        error('INVALID_OPERATION');
        gc();

        gl.activeTexture(gl.TEXTURE3);
        same([
            gl.getParameter(gl.SAMPLER_BINDING),
            gl.getParameter(gl.VERTEX_ARRAY_BINDING),
            gl.getVertexAttrib(1, gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING),
            gl.getParameter(gl.TRANSFORM_FEEDBACK_BINDING),
            gl.getIndexedParameter(gl.TRANSFORM_FEEDBACK_BUFFER_BINDING, 1),
            gl.getIndexedParameter(gl.UNIFORM_BUFFER_BINDING, 2),
            gl.getParameter(gl.READ_FRAMEBUFFER_BINDING),
            gl.getFramebufferAttachmentParameter(...attachment, gl.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME),
            gl.getQuery(gl.ANY_SAMPLES_PASSED, gl.CURRENT_QUERY),
        ].map((object) => object.mark), 'sampler,array,vertices,feedback,output,block,read,layer,query')",
    );
}
