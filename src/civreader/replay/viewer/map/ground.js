// Draws what lies still during a turn: sea, land, rivers, roads, borders and fog. One unit is one tile.

const DARKNESS = "#0a1119";
const FOG = `${DARKNESS}78`;
const SEA = "#1a476c";
const SAND = "#eadfb0";
const SOIL = "#a5b970";
/** In pixels. Smaller tiles lose their drawings, and show their owner's colour more. */
const SMALLEST_DETAILED_TILE = 18;
const SPOTS = {
  2: [[-0.14, -0.1], [0.14, 0.14]],
  5: [[-0.14, -0.24], [0.2, -0.2], [-0.27, 0.1], [0.28, 0.14], [0, 0.17]],
};
/** Each a colour, a width, and perhaps dashes. */
const LINES = {
  river: [["#3b86b0", 0.15], ["#67b9e0", 0.09]],
  road: [["#7c6038", 0.075], ["#e6cf9c", 0.04]],
  rail: [["#34302c", 0.085], ["#eee", 0.03, [0.06, 0.12]]],
};

/** In this file a map is a `Patch`, and tiles go by its numbers, so that near things cover far ones. */
function drawGround(pen, world, scene, map, scale) {
  const replay = { ...world, map };
  const tiles = map.sources.map((tile) => scene.tiles[tile]);
  const known = [...tiles.keys()].filter((tile) => tiles[tile]);
  const detailed = scale >= SMALLEST_DETAILED_TILE ? known : [];
  const isLand = (tile) => tiles[tile] && !replay.terrains[tiles[tile].terrain].ocean;
  const touchesLand = (tile) => map.sides.some(({ way }) => isLand(map.neighbours[tile][way]));
  // Land goes on under the dark, or the edge of the known world would look like a coast.
  const coast = outline(map, (tile) => (tiles[tile] ? isLand(tile) : touchesLand(tile)), 0.24);

  drawTerrains(pen, replay, tiles, true);
  for (const width of detailed.length ? [1.25, 0.8, 0.4] : []) stroke(pen, coast, "#58b4d626", width);
  for (const tile of detailed.filter((tile) => !isLand(tile) && noise(map.sources[tile], 5) < 0.16)) stamp(pen, WAVE, ...map.centres[tile]);
  const isthmuses = cornerLinks(map, known.filter(isLand), isLand);
  stroke(pen, coast, SAND, 0.13);
  stroke(pen, isthmuses, SAND, 0.4);
  stroke(pen, isthmuses, SOIL, 0.27);
  fill(pen, coast, SOIL);
  pen.save();
  pen.clip(coast);
  drawTerrains(pen, replay, tiles, false);
  drawGrid(pen, map, detailed.filter(isLand));
  pen.restore();

  drawExtras(pen, replay, tiles, detailed, ["irrigation"]);
  drawBorders(pen, replay, tiles, detailed.length ? "0e" : "70");
  for (const tile of detailed) drawRelief(pen, replay, tiles[tile], tile);
  drawRivers(pen, replay, tiles, known);
  drawRoads(pen, replay, tiles, known);
  drawExtras(pen, replay, tiles, detailed, ["mine", "resource", "hut", "fort", "other"]);
  if (scene.viewer !== NONE) drawFog(pen, map, tiles);
}

function terrainArt(terrain) {
  return terrain.tags.map((tag) => TERRAIN_ART.get(tag)).find(Boolean) ?? [terrain.colour];
}

function drawTerrains(pen, replay, tiles, ocean) {
  replay.terrains.forEach((terrain, index) => {
    if (terrain.ocean !== ocean) return;
    const path = outline(replay.map, (tile) => tiles[tile]?.terrain === index, 0.24);
    const [colour] = terrainArt(terrain);
    // The stroke closes the gaps between rounded corners.
    stroke(pen, path, colour, 0.14);
    fill(pen, path, colour);
  });
}

function drawGrid(pen, map, land) {
  const path = new Path2D();
  for (const tile of land) {
    path.moveTo(...cornerOf(map, tile, 0));
    for (let side = 1; side <= map.sides.length / 2; side++) path.lineTo(...cornerOf(map, tile, side));
  }
  stroke(pen, path, "#1b301414", 0.02);
}

