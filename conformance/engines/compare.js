// usage: node compare.js PROGRAM [FILTER]
// Runs each scene with the `conformance` program on both kinds of driver, and compares its picture
// with Chromium's. The pictures are left in `captures`.
const { execFile } = require("child_process");
const fs = require("fs");
const path = require("path");
const { promisify } = require("util");
const { PNG } = require("pngjs");

const FRAME = 30;
const CHANNEL_TOLERANCE = 3;
const MOST_DIFFERING = 0.01;
// The library starts each message with the name of a call. Engines set 2D properties to 0 for
// "none", which a browser ignores too.
const MESSAGE = /^[a-z][a-z\d_]*: (?!ignored: "?0"? is not)/m;
const DRIVERS = {
  gles3: { WEBGL_BACKEND: "gles" },
  gl: { WEBGL_BACKEND: "gl", MESA_GL_VERSION_OVERRIDE: "4.1" },
};

const program = path.resolve(process.argv[2]);
process.chdir(__dirname);
const scenes = [".", "webgl2"]
  .flatMap((folder) => fs.readdirSync(folder).map((file) => path.join(folder, file)))
  .filter((file) => file.endsWith(".html") && file.includes(process.argv[3] ?? ""))
  .map((file) => file.replace(/\.html$/, ""));

function shareThatDiffers(...files) {
  const [ours, theirs] = files.map((file) => PNG.sync.read(fs.readFileSync(file)));
  if (ours.width !== theirs.width || ours.height !== theirs.height)
    throw new Error(
      `the size is ${ours.width}x${ours.height}, not ${theirs.width}x${theirs.height}`,
    );
  const pixels = new Set();
  ours.data.forEach((value, i) => {
    if (Math.abs(value - theirs.data[i]) > CHANNEL_TOLERANCE) pixels.add(i >> 2);
  });
  return pixels.size / (ours.width * ours.height);
}

/** Returns whether the scene ran with no error or warning, and matched. */
async function check(scene, driver) {
  const capture = `captures/${scene}.${driver}.png`;
  const options = ["--frame", FRAME, "--capture", capture, "--timeout", 100];
  try {
    const env = { ...process.env, ...DRIVERS[driver] };
    const { stderr } = await promisify(execFile)(program, ["page", `${scene}.html`, ...options], {
      env,
    });
    const share = shareThatDiffers(capture, `frames/${scene}.png`);
    const matches = share <= MOST_DIFFERING && !MESSAGE.test(stderr);
    console.log(
      `${matches ? "ok" : "FAILED"}: ${scene} on ${driver}: ${(100 * share).toFixed(2)}% differ`,
    );
    if (!matches) console.log(stderr);
    return matches;
  } catch (error) {
    console.log(`FAILED: ${scene} on ${driver}: ${error.message}`);
    return false;
  }
}

fs.mkdirSync("captures/webgl2", { recursive: true });
Object.keys(DRIVERS).forEach(async (driver) => {
  for (const scene of scenes) if (!(await check(scene, driver))) process.exitCode = 1;
});
