// The 2D context: its state and paths. Rust paints them.
import native from "./native.js";
import { ImageData, pictureOf } from "./pictures.js";
import { layOut, measure } from "./text.js";

const IDENTITY = [1, 0, 0, 1, 0, 0];
const DEFAULT_STATE = {
  fillStyle: "#000000",
  strokeStyle: "#000000",
  globalAlpha: 1,
  globalCompositeOperation: "source-over",
  imageSmoothingEnabled: true,
  lineWidth: 1,
  lineCap: "butt",
  lineJoin: "miter",
  shadowColor: "rgba(0, 0, 0, 0)",
  shadowBlur: 0,
  shadowOffsetX: 0,
  shadowOffsetY: 0,
  font: "10px sans-serif",
  textAlign: "start",
  textBaseline: "alphabetic",
  _matrix: IDENTITY,
};

// A path is a list of segments, each the coordinates that it adds: a line has 2 and a cubic curve 6.
// A move has a spare third number, and closing has none.
const move = (x, y) => [x, y, 0];
const rectangle = (x, y, width, height) => [
  move(x, y),
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
  [],
];

const transformed = (path, [a, b, c, d, e, f]) =>
  path.map((segment) =>
    segment.map((value, i) =>
      i % 2 ? b * segment[i - 1] + d * value + f : a * value + c * (segment[i + 1] ?? 0) + e,
    ),
  );

class CanvasGradient {
  stops = [];
  constructor(geometry) {
    this.geometry = geometry;
  }
  addColorStop(offset, color) {
    this.stops.splice(this.stops.findLastIndex((stop) => stop[0] <= offset) + 1, 0, [
      Number(offset),
      String(color),
    ]);
  }
}

export class CanvasRenderingContext2D {
  #saved;
  #path; // In the surface's coordinates.

  constructor(canvas) {
    this.canvas = canvas;
    this._reset();
  }
  _reset() {
    this._surface = native.createSurface(this.canvas.width, this.canvas.height);
    this.#saved = [];
    this.#path = [];
    Object.assign(this, DEFAULT_STATE);
  }
  save() {
    this.#saved.push(Object.fromEntries(Object.keys(DEFAULT_STATE).map((key) => [key, this[key]])));
  }
  restore() {
    Object.assign(this, this.#saved.pop());
  }

  setTransform(...matrix) {
    this._matrix = matrix.length ? matrix.map(Number) : IDENTITY;
  }
  resetTransform() {
    this.setTransform();
  }
  transform(a, b, c, d, e, f) {
    const linear = [...this._matrix.slice(0, 4), 0, 0];
    this._matrix = [
      ...transformed([[a, b, c, d]], linear)[0],
      ...transformed([[e, f]], this._matrix)[0],
    ];
  }
  translate(x, y) {
    this.transform(1, 0, 0, 1, x, y);
  }
  scale(x, y) {
    this.transform(x, 0, 0, y, 0, 0);
  }
  rotate(angle) {
    this.transform(Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0);
  }

  #extend(...segments) {
    this.#path.push(...transformed(segments, this._matrix));
  }
  beginPath() {
    this.#path = [];
  }
  closePath() {
    this.#extend([]);
  }
  moveTo(x, y) {
    this.#extend(move(x, y));
  }
  lineTo(x, y) {
    this.#extend(this.#path.length ? [x, y] : move(x, y));
  }
  quadraticCurveTo(...coordinates) {
    this.#extend(coordinates);
  }
  bezierCurveTo(...coordinates) {
    this.#extend(coordinates);
  }
  rect(...bounds) {
    this.#extend(...rectangle(...bounds));
  }
  arc(x, y, radius, start, end, anticlockwise) {
    const turn = 2 * Math.PI;
    const forward = anticlockwise ? start - end : end - start;
    const sweep = forward >= turn ? turn : forward < 0 ? (forward % turn) + turn : forward;
    const eighth = (anticlockwise ? -sweep : sweep) / 8;
    const reach = (4 / 3) * Math.tan(eighth / 4);
    const point = (angle, along) => [
      x + radius * (Math.cos(angle) - along * Math.sin(angle)),
      y + radius * (Math.sin(angle) + along * Math.cos(angle)),
    ];
    this.lineTo(...point(start, 0));
    for (let i = 0; i < 8; i++) {
      const [from, to] = [start + i * eighth, start + (i + 1) * eighth];
      this.#extend([...point(from, reach), ...point(to, -reach), ...point(to, 0)]);
    }
  }

