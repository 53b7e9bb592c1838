// Draws what can be clicked or moves: cities, units, battles, and where the chosen unit is going.

const TOKEN = 0.25;
const HIGHLIGHT = "#ffc14d";
const SMALLEST_NAMED_TILE = 20;

function circle(x, y, radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** A token for each stack. It shows the chosen unit, else the newest, and `progress` slides it from `origins`. */
function tokens(replay, scene, chosen, origins, progress) {
  const stacks = new Map();
  for (const unit of scene.units) stacks.set(unit.tile, [...(stacks.get(unit.tile) ?? []), unit]);
  const spot = (tile) => {
    const [x, y] = replay.map.centres[tile];
    return scene.tiles[tile]?.city ? [x + 0.36, y - 0.3] : [x, y];
  };
  return [...stacks].map(([tile, stack]) => {
    const unit = stack.find((unit) => unit.id === chosen) ?? stack.at(-1);
    const [end, origin] = [spot(tile), spot(origins.get(unit.id) ?? tile)];
    const start = apart(origin, end) < 8 ? origin : end;
    const [x, y] = end.map((value, axis) => start[axis] + (value - start[axis]) * progress);
    return { unit, count: stack.length, x, y, size: scene.tiles[tile]?.city ? 0.78 : 1 };
  });
}

/** `scale` is the pixels to a tile, which keeps names legible at any zoom. */
function drawPieces(pen, replay, scene, { chosen, goal, origins, progress, scale }) {
  const standing = tokens(replay, scene, chosen, origins, progress);
  for (const city of scene.cities) {
    const [x, y] = replay.map.centres[city.tile];
    if (city.id === chosen) drawHalo(pen, x, y, 0.52);
    stamp(pen, town(city.size, replay.players[city.owner].colour), x, y - 0.02, 1.05);
  }
  const traveller = standing.find((token) => token.unit.id === chosen);
  if (traveller) drawHalo(pen, traveller.x, traveller.y, TOKEN * traveller.size + 0.1);
  for (const token of standing) drawToken(pen, replay, token);
  for (const event of scene.events) drawEvent(pen, replay, event);
  if (replay.advice) drawJourneys(pen, replay, scene, standing);
  if (traveller && replay.map.centres[goal] && goal !== traveller.unit.tile) {
    drawWay(pen, replay.map, [traveller.x, traveller.y], goal);
  }
  if (scale >= SMALLEST_NAMED_TILE) for (const city of scene.cities) drawNameplate(pen, replay, city, scale);
}

/** Faint arrows to wherever the advice sends a unit. */
function drawJourneys(pen, replay, scene, standing) {
  pen.globalAlpha = 0.45;
  for (const { unit, x, y } of standing) {
    const goals = scene.units.filter(({ tile, owner }) => tile === unit.tile && owner === replay.seat).map(({ id }) => goalOf(replay, scene, id));
    for (const goal of new Set(goals)) if (goal !== NONE && goal !== unit.tile) drawWay(pen, replay.map, [x, y], goal);
  }
  pen.globalAlpha = 1;
}

function drawHalo(pen, x, y, radius) {
  fill(pen, circle(x, y, radius), `${HIGHLIGHT}55`);
  stroke(pen, circle(x, y, radius), "#1b243099", 0.09);
  stroke(pen, circle(x, y, radius), HIGHLIGHT, 0.055);
}

function drawToken(pen, replay, { unit, count, x, y, size }) {
  const [type, { colour }, radius] = [replay.units[unit.type], replay.players[unit.owner], TOKEN * size];
  fill(pen, circle(x + 0.02, y + 0.04, radius + 0.03), "#0006");
  for (let layer = Math.min(count, 3) - 1; layer >= 0; layer--) {
    const face = circle(x + 0.055 * layer, y + 0.035 * layer, radius);
    stroke(pen, face, "#fff", 0.055);
    fill(pen, face, colour);
  }
  stamp(pen, UNIT_ART[type.kind], x, y, 1.12 * size);
  if (unit.hp < type.hp) {
    const wound = new Path2D();
    wound.arc(x, y, radius + 0.015, -Math.PI / 2, 2 * Math.PI * (0.75 - unit.hp / type.hp));
    stroke(pen, wound, "#1b2430", 0.05);
  }
}

function drawEvent(pen, replay, event) {
  if (event.kind === "battle") {
    const [[x, y], [fromX, fromY]] = [replay.map.centres[event.tile], replay.map.centres[event.from]];
    const lean = apart([x, y], [fromX, fromY]) < 2 ? 0.42 : 0;
    stamp(pen, CLASH, x + (fromX - x) * lean, y + (fromY - y) * lean, 0.72);
  } else if (event.kind === "capture" || event.kind === "ruin") {
    const { colour } = replay.players[event.player ?? event.loser];
    stroke(pen, circle(...replay.map.centres[event.tile], 0.68), "#fff", 0.1);
    stroke(pen, circle(...replay.map.centres[event.tile], 0.68), colour, 0.06);
  }
}

/** An arrow by the shortest way. One that crosses the cut in a map is drawn leaving, and again arriving. */
function drawWay(pen, { centres, laps }, start, goal) {
  const end = centres[goal];
  const shift = laps.map((lap, axis) => lap && lap * Math.round((end[axis] - start[axis]) / lap));
  drawArrow(pen, start, end.map((value, axis) => value - shift[axis]));
  if (shift.some(Boolean)) drawArrow(pen, start.map((value, axis) => value + shift[axis]), end);
}

function drawArrow(pen, [x, y], [endX, endY]) {
  const length = apart([x, y], [endX, endY]);
  const tip = length - 0.22;
  const bow = -0.14 * length;
  const shaft = new Path2D(`M0.4 ${bow / 5}Q${length / 2} ${bow} ${tip - 0.1} -0.05`);
  const head = new Path2D(`M${tip} -0.02l-0.24 0.06l0.08 -0.26Z`);
  pen.save();
  pen.translate(x, y);
  pen.rotate(Math.atan2(endY - y, endX - x));
  for (const [colour, width] of [["#1b2430", 0.11], [HIGHLIGHT, 0.06]]) {
    stroke(pen, shaft, colour, width);
    stroke(pen, head, colour, width - 0.04);
  }
  fill(pen, head, HIGHLIGHT);
  pen.restore();
}

function drawNameplate(pen, replay, city, scale) {
  const [x, y] = replay.map.centres[city.tile];
  const zoom = Math.min(Math.max(scale / 50, 0.8), 1.2) / scale;
  pen.save();
  pen.transform(zoom, 0, 0, zoom, x, y + 0.3);
  Object.assign(pen, { font: "600 11px Inter, system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  const width = pen.measureText(city.name).width + 28;
  const [plate, badge] = [new Path2D(), new Path2D()];
  plate.roundRect(-width / 2, 0, width, 16, 5);
  badge.roundRect(-width / 2, 0, 18, 16, [5, 0, 0, 5]);
  fill(pen, plate, "#0d141de6");
  fill(pen, badge, replay.players[city.owner].colour);
  pen.fillStyle = "#fff";
  pen.fillText(city.size, 9 - width / 2, 8.5);
  pen.fillText(city.name, 9, 8.5);
  if (replay.advice) drawProduct(pen, replay, city);
  pen.restore();
}

/** Under a nameplate, what the advice has the city build. */
function drawProduct(pen, replay, city) {
  const order = replay.frames[0].orders.find(([action, id]) => action === "build" && id === city.id);
  if (!order) return;
  const name = replay.products[order[2]];
  const [plate, width] = [new Path2D(), pen.measureText(name).width + 10];
  plate.roundRect(-width / 2, 16, width, 14, 4);
  fill(pen, plate, HIGHLIGHT);
  pen.fillStyle = DARKNESS;
  pen.fillText(name, 0, 23.5);
}
