// Lays out a line of text for the 2D context.
import native from "./native.js";

const ALIGNS = { center: 0.5, right: 1, end: 1 };
// In ems: how far below the given point the alphabetic baseline lies, and the fonts' extent.
const BASELINES = { top: 0.76, hanging: 0.61, middle: 0.26, bottom: -0.24, ideographic: -0.24 };
const [ASCENT, DESCENT] = [0.928, 0.236];
const UNITS = { px: 1, pt: 4 / 3, em: 10, rem: 16 };

function parseFont(font) {
  const [, style = "", size = 10, unit = "px", names = ""] =
    /^(.*?)([\d.]+)(px|pt|r?em)(.*)/.exec(String(font).toLowerCase()) ?? [];
  const isSerif = /times|georgia|(?<!sans-)serif/.test(names);
  return {
    family: /mono|courier|consolas/.test(names) ? "monospace" : isSerif ? "serif" : "sans-serif",
    isBold: /bold|[6-9]00/.test(style),
    isItalic: /italic|oblique/.test(style),
    size: size * UNITS[unit],
  };
}

/**
 * The glyphs of `text`, each a `path` with y upwards and its `x`, for the context's font at `zoom`
 * times its size. `baseline` is how far below the given point they stand.
 */
export function layOut(text, { font, textAlign, textBaseline }, zoom, isHinted) {
  const { family, isBold, isItalic, size } = parseFont(font);
  const line = String(text).replace(/[\t\n\f\r]/g, " ");
  const glyphs = native.outlineText(line, family, isBold, isItalic, size * zoom, isHinted);
  const width = glyphs.reduce((x, glyph) => (glyph.x = x) + glyph.advance, 0);
  for (const glyph of glyphs) glyph.x -= width * (ALIGNS[textAlign] ?? 0);
  return { glyphs, width, size, baseline: size * zoom * (BASELINES[textBaseline] ?? 0) };
}

export function measure(text, state) {
  const { glyphs, width, size, baseline } = layOut(text, state, 1, true);
  const [xs, ys] = [[], []];
  for (const { path, x } of glyphs) {
    for (const segment of path) {
      for (let i = 0; i + 1 < segment.length; i += 2) {
        xs.push(x + segment[i]);
        ys.push(segment[i + 1]);
      }
    }
  }
  const reach = (values, sign) =>
    Math.ceil(values.reduce((most, value) => Math.max(most, sign * value), sign * values[0] || 0));
  return {
    width,
    actualBoundingBoxLeft: reach(xs, -1),
    actualBoundingBoxRight: reach(xs, 1),
    actualBoundingBoxAscent: reach(ys, 1) - baseline,
    actualBoundingBoxDescent: reach(ys, -1) + baseline,
    fontBoundingBoxAscent: Math.round(size * ASCENT) - baseline,
    fontBoundingBoxDescent: Math.round(size * DESCENT) + baseline,
  };
}
