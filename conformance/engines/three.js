// The stage that the three.js scenes share: a floor, and a light that casts soft shadows.
import * as THREE from "three";

// Only the older release has a renderer for WebGL 1.
export const renderer = new (THREE.WebGL1Renderer ?? THREE.WebGLRenderer)({
  canvas: document.querySelector("canvas"),
  antialias: true,
});
renderer.shadowMap.enabled = true;
if (THREE.WebGL1Renderer) renderer.shadowMap.type = THREE.PCFSoftShadowMap;
renderer.toneMapping = THREE.ACESFilmicToneMapping;

export const camera = new THREE.PerspectiveCamera(45, 4 / 3, 0.5, 20);
camera.position.set(1, 3, 5);
camera.lookAt(0, 0.7, 0);

export const scene = new THREE.Scene();
scene.background = new THREE.Color(0x203040);

export function add(geometry, material, ...position) {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.set(...position);
  mesh.castShadow = mesh.receiveShadow = true;
  scene.add(mesh);
  return mesh;
}
add(
  new THREE.BoxGeometry(7, 0.2, 7),
  new THREE.MeshStandardMaterial({ color: 0x999988 }),
  0,
  -0.1,
  0,
);

const sun = new THREE.DirectionalLight(0xffffff, 2.5);
sun.position.set(-3, 5, 2);
sun.castShadow = true;
scene.add(sun, new THREE.HemisphereLight(0x8899ff, 0x332211, 0.6));

/** Draws every tenth frame, which is enough to show that state carries over. */
export function animate(draw) {
  let frame = 0;
  renderer.setAnimationLoop((time) => ++frame % 10 === 0 && draw(time / 1000));
}
