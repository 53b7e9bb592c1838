// The part of the world that the window shows. A map that wraps repeats without end, so a tile may be there twice.

function plus([x, y], [dx, dy]) {
  return [x + dx, y + dy];
}

/** Of all the places at which a wrapping map repeats `point`, the closest to `other`. */
function nearestCopy({ laps }, point, other) {
  return point.map((value, axis) => value + (laps[axis] && laps[axis] * Math.round((other[axis] - value) / laps[axis])));
}

/** A flat map of its own, with tiles numbered from the top down. `sources` has the real tile of each. */
class Patch {
  #copies;

  /** It takes in `reach` tiles each way from `centre`, on each axis. */
  constructor(map, centre, reach) {
    Object.assign(this, { centre, reach, laps: map.laps, sides: map.sides, steps: map.steps });
    const placed = map.centres.flatMap((point, tile) => this.shifts(point).map((shift) => ({ tile, at: plus(point, shift) })));
    placed.sort((one, other) => one.at[1] - other.at[1]);
    this.sources = placed.map(({ tile }) => tile);
    this.centres = placed.map(({ at }) => at);
    this.#copies = map.centres.map(() => []);
    this.sources.forEach((tile, copy) => this.#copies[tile].push(copy));
    this.neighbours = placed.map(({ tile, at }) =>
      map.neighbours[tile].map((other) => this.#copies[other]?.find((copy) => apart(this.centres[copy], at) < 2) ?? NONE),
    );
  }

  /** The centre of each copy of a real tile. */
  spots(tile) {
    return this.#copies[tile].map((copy) => this.centres[copy]);
  }

  /** Each move, by whole laps of the world, that brings the box between two points into the patch. */
  shifts(one, other = one) {
    const [across, down] = this.laps.map((lap, axis) => {
      const least = this.centre[axis] - this.reach[axis] - Math.max(one[axis], other[axis]);
      const most = this.centre[axis] + this.reach[axis] - Math.min(one[axis], other[axis]);
      if (!lap) return least <= 0 && most >= 0 ? [0] : [];
      const moves = [];
      for (let count = Math.ceil(least / lap); count * lap <= most; count++) moves.push(count * lap);
      return moves;
    });
    return across.flatMap((x) => down.map((y) => [x, y]));
  }
}
