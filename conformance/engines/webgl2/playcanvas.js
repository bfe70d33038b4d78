// The stage that the PlayCanvas scenes share: a floor, and a light that casts shadows.
const app = new pc.Application(document.querySelector("canvas"));
app.scene.ambientLight = new pc.Color(0.2, 0.2, 0.3);

function add(component, settings, x = 0, y = 0, z = 0) {
  const entity = new pc.Entity();
  entity.addComponent(component, settings);
  entity.setPosition(x, y, z);
  app.root.addChild(entity);
  return entity;
}

function paint(settings) {
  const material = Object.assign(new pc.StandardMaterial(), settings);
  material.update();
  return material;
}

const clearColor = new pc.Color(0.12, 0.19, 0.25);
const eye = add("camera", { clearColor, toneMapping: pc.TONEMAP_ACES, farClip: 20 }, 1, 3, 5);
eye.lookAt(0, 0.7, 0);
const casting = { castShadows: true, shadowBias: 0.2, normalOffsetBias: 0.05 };
const sun = add("light", { shadowDistance: 12, shadowResolution: 512, ...casting });
sun.setEulerAngles(40, -50, 0);
add("render", { type: "plane" }).setLocalScale(7, 1, 7);

/** Calls `build` with the assets, then draws every tenth frame. */
function drawScene(build) {
  const assets = {
    model: new pc.Asset("model", "container", { url: "../assets/column.glb" }),
    bumps: new pc.Asset("bumps", "texture", { url: "../assets/bumps.png" }),
    tiles: new pc.Asset("tiles", "texture", { url: "../assets/tiles.png" }, { srgb: true }),
  };
  new pc.AssetListLoader(Object.values(assets), app.assets).load(() => {
    build(assets);
    let frame = 0;
    app.autoRender = false;
    app.on("update", () => (app.renderNextFrame = ++frame % 10 === 0));
    app.start();
  });
}
