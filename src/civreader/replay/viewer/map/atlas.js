// The map on the page: its two canvases, and the camera that looks at it.

const SLIDE_MILLISECONDS = 220;
const LARGEST_TILE = 160;
/** The size of a tile, in pixels, at which a city that was searched for is shown. */
const READABLE_TILE = 44;
/** How many tiles are drawn beyond the window, to keep the edge of the patch out of sight. */
const MARGIN = 2.5;
/** How many pixels a finger may land from a piece. */
const FINGER_REACH = 22;
/** In tiles. An address cannot send the camera further, where sums would lose their precision. */
const FARTHEST = 1e5;

class Atlas {
  #origins = new Map();
  #slideStart = -Infinity;
  #groundIsStale = true;
  #request = 0;
  #moved = false;
  #bounds;
  /** As last drawn: the stacks of units, and the cities' names. */
  tokens = [];
  plates = [];

  /** `onPick` hears of each tile that is clicked, and `onRest` that the camera was moved. */
  constructor(replay, onPick, onRest) {
    Object.assign(this, { replay, onRest, canvas: byId("pieces") });
    this.#bounds = this.#spans([...replay.map.centres.keys()]);
    // This also runs once the page is laid out, which draws the map for the first time.
    new ResizeObserver(() => (this.#moved ? this.#move(this.centre, this.scale) : this.#fit())).observe(this.canvas);
    this.#listen(onPick);
  }

  /** `chosen` is a unit's or city's id, and `goal` the tile that it is bound for. */
  show(scene, chosen, goal) {
    const before = this.scene;
    if (scene !== before) {
      const slides = before?.frame === scene.frame - 1 && !matchMedia("(prefers-reduced-motion)").matches;
      this.#origins = new Map(slides ? before.units.map((unit) => [unit.id, unit.tile]) : []);
      this.#slideStart = slides ? performance.now() : -Infinity;
    }
    Object.assign(this, { scene, chosen, goal });
    this.#redraw(scene !== before);
  }

  /** `[x, y, pixels to a tile]`, or undefined while the map is fitted to the window. */
  get camera() {
    return this.#moved ? [...this.centre, this.scale] : undefined;
  }

  set camera(camera) {
    if (camera) this.#move(camera.slice(0, 2), camera[2]);
    else this.#fit();
  }

  /** Moves to a tile, unless it is in the window already. */
  reveal(tile) {
    const spot = this.#spot(tile);
    if (spot.some((value, axis) => (Math.abs(value - this.centre[axis]) + 1) * this.scale > this.#room[axis] / 2)) this.#move(spot, this.scale);
  }

  /** Puts a tile in the middle, close enough to read. */
  visit(tile) {
    this.#move(this.#spot(tile), Math.max(this.scale, READABLE_TILE));
  }

  /** Where a tile is in the window. */
  pixelOf(tile) {
    const { x, y, width, height } = this.canvas.getBoundingClientRect();
    const middle = [x + width / 2, y + height / 2];
    return this.#spot(tile).map((value, axis) => middle[axis] + (value - this.centre[axis]) * this.scale);
  }

  get #room() {
    return [this.canvas.clientWidth, this.canvas.clientHeight];
  }

  #spot(tile) {
    return nearestCopy(this.replay.map, this.replay.map.centres[tile], this.centre);
  }

  #spans(tiles) {
    return [0, 1].map((axis) => {
      const values = tiles.map((tile) => this.replay.map.centres[tile][axis]).sort((one, other) => one - other);
      return [values[0], values.at(-1)];
    });
  }

  #scaleToHold(spans) {
    return Math.min(...spans.map(([low, high], axis) => Math.max(this.#room[axis], 1) / (high - low + 2.4)));
  }

  /** Frames the land that the game is played on. */
  #fit() {
    const spans = this.#spans(this.replay.map.stage);
    this.#move(spans.map(([low, high]) => (low + high) / 2), Math.min(LARGEST_TILE / 2, this.#scaleToHold(spans)));
    this.#moved = false;
  }

  #allowed(scale) {
    return clamp(scale, this.#scaleToHold(this.#bounds), LARGEST_TILE);
  }

  #move(centre, scale) {
    const limits = this.replay.map.laps.map((lap, axis) => (lap ? [-FARTHEST, FARTHEST] : this.#bounds[axis]));
    this.centre = centre.map((value, axis) => clamp(value, ...limits[axis]));
    this.scale = this.#allowed(scale);
    this.#moved = true;
    this.#redraw(true);
  }

  #pointAt(pixel) {
    return pixel.map((value, axis) => this.centre[axis] + (value - this.#room[axis] / 2) / this.scale);
  }

  /** The closest of `tiles` to a point, if any is within `reach`. */
  #closest(tiles, point, reach) {
    const { map } = this.replay;
    let closest = NONE;
    for (const tile of tiles) {
      const distance = apart(nearestCopy(map, map.centres[tile], point), point);
      if (distance < reach) [closest, reach] = [tile, distance];
    }
    return closest;
  }

  /** A nameplate stands for its city, and a finger that only just misses a piece has it. */
  #tileAt(pixel, byFinger = false) {
    const point = this.#pointAt(pixel);
    const plate = this.plates.find(({ box }) => overlap(box, boxAround(point, 0, 0)));
    if (plate) return plate.city.tile;
    const pieces = byFinger ? [...this.scene.cities, ...this.scene.units].map(({ tile }) => tile) : [];
    const near = this.#closest(pieces, point, FINGER_REACH / this.scale);
    return near === NONE ? this.#closest(this.replay.map.centres.keys(), point, 1) : near;
  }

  #listen(onPick) {
    const onMove = (from, to, factor) => {
      const scale = this.#allowed(this.scale * factor);
      this.#move(this.#pointAt(from).map((value, axis) => value - (to[axis] - this.#room[axis] / 2) / scale), scale);
    };
    const onTap = (pixel, byFinger) => {
      const tile = this.#tileAt(pixel, byFinger);
      this.#describe(tile);
      onPick(tile);
    };
    const onHover = (pixel) => this.#describe(pixel ? this.#tileAt(pixel) : NONE);
    listenForGestures(this.canvas, { onTap, onHover, onMove, onRest: this.onRest });
    for (const [name, factor] of Object.entries({ in: 1.4, out: 1 / 1.4, fit: 0 })) {
      byId(`zoom-${name}`).onclick = () => {
        this.camera = factor && [...this.centre, this.scale * factor];
        this.onRest();
      };
    }
  }

  #describe(tile) {
    const { replay, scene } = this;
    const extras = scene.tiles[tile]?.extras.map((extra) => replay.extras[extra].name) ?? [];
    const units = scene.units.filter((unit) => unit.tile === tile).map((unit) => replay.units[unit.type].name);
    byId("place").textContent = tile === NONE ? "" : [placeName(replay, scene.tiles, tile), ...extras, ...units].join(" · ");
  }

