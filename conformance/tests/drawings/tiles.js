// Draws each function on a tile of its own, 64 pixels square, and puts the tiles side by side.
function tiles(...drawings) {
  const sheet = document.querySelector("canvas");
  sheet.width = 64 * Math.min(8, drawings.length);
  sheet.height = 64 * Math.ceil(drawings.length / 8);
  drawings.forEach((draw, i) => {
    const tile = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
    // This asks Chromium to paint in memory, which does not depend on a driver.
    draw(tile.getContext("2d", { willReadFrequently: true }));
    sheet.getContext("2d", { willReadFrequently: true }).drawImage(tile, 64 * (i % 8), 64 * (i >> 3));
  });
}

function swatch() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 12 });
  const c = canvas.getContext("2d", { willReadFrequently: true });
  ["red", "rgba(0, 160, 0, 0.5)", "blue", "gold"].forEach((color, i) => {
    c.fillStyle = color;
    c.fillRect(8 * (i % 2), 6 * (i >> 1), 8, 6);
  });
  return canvas;
}
