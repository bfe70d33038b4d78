// The stage that the Babylon.js scenes share: a floor, and a light that casts blurred shadows.
const { Color3, MeshBuilder, Vector3 } = BABYLON;

const engine = new BABYLON.Engine(document.querySelector("canvas"), true, {
  disableWebGL2Support: document.currentScript.dataset.webgl !== "2",
});
const scene = new BABYLON.Scene(engine);
const camera = new BABYLON.ArcRotateCamera("camera", -1.3, 1.1, 6, new Vector3(0, 0.7, 0));
camera.attachControl();
new BABYLON.HemisphericLight("sky", Vector3.Up()).intensity = 0.3;

const sun = new BABYLON.DirectionalLight("sun", new Vector3(3, -5, 2));
sun.position.set(-3, 5, -2);
const shadows = new BABYLON.ShadowGenerator(256, sun);
shadows.useBlurExponentialShadowMap = true;

const floor = MeshBuilder.CreateGround("floor", { width: 7, height: 7 });
floor.material = new BABYLON.StandardMaterial("floor");
floor.material.diffuseColor = new Color3(0.7, 0.7, 0.6);
floor.receiveShadows = true;

function add(mesh, material, ...position) {
  mesh.material = material;
  mesh.position.set(...position);
  shadows.addShadowCaster(mesh);
  return mesh;
}

/** The engine polls for its shaders on timers, so the picture must not depend on when they come. */
function drawWhenReady(loaded) {
  const pause = () => new Promise((resolve) => setTimeout(resolve, 40));
  window.ready = (async () => {
    await loaded;
    await scene.whenReadyAsync(true);
    for (let i = 0; i < 4; i++) {
      await pause();
      engine.beginFrame();
      scene.render();
      engine.endFrame();
    }
  })();
}
