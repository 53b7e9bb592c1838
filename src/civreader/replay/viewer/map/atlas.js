// The map on the page: its two canvases, and panning, zooming and pointing.

const SLIDE_MILLISECONDS = 220;
const LARGEST_TILE = 160;

class Atlas {
  #origins = new Map();
  #slideStart = -Infinity;
  #groundIsStale = true;
  #request = 0;
  #moved = false;

  /** `onPick` hears of each tile that is clicked. */
  constructor(replay, onPick) {
    this.replay = replay;
    this.canvas = byId("pieces");
    const { centres } = replay.map;
    this.topDown = [...centres.keys()].sort((one, other) => centres[one][1] - centres[other][1]);
    // This also runs once the page is laid out, which draws the map for the first time.
    new ResizeObserver(() => (this.#moved ? this.#redraw(true) : this.fit())).observe(this.canvas);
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

  /** Frames the land that the game is played on. */
  fit() {
    const { stage, centres } = this.replay.map;
    const spans = [0, 1].map((axis) => {
      const values = stage.map((tile) => centres[tile][axis]).sort((one, other) => one - other);
      return [values[0], values.at(-1)];
    });
    const room = [this.canvas.clientWidth, this.canvas.clientHeight];
    this.centre = spans.map(([low, high]) => (low + high) / 2);
    this.scale = Math.min(LARGEST_TILE / 2, ...spans.map(([low, high], axis) => room[axis] / (high - low + 2.4)));
    this.#moved = false;
    this.#redraw(true);
  }

  /** Moves to a tile, unless it is in the window already. */
  reveal(tile) {
    const [centre, room] = [this.replay.map.centres[tile], [this.canvas.clientWidth, this.canvas.clientHeight]];
    if (centre.some((value, axis) => (Math.abs(value - this.centre[axis]) + 0.5) * this.scale > room[axis] / 2)) this.#move(centre, this.scale);
  }

  /** Where a tile is in the window. */
  pixelOf(tile) {
    const { x, y, width, height } = this.canvas.getBoundingClientRect();
    const middle = [x + width / 2, y + height / 2];
    return this.replay.map.centres[tile].map((value, axis) => middle[axis] + (value - this.centre[axis]) * this.scale);
  }

  #pointAt({ offsetX, offsetY }) {
    const offset = [offsetX - this.canvas.clientWidth / 2, offsetY - this.canvas.clientHeight / 2];
    return offset.map((pixels, axis) => this.centre[axis] + pixels / this.scale);
  }

  #tileAt(event) {
    const point = this.#pointAt(event);
    const { centres } = this.replay.map;
    const tile = centres.reduce((best, centre, index) => (apart(centre, point) < apart(centres[best], point) ? index : best), 0);
    return apart(centres[tile], point) < 1 ? tile : NONE;
  }

  #zoom(factor, about = this.centre) {
    const scale = Math.min(Math.max(this.scale * factor, 2), LARGEST_TILE);
    this.#move(about.map((value, axis) => value + ((this.centre[axis] - value) * this.scale) / scale), scale);
  }

  #move(centre, scale) {
    Object.assign(this, { centre, scale });
    this.#moved = true;
    this.#redraw(true);
  }

  #listen(onPick) {
    const { canvas } = this;
    let grip = null;
    canvas.onpointerdown = (event) => {
      grip = { point: this.#pointAt(event), pixel: [event.x, event.y], dragged: false };
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      if (!grip) return this.#describe(this.#tileAt(event));
      grip.dragged ||= apart(grip.pixel, [event.x, event.y]) > 4;
      const point = this.#pointAt(event);
      if (grip.dragged) this.#move(this.centre.map((value, axis) => value + grip.point[axis] - point[axis]), this.scale);
    };
    canvas.onpointerup = (event) => {
      if (grip && !grip.dragged) onPick(this.#tileAt(event));
      grip = null;
    };
    canvas.onpointercancel = () => (grip = null);
    canvas.onpointerleave = () => this.#describe(NONE);
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.#zoom(Math.exp(-event.deltaY / 600), this.#pointAt(event));
    };
    byId("zoom-in").onclick = () => this.#zoom(1.4);
    byId("zoom-out").onclick = () => this.#zoom(1 / 1.4);
    byId("zoom-fit").onclick = () => this.fit();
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
    if (!scale) return;
    if (this.#groundIsStale) {
      const reach = [this.canvas.clientWidth, this.canvas.clientHeight].map((pixels) => pixels / 2 / scale + 1);
      const inWindow = (tile) => replay.map.centres[tile].every((value, axis) => Math.abs(value - this.centre[axis]) < reach[axis]);
      drawGround(this.#pen(byId("ground"), SEA), replay, scene, this.topDown.filter(inWindow), scale);
      this.#groundIsStale = false;
    }
    const progress = Math.min((performance.now() - this.#slideStart) / SLIDE_MILLISECONDS, 1);
    drawPieces(this.#pen(this.canvas, "#0000"), replay, scene, { chosen, goal, origins: this.#origins, progress, scale });
    if (progress < 1) this.#redraw(false);
  }

  /** Blanks a canvas, and gives a context whose unit is a tile. */
  #pen(canvas, background) {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((pixels) => Math.round(pixels * devicePixelRatio));
    const pen = Object.assign(canvas, { width, height }).getContext("2d");
    pen.fillStyle = background;
    pen.fillRect(0, 0, width, height);
    const scale = this.scale * devicePixelRatio;
    pen.setTransform(scale, 0, 0, scale, width / 2 - this.centre[0] * scale, height / 2 - this.centre[1] * scale);
    return pen;
  }
}