function drawRelief(pen, replay, look, tile) {
  const [, drawing, count] = terrainArt(replay.terrains[look.terrain]);
  if (!drawing || look.city) return;
  const [x, y] = replay.map.centres[tile];
  const source = replay.map.sources[tile];
  const flip = noise(source, 1) < 0.5 ? -1 : 1;
  SPOTS[count].forEach(([dx, dy], spot) => {
    const stray = (seed) => (noise(source, spot + seed) - 0.5) * 0.12;
    stamp(pen, drawing, x + flip * dx + stray(10), y + dy + stray(20), 1 + 2 * stray(30));
  });
}

function hasExtra(replay, look, kind) {
  return Boolean(look?.extras.some((extra) => replay.extras[extra].kind === kind));
}

function drawExtras(pen, replay, tiles, known, kinds) {
  for (const tile of known.filter((tile) => !tiles[tile].city)) {
    for (const kind of kinds.filter((kind) => hasExtra(replay, tiles[tile], kind))) {
      stamp(pen, EXTRA_ART[kind], ...replay.map.centres[tile]);
    }
  }
}

/** Lines from each of `tiles` to the sides that `waysFrom` gives. One that only passes through is a curve. */
function network(map, tiles, waysFrom, wander) {
  const path = new Path2D();
  for (const tile of tiles) {
    const [x, y] = map.centres[tile];
    const hub = plus([x, y], [2, 3].map((seed) => (noise(map.sources[tile], seed) - 0.5) * wander));
    const ends = waysFrom(tile).map((way) => [x + map.steps[way][0] / 2, y + map.steps[way][1] / 2]);
    if (ends.length < 2) {
      path.moveTo(...(ends[0] ?? [hub[0] + 0.15, hub[1]]));
      path.lineTo(...hub);
    }
    for (const end of ends.slice(1)) {
      path.moveTo(...ends[0]);
      if (ends.length === 2) path.quadraticCurveTo(...hub, ...end);
      else for (const point of [hub, end]) path.lineTo(...point);
    }
  }
  return path;
}

function drawRivers(pen, replay, tiles, known) {
  const { map } = replay;
  const isRiver = (tile) => hasExtra(replay, tiles[tile], "river");
  const isSea = (tile) => replay.terrains[tiles[tile]?.terrain]?.ocean;
  const waysFrom = (tile) => {
    const ways = (test) => map.sides.map((side) => side.way).filter((way) => test(map.neighbours[tile][way]));
    return [...ways(isRiver), ...ways(isSea).slice(0, 1)];
  };
  drawLine(pen, network(map, known.filter(isRiver), waysFrom, 0.35), "river");
}

function drawRoads(pen, replay, tiles, known) {
  const { map } = replay;
  for (const kind of ["road", "rail"]) {
    const has = (tile) => hasExtra(replay, tiles[tile], kind);
    // A diagonal is left out where two straight roads make the same link, or the land would be a web.
    const roundabout = (tile, other) =>
      map.sides.some(({ way }) => {
        const corner = map.neighbours[tile][way];
        return has(corner) && map.sides.some((side) => map.neighbours[corner][side.way] === other);
      });
    const waysFrom = (tile) =>
      map.neighbours[tile].flatMap((other, way) => (has(other) && (isStraight(map, way) || !roundabout(tile, other)) ? [way] : []));
    const linked = known.filter((tile) => has(tile) && (!tiles[tile].city || waysFrom(tile).length));
    drawLine(pen, network(map, linked, waysFrom, 0.14), kind);
  }
}

function drawLine(pen, path, kind) {
  for (const [colour, width, dashes = []] of LINES[kind]) {
    pen.setLineDash(dashes);
    stroke(pen, path, colour, width);
  }
  pen.setLineDash([]);
}

function drawBorders(pen, replay, tiles, opacity) {
  for (const { index, colour } of replay.players) {
    drawBorder(pen, outline(replay.map, (tile) => tiles[tile]?.owner === index, 0.24), colour, opacity);
  }
}

/** `opacity` is that of the owner's colour over the land, in two hexadecimal digits. */
function drawBorder(pen, path, colour, opacity) {
  pen.save();
  pen.clip(path);
  fill(pen, path, colour + opacity);
  stroke(pen, path, `${colour}38`, 0.36);
  stroke(pen, path, colour, 0.1);
  pen.restore();
}

function drawFog(pen, map, tiles) {
  for (const [isClear, colour] of [
    [(tile) => tiles[tile]?.sight === "seen", FOG],
    [(tile) => tiles[tile], DARKNESS],
  ]) {
    const path = outline(map, isClear);
    path.rect(...plus(map.centre, [-2e3, -2e3]), 4e3, 4e3);
    pen.fillStyle = colour;
    pen.fill(path, "evenodd");
  }
}
