// Writes the scenes' assets: a texture, its normal map, and a glTF column with a skin, a morph
// target, an animation and that texture.
const fs = require("fs");
const { PNG } = require("pngjs");

const save = (name, bytes) => fs.writeFileSync(`${__dirname}/assets/${name}`, bytes);
const range = (length) => [...Array(length).keys()];

function picture(colorAt) {
  const texels = range(64).flatMap((y) => range(64).flatMap((x) => [...colorAt(x, y), 255]));
  return PNG.sync.write({ width: 64, height: 64, data: Buffer.from(texels) });
}
const tiles = picture((x, y) =>
  ((x ^ y) >> 3) & 1 ? [240, 100 + 2 * y, 40] : [30, 60 + 2 * x, 200],
);
const ripple = (at) => 128 + 70 * Math.sin((at * Math.PI) / 16);
save("tiles.png", tiles);
save(
  "bumps.png",
  picture((x, y) => [ripple(x), ripple(y), 230]),
);

const [RINGS, SIDES] = [9, 13];
const vertices = range(RINGS).flatMap((ring) =>
  range(SIDES).map((side) => {
    const [u, v] = [side / (SIDES - 1), ring / (RINGS - 1)];
    return { u, v, x: Math.sin(2 * Math.PI * u), z: Math.cos(2 * Math.PI * u) };
  }),
);
const indices = range(RINGS - 1).flatMap((ring) =>
  range(SIDES - 1).flatMap((side) =>
    [0, 1, SIDES, 1, SIDES + 1, SIDES].map((corner) => ring * SIDES + side + corner),
  ),
);

const padded = (bytes, filler) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);
const [bufferViews, accessors] = [[], []];
let binary = Buffer.alloc(0);
function view(bytes) {
  bufferViews.push({ buffer: 0, byteOffset: binary.length, byteLength: bytes.length });
  binary = Buffer.concat([binary, padded(bytes, 0)]);
  return bufferViews.length - 1;
}
function accessor(rows, Type = Float32Array) {
  const bound = (pick) => rows[0].map((_, i) => Math.fround(pick(...rows.map((row) => row[i]))));
  accessors.push({
    bufferView: view(Buffer.from(new Type(rows.flat()).buffer)),
    componentType: Type === Float32Array ? 5126 : 5123,
    type: { 1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4" }[rows[0].length],
    count: rows.length,
    min: bound(Math.min),
    max: bound(Math.max),
  });
  return accessors.length - 1;
}

const radius = (v) => 0.35 * (1 - v ** 4) + 0.02;
const bulge = (v) => 0.3 * Math.sin(Math.PI * v) ** 4;
const lowered = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1];
const turn = (angle) => [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)];
const primitive = {
  attributes: {
    POSITION: accessor(vertices.map(({ x, z, v }) => [x * radius(v), 2 * v, z * radius(v)])),
    NORMAL: accessor(vertices.map(({ x, z }) => [x, 0, z])),
    TEXCOORD_0: accessor(vertices.map(({ u, v }) => [u, v])),
    JOINTS_0: accessor(
      vertices.map(() => [0, 1, 0, 0]),
      Uint16Array,
    ),
    WEIGHTS_0: accessor(vertices.map(({ v }) => [1 - v, v, 0, 0])),
  },
  targets: [{ POSITION: accessor(vertices.map(({ x, z, v }) => [x * bulge(v), 0, z * bulge(v)])) }],
  indices: accessor(
    indices.map((index) => [index]),
    Uint16Array,
  ),
  material: 0,
};
const input = accessor([[0], [1]]);
const model = {
  asset: { version: "2.0" },
  scene: 0,
  scenes: [{ nodes: [0, 1] }],
  nodes: [
    { name: "column", mesh: 0, skin: 0 },
    { name: "foot", children: [2] },
    { name: "knee", translation: [0, 1, 0] },
  ],
  meshes: [{ primitives: [primitive], weights: [0] }],
  skins: [{ joints: [1, 2], inverseBindMatrices: accessor([lowered(0), lowered(1)]) }],
  animations: [
    {
      name: "bend",
      samplers: [
        { input, output: accessor([turn(0), turn(1.6)]) },
        { input, output: accessor([[0], [1]]) },
      ],
      channels: [
        { sampler: 0, target: { node: 2, path: "rotation" } },
        { sampler: 1, target: { node: 0, path: "weights" } },
      ],
    },
  ],
  materials: [
    {
      pbrMetallicRoughness: {
        baseColorTexture: { index: 0 },
        metallicFactor: 0.1,
        roughnessFactor: 0.4,
      },
    },
  ],
  textures: [{ source: 0 }],
  images: [{ bufferView: view(tiles), mimeType: "image/png" }],
  accessors,
  bufferViews,
  buffers: [{ byteLength: binary.length }],
};

const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
const chunk = (kind, bytes) => Buffer.concat([words(bytes.length), Buffer.from(kind), bytes]);
const json = padded(Buffer.from(JSON.stringify(model)), " ");
const body = Buffer.concat([chunk("JSON", json), chunk("BIN\0", binary)]);
save("column.glb", Buffer.concat([Buffer.from("glTF"), words(2, 12 + body.length), body]));