  /** Calls `draw` with a surface, a state and a way to place paths: for any shadow, then for the shape. */
  #paint(draw) {
    const [blur, x, y] = [this.shadowBlur, this.shadowOffsetX, this.shadowOffsetY].map(
      (n) => +n || 0,
    );
    if (blur > 0 || x || y) {
      const shape = native.createSurface(this.canvas.width, this.canvas.height);
      const _matrix = this._matrix.map((value, i) => value + [0, 0, 0, 0, x, y][i]);
      const state = { ...this, _matrix, globalAlpha: 1, globalCompositeOperation: "source-over" };
      draw(shape, state, (path) => transformed(path, [1, 0, 0, 1, x, y]));
      native.drawShadow(this._surface, shape, this, this.shadowColor, blur);
    }
    draw(this._surface, this, (path) => path);
  }
  #fill(path, rule) {
    this.#paint((surface, state, place) =>
      native.fillPath(surface, place(path), state, this.fillStyle, rule === "evenodd"),
    );
  }
  #stroke(path) {
    this.#paint((surface, state, place) =>
      native.strokePath(surface, place(path), state, this.strokeStyle),
    );
  }
  fill(rule) {
    this.#fill(this.#path, rule);
  }
  stroke() {
    this.#stroke(this.#path);
  }
  fillRect(...bounds) {
    this.#fill(transformed(rectangle(...bounds), this._matrix));
  }
  strokeRect(...bounds) {
    this.#stroke(transformed(rectangle(...bounds), this._matrix));
  }
  clearRect(...bounds) {
    const eraser = { ...DEFAULT_STATE, globalCompositeOperation: "destination-out" };
    native.fillPath(
      this._surface,
      transformed(rectangle(...bounds), this._matrix),
      eraser,
      "black",
      false,
    );
  }
  createLinearGradient(...geometry) {
    return new CanvasGradient(geometry);
  }
  createRadialGradient(...geometry) {
    return new CanvasGradient(geometry);
  }

  /** As in Chromium, upright text is hinted, and stands on whole pixels and a quarter apart. */
  #glyphs(text, x, y) {
    const [a, b, c, d] = this._matrix;
    if (b === 0 && c === 0 && a === d && a > 0) {
      const { glyphs, baseline } = layOut(text, this, a, true);
      const [[left, top]] = transformed([[x, y]], this._matrix);
      const place = (x) => [
        1,
        0,
        0,
        -1,
        Math.round(4 * (left + x)) / 4,
        Math.round(top + baseline),
      ];
      return glyphs.map((glyph) => transformed(glyph.path, place(glyph.x)));
    }
    const { glyphs, baseline } = layOut(text, this, 1, false);
    return glyphs.map((glyph) =>
      transformed(transformed(glyph.path, [1, 0, 0, -1, x + glyph.x, y + baseline]), this._matrix),
    );
  }
  measureText(text) {
    return measure(text, this);
  }
  fillText(text, x, y) {
    const glyphs = this.#glyphs(text, +x, +y);
    this.#paint((surface, state, place) =>
      native.fillGlyphs(surface, glyphs.map(place), state, this.fillStyle),
    );
  }
  strokeText(text, x, y) {
    this.#stroke(this.#glyphs(text, +x, +y).flat());
  }

  drawImage(source, ...args) {
    const picture = pictureOf(source);
    const size = native.pictureSize(picture);
    if (args.length === 2) args.push(...size);
    if (args.length === 4) args.unshift(0, 0, ...size);
    if (args.length !== 8) throw new TypeError("drawImage takes 3, 5 or 9 arguments");
    this.#paint((surface, state) => native.drawPicture(surface, picture, state, ...args));
  }
  createImageData(width, height) {
    return width instanceof ImageData
      ? new ImageData(width.width, width.height)
      : new ImageData(Math.abs(width), Math.abs(height));
  }
  getImageData(x, y, width, height) {
    const image = this.createImageData(width, height);
    image.data.set(
      native.readSurface(
        this._surface,
        Math.min(x, x + width),
        Math.min(y, y + height),
        image.width,
        image.height,
      ),
    );
    return image;
  }
  putImageData(image, x, y) {
    native.writeSurface(this._surface, pictureOf(image), x, y);
  }
}
