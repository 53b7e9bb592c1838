// The game's data, and what can be worked out from it without drawing.

const NONE = -1;
const OUR_COLOUR = "#4a90ff";
const RIVAL_COLOURS = ["#f5524d", "#c77dff", "#ff9f2e", "#ff7ac2", "#21c7d9", "#c9c22a", "#b5835a", "#38b36b"];
const BARBARIAN_COLOUR = "#737b87";

class Replay {
  static async unpack(base64) {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Replay(await new Response(stream).json());
  }

  constructor(data) {
    Object.assign(this, data);
    this.last = this.frames.length - 1;
    let rivals = 0;
    this.players.forEach((player, index) => {
      player.index = index;
      if (index === this.seat) player.colour = OUR_COLOUR;
      else if (player.barbarian) player.colour = BARBARIAN_COLOUR;
      else player.colour = RIVAL_COLOURS[rivals++ % RIVAL_COLOURS.length];
    });
    const nations = this.players.filter((player) => player.nation && !player.barbarian);
    this.nations = nations.sort((one, other) => (other.index === this.seat) - (one.index === this.seat));
  }

  /** The look of each tile at a frame, to a player or in truth. It is undefined where the player has not been. */
  tiles(frame, viewer) {
    const truth = this.#layer(frame, NONE);
    if (viewer === NONE) return truth;
    return this.#layer(frame, viewer).map((look, tile) =>
      look?.sight === "seen" ? truth[tile] : look?.sight === "remembered" ? look : undefined,
    );
  }

  #layer(frame, viewer) {
    const layer = new Array(this.map.centres.length).fill(undefined);
    for (const { tiles } of this.frames.slice(0, frame + 1)) {
      for (const [tile, look] of tiles[viewer] ?? []) layer[tile] = this.looks[look];
    }
    return layer;
  }

  /** What a viewer has before them at a frame. */
  scene(frame, viewer) {
    const tiles = this.tiles(frame, viewer);
    const involves = (event) => [NONE, event.player, event.loser].includes(viewer);
    return {
      frame,
      viewer,
      tiles,
      units: this.unitsAt(frame).filter((unit) => viewer === NONE || unit.watchers.includes(viewer)),
      cities: tiles.flatMap((look, tile) => (look?.city ? [{ ...look.city, tile }] : [])),
      events: this.frames[frame].events.filter((event) => involves(event) || tiles[event.tile]?.sight === "seen"),
    };
  }

  unitsAt(frame) {
    return this.frames[frame].units.map((row) => named(this.unitFields, row));
  }

  citiesAt(frame) {
    return this.frames[frame].cities.map((row) => named(this.cityFields, row));
  }

  /** A unit or city with the last frame, up to `frame`, in which a viewer had it on the map; else the first after. */
  sighting(id, frame, viewer) {
    const frames = [...this.frames.keys()];
    const having = (rows, fields) => rows.filter((row) => row[fields.indexOf("id")] === id).map((row) => named(fields, row))[0];
    for (const other of [...frames.slice(0, frame + 1).reverse(), ...frames.slice(frame + 1)]) {
      const unit = having(this.frames[other].units, this.unitFields);
      const city = having(this.frames[other].cities, this.cityFields);
      const seen = viewer === NONE || unit?.watchers.includes(viewer) || (city && this.tiles(other, viewer)[city.tile]?.city?.id === id);
      if ((unit ?? city) && seen) return { ...(unit ?? city), frame: other };
    }
  }

  /** The sentences that were quoted, each with its number of uses and its first use in each frame. */
  sentencesByUse() {
    const uses = this.sentences.map((sentence) => ({ sentence, count: 0, frames: new Map() }));
    this.frames.forEach(({ reasons }, frame) => {
      for (const reason of reasons.filter((reason) => "sentence" in reason)) {
        const use = uses[reason.sentence];
        use.count++;
        if (!use.frames.has(frame)) use.frames.set(frame, reason);
      }
    });
    return uses.filter((use) => use.count).sort((one, other) => other.count - one.count);
  }
}

function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

function named(fields, row) {
  return Object.fromEntries(fields.map((field, index) => [field, row[index]]));
}
