// The scene that PixiJS 6 and 7 both draw: filters, masks, meshes, particles and a render texture.
PIXI.settings.PREFER_ENV = PIXI.ENV.WEBGL;

function drawScene(tiles, bumps, filters) {
  const app = new PIXI.Application({
    width: 256,
    height: 192,
    backgroundColor: 0x203040,
    antialias: true,
  });
  document.body.appendChild(app.view);
  const add = (thing, x, y, settings) =>
    app.stage.addChild(Object.assign(thing, { x, y }, settings));
  const sprite = (...placing) => add(new PIXI.Sprite(tiles), ...placing);

  const band = add(new PIXI.TilingSprite(tiles, 256, 40), 0, 152, { tint: 0x88ff88 });
  sprite(4, 4, { filters: [new filters.BlurFilter(4)] });
  const hue = new filters.ColorMatrixFilter();
  hue.hue(120);
  sprite(68, 4, { filters: [hue, new filters.FXAAFilter()] });
  const map = add(new PIXI.Sprite(bumps), 128, 4, { renderable: false });
  sprite(128, 4, { filters: [new filters.DisplacementFilter(map, 16)] });
  sprite(192, 4, {
    mask: add(new PIXI.Graphics().beginFill(0xffffff).drawCircle(32, 32, 28), 192, 4),
  });

  const fade = Object.assign(document.createElement("canvas"), {
    width: 64,
    height: 64,
  }).getContext("2d");
  fade.fillStyle = fade.createLinearGradient(0, 0, 64, 0);
  fade.fillStyle.addColorStop(0, "black");
  fade.fillStyle.addColorStop(1, "white");
  fade.fillRect(0, 0, 64, 64);
  sprite(4, 76, { mask: add(PIXI.Sprite.from(fade.canvas), 4, 76) });

  const shape = new PIXI.Graphics()
    .lineStyle(3, 0xffffff)
    .beginFill(0xff3366)
    .drawRoundedRect(0, 0, 40, 30, 8);
  const stamp = add(new PIXI.Sprite(app.renderer.generateTexture(shape)), 84, 76, {
    blendMode: PIXI.BLEND_MODES.ADD,
  });
  const points = [0, 1, 2, 3, 4, 5].map((i) => new PIXI.Point(i * 22, 10 * Math.sin(i)));
  add(new PIXI.SimpleRope(tiles, points), 136, 110);
  const sparks = add(new PIXI.ParticleContainer(), 0, 140);
  for (let i = 0; i < 30; i++)
    sparks.addChild(new PIXI.Sprite(bumps)).setTransform(i * 8, (i * 7) % 20, 0.1, 0.1, i);
  add(new PIXI.Text("1", { fontFamily: "DejaVu Sans", fontSize: 18, fill: "white" }), 76, 116);

  app.ticker.add(() => {
    band.tilePosition.x += 1;
    stamp.rotation += 0.01;
  });
}
