// Cities' names, each put where it hides no unit, city or other name. A box is [left, top, right, bottom], in tiles.

const SMALLEST_NAMED_TILE = 20;
/** In pixels, at the usual zoom. */
const PLATE = { height: 16, badge: 18, padding: 10, product: 14, font: "600 11px Inter, system-ui, sans-serif" };
const TOWN = { halfWidth: 0.36, halfHeight: 0.29 };
/** How far a plate may be moved from under its city, in tiles. */
const PLATE_RANGE = 3;
/** Moves from under the city, the least first. A sideways one counts for less, since a plate is wide. */
const PLATE_MOVES = (() => {
  const steps = Array.from({ length: 10 * PLATE_RANGE + 1 }, (_, step) => step / 5 - PLATE_RANGE);
  const cost = ([x, y]) => Math.hypot(0.7 * x, y > 0 ? y : 0.7 * y);
  return steps.flatMap((x) => steps.map((y) => [x, y])).sort((one, other) => cost(one) - cost(other));
})();

function boxAround([x, y], halfWidth, halfHeight) {
  return [x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight];
}

function overlap(one, other) {
  return one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3];
}

/** What the advice has a city build. */
function advisedProduct(replay, city) {
  const order = replay.advice && replay.frames[0].orders.find(([action, id]) => action === "build" && id === city.id);
  return order && replay.products[order[2]];
}

/** A plate for each city that has room for one. From far away only the chosen city is named. */
function placeNameplates(pen, replay, scene, patch, { tokens, chosen, scale }) {
  const zoom = clamp(scale / 50, 0.8, 1.2) / scale;
  const towns = scene.cities.flatMap((city) => patch.spots(city.tile).map((spot) => ({ city, spot })));
  const taken = [
    ...tokens.map(({ end, size }) => boxAround(end, TOKEN * size + 0.06, TOKEN * size + 0.06)),
    ...towns.map(({ spot }) => boxAround(spot, TOWN.halfWidth, TOWN.halfHeight)),
  ];
  pen.font = PLATE.font;
  const named = towns.filter(({ city }) => scale >= SMALLEST_NAMED_TILE || city.id === chosen);
  return named.flatMap(({ city, spot }) => {
    const product = advisedProduct(replay, city);
    const widths = [pen.measureText(city.name).width + PLATE.badge, product ? pen.measureText(product).width : 0];
    const half = [Math.max(...widths) + PLATE.padding, PLATE.height + (product ? PLATE.product : 0)].map((pixels) => (pixels * zoom) / 2);
    const under = plus(spot, [0, TOWN.halfHeight + 0.01 + half[1]]);
    const around = boxAround(under, half[0] + PLATE_RANGE, half[1] + PLATE_RANGE);
    const near = taken.filter((box) => overlap(box, around));
    const boxAfter = (move) => boxAround(plus(under, move), ...half);
    const move = PLATE_MOVES.find((move) => !near.some((box) => overlap(box, boxAfter(move))));
    if (!move) return [];
    taken.push(boxAfter(move));
    return [{ city, spot, product, zoom, box: taken.at(-1), moved: move !== PLATE_MOVES[0] }];
  });
}

/** Ties a plate that had to be moved to its city. */
function drawLeader(pen, { spot: [x, y], box: [left, top, right, bottom], zoom }) {
  const line = new Path2D(`M${x} ${y}L${clamp(x, left + 6 * zoom, right - 6 * zoom)} ${(top + bottom) / 2}`);
  stroke(pen, line, "#0d141de6", 2 * zoom);
}

function drawNameplate(pen, replay, { city, product, zoom, box: [left, top, right] }) {
  const { height, badge, padding } = PLATE;
  const bar = (x, y, width, height, corners, colour) => {
    const path = new Path2D();
    path.roundRect(x, y, width, height, corners);
    fill(pen, path, colour);
  };
  pen.save();
  pen.transform(zoom, 0, 0, zoom, (left + right) / 2, top);
  Object.assign(pen, { font: PLATE.font, textAlign: "center", textBaseline: "middle" });
  const width = pen.measureText(city.name).width + badge + padding;
  bar(-width / 2, 0, width, height, 5, "#0d141de6");
  bar(-width / 2, 0, badge, height, [5, 0, 0, 5], replay.players[city.owner].colour);
  pen.fillStyle = "#fff";
  pen.fillText(city.size, (badge - width) / 2, height / 2 + 0.5);
  pen.fillText(city.name, badge / 2, height / 2 + 0.5);
  if (product) {
    const width = pen.measureText(product).width + padding;
    bar(-width / 2, height, width, PLATE.product, 4, HIGHLIGHT);
    pen.fillStyle = DARKNESS;
    pen.fillText(product, 0, height + PLATE.product / 2 + 0.5);
  }
  pen.restore();
}
