// Draws what can be clicked or moves: cities, units, battles, and where the chosen unit is going.

const TOKEN = 0.25;
const HIGHLIGHT = "#ffc14d";

function circle(x, y, radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** A token for each stack in the patch. It shows the chosen unit, else the newest, which slides from `start` to `end`. */
function placeTokens(replay, scene, patch, chosen, origins) {
  const stacks = new Map();
  for (const unit of scene.units) stacks.set(unit.tile, [...(stacks.get(unit.tile) ?? []), unit]);
  return [...stacks].flatMap(([tile, stack]) => {
    const unit = stack.find((unit) => unit.id === chosen) ?? stack.at(-1);
    const here = standingPlace(replay, scene, tile);
    return patch.shifts(here).map((shift) => {
      const end = plus(here, shift);
      const origin = nearestCopy(replay.map, standingPlace(replay, scene, origins.get(unit.id) ?? tile), end);
      return { unit, count: stack.length, start: apart(origin, end) < 8 ? origin : end, end, size: scene.tiles[tile]?.city ? 0.78 : 1 };
    });
  });
}

/** Units stand in the middle of a tile, or at the shoulder of its city. */
function standingPlace(replay, scene, tile) {
  return plus(replay.map.centres[tile], scene.tiles[tile]?.city ? [0.36, -0.3] : [0, 0]);
}

/** `progress` is how far the tokens have slid, from 0 to 1. */
function drawPieces(pen, replay, scene, patch, { tokens, plates, chosen, goal, progress }) {
  for (const plate of plates.filter(({ moved }) => moved)) drawLeader(pen, plate);
  for (const city of scene.cities) {
    for (const [x, y] of patch.spots(city.tile)) {
      if (city.id === chosen) drawHalo(pen, [x, y], 0.52);
      stamp(pen, town(city.size, replay.players[city.owner].colour), x, y - 0.02, 1.05);
    }
  }
  if (replay.advice) drawJourneys(pen, replay, scene, patch);
  for (const plate of plates) drawNameplate(pen, replay, plate);
  const place = ({ start, end }) => end.map((value, axis) => start[axis] + (value - start[axis]) * progress);
  for (const token of tokens.filter(({ unit }) => unit.id === chosen)) drawHalo(pen, place(token), TOKEN * token.size + 0.1);
  for (const token of tokens) drawToken(pen, replay, token, place(token));
  for (const event of scene.events.filter((event) => "tile" in event)) {
    for (const spot of patch.spots(event.tile)) drawEvent(pen, replay, event, spot);
  }
  const traveller = scene.units.find(({ id }) => id === chosen);
  if (traveller) drawWay(pen, replay, scene, patch, traveller.tile, goal);
}

/** Faint arrows to wherever the advice sends a unit. */
function drawJourneys(pen, replay, scene, patch) {
  const journeys = scene.units.map(({ id, tile }) => [tile, goalOf(replay, scene, id)]);
  pen.globalAlpha = 0.45;
  for (const journey of new Map(journeys.map((journey) => [String(journey), journey])).values()) drawWay(pen, replay, scene, patch, ...journey);
  pen.globalAlpha = 1;
}

function drawHalo(pen, [x, y], radius) {
  fill(pen, circle(x, y, radius), `${HIGHLIGHT}55`);
  stroke(pen, circle(x, y, radius), "#1b243099", 0.09);
  stroke(pen, circle(x, y, radius), HIGHLIGHT, 0.055);
}

function drawToken(pen, replay, { unit, count, size }, [x, y]) {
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

function drawEvent(pen, replay, event, spot) {
  if (event.kind === "battle") {
    const from = nearestCopy(replay.map, replay.map.centres[event.from], spot);
    const lean = apart(spot, from) < 2 ? 0.42 : 0;
    stamp(pen, CLASH, ...spot.map((value, axis) => value + (from[axis] - value) * lean), 0.72);
  } else if (event.kind === "capture" || event.kind === "ruin") {
    drawRing(pen, spot, replay.players[event.player ?? event.loser].colour);
  }
}

function drawRing(pen, spot, colour) {
  stroke(pen, circle(...spot, 0.68), "#fff", 0.1);
  stroke(pen, circle(...spot, 0.68), colour, 0.06);
}

/** An arrow from the units on a tile to their goal, by the shortest way round the world. */
function drawWay(pen, replay, scene, patch, tile, goal) {
  if (!replay.map.centres[goal] || goal === tile) return;
  const start = standingPlace(replay, scene, tile);
  const end = nearestCopy(replay.map, replay.map.centres[goal], start);
  for (const shift of patch.shifts(start, end)) drawArrow(pen, plus(start, shift), plus(end, shift));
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