  #redraw(groundToo) {
    this.#groundIsStale ||= groundToo;
    this.#request ||= requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    this.#request = 0;
    const { replay, scene, chosen, goal, scale } = this;
    if (this.#groundIsStale) {
      this.patch = new Patch(replay.map, this.centre, this.#room.map((pixels) => pixels / 2 / scale + MARGIN));
      drawGround(this.#pen(byId("ground"), SEA), replay, scene, this.patch, scale);
      this.#groundIsStale = false;
    }
    const progress = Math.min((performance.now() - this.#slideStart) / SLIDE_MILLISECONDS, 1);
    const [pen, { patch }] = [this.#pen(this.canvas, "#0000"), this];
    this.tokens = placeTokens(replay, scene, patch, chosen, this.#origins);
    this.plates = placeNameplates(pen, replay, scene, patch, { tokens: this.tokens, chosen, scale });
    drawPieces(pen, replay, scene, patch, { tokens: this.tokens, plates: this.plates, chosen, goal, progress });
    if (progress < 1) this.#redraw(false);
  }

  /** Blanks a canvas, and gives a context whose unit is a tile. */
  #pen(canvas, background) {
    const [width, height] = this.#room.map((pixels) => Math.round(pixels * devicePixelRatio));
    const pen = Object.assign(canvas, { width, height }).getContext("2d");
    pen.fillStyle = background;
    pen.fillRect(0, 0, width, height);
    const scale = this.scale * devicePixelRatio;
    pen.setTransform(scale, 0, 0, scale, width / 2 - this.centre[0] * scale, height / 2 - this.centre[1] * scale);
    return pen;
  }
}
