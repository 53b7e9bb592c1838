// Smooth shapes round sets of tiles, on any of Freeciv's four grids.

/** A number from 0 to 1 that depends on its arguments alone, so that the map never flickers. */
function noise(x, y) {
  const wave = Math.sin(x * 127.1 + y * 311.7) * 43758.5453;
  return wave - Math.floor(wave);
}

function apart([x, y], [otherX, otherY]) {
  return Math.hypot(x - otherX, y - otherY);
}

function cornerOf(map, tile, side) {
  const [x, y] = map.centres[tile];
  const [dx, dy] = map.sides[side % map.sides.length].corner;
  return [x + dx, y + dy];
}

/** The closed runs of corners that bound the tiles for which `inside` holds. */
function boundaries(map, inside) {
  const count = map.sides.length;
  const across = (tile, side) => {
    const other = map.neighbours[tile][map.sides[side].way];
    return other !== NONE && inside(other) ? other : NONE;
  };
  const walked = new Set();
  const loops = [];
  map.centres.forEach((_, first) => {
    for (let firstSide = 0; firstSide < count && inside(first); firstSide++) {
      if (across(first, firstSide) !== NONE) continue;
      const loop = [];
      for (let tile = first, side = firstSide; !walked.has(tile * count + side); ) {
        walked.add(tile * count + side);
        loop.push(cornerOf(map, tile, side));
        // Turn about the side's far corner until another side faces outwards.
        side = (side + 1) % count;
        for (let next; (next = across(tile, side)) !== NONE; ) [tile, side] = [next, (side + count / 2 + 1) % count];
      }
      if (loop.length) loops.push(loop);
    }
  });
  return loops;
}

/** A rounded path round a set of tiles. Corners stray by up to `roughness`, alike in every outline. */
function outline(map, inside, roughness = 0.16) {
  const stray = ([x, y]) => {
    const [column, row] = [Math.round(x * 8 + 0.13), Math.round(y * 8 + 0.13)];
    return [x + (noise(column, row) - 0.5) * roughness, y + (noise(row, column + 9) - 0.5) * roughness];
  };
  const between = ([x, y], [otherX, otherY]) => [(x + otherX) / 2, (y + otherY) / 2];
  const path = new Path2D();
  for (const loop of boundaries(map, inside)) {
    const corners = loop.map(stray);
    path.moveTo(...between(corners.at(-1), corners[0]));
    corners.forEach((corner, index) => {
      path.quadraticCurveTo(...corner, ...between(corner, corners[(index + 1) % corners.length]));
    });
    path.closePath();
  }
  return path;
}

/** Whether a direction crosses a side of a tile, and not a corner. */
function isStraight(map, way) {
  return map.sides.some((side) => side.way === way);
}

/** Lines from each of `tiles` to the corners at which it meets a tile that is `inside`. Units can step across those. */
function cornerLinks(map, tiles, inside) {
  const path = new Path2D();
  for (const tile of tiles) {
    const [x, y] = map.centres[tile];
    map.steps.forEach(([dx, dy], way) => {
      if (isStraight(map, way) || !inside(map.neighbours[tile][way])) return;
      path.moveTo(x, y);
      path.lineTo(x + dx / 2, y + dy / 2);
    });
  }
  return path;
}
