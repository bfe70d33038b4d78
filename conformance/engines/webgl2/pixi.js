// The stage that the PixiJS scenes share.
const app = new PIXI.Application();

const add = (thing, x, y, settings) => app.stage.addChild(Object.assign(thing, { x, y }, settings));

/** Calls `build` with two textures. */
function drawScene(options, build) {
  const canvas = document.querySelector("canvas");
  const common = { canvas, width: 256, height: 192, background: 0x203040, antialias: true };
  const load = (name) => PIXI.Assets.load(new URL(`../assets/${name}.png`, location.href).href);
  window.ready = app
    .init({ ...common, preference: "webgl", ...options })
    .then(async () => build(await load("tiles"), await load("bumps")));
}
