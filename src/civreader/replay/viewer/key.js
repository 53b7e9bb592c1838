// The key: each thing that the map draws, beside its meaning. The samples come from the map's own drawing code.

const SAMPLE_PIXELS = 30;
const UNIT_MEANINGS = {
  settler: "Founds cities",
  worker: "Works the land",
  civilian: "Other civilian",
  soldier: "Soldier",
  guard: "Defender",
  rider: "Fast soldier",
  siege: "Siege weapon",
  ship: "Ship",
  aircraft: "Aircraft",
};
const EXTRA_MEANINGS = { resource: "Resource", irrigation: "Irrigation", mine: "Mine", hut: "Hut", fort: "Fort or base", other: "Other extra" };

/** A row of the key. `draw` gets a pen that sees `tiles` across, about its origin. */
function sample(meaning, draw, { ground = SOIL, tiles = 1, title = "" } = {}) {
  const pixels = Math.round(SAMPLE_PIXELS * devicePixelRatio);
  const canvas = element("canvas", { width: pixels, height: pixels, style: `width: ${SAMPLE_PIXELS}px; background: ${ground}` });
  const pen = canvas.getContext("2d");
  pen.setTransform(pixels / tiles, 0, 0, pixels / tiles, pixels / 2, pixels / 2);
  draw(pen);
  return element("li", { title }, canvas, meaning);
}

function unitSamples(replay) {
  const token = (meaning, type, { count = 1, health = 1, title } = {}) => {
    const unit = { type, owner: replay.seat, hp: replay.units[type].hp * health };
    return sample(meaning, (pen) => drawToken(pen, replay, { unit, count, size: 1 }, [-0.03 * (count - 1), 0]), { tiles: 0.75, title });
  };
  const kinds = Object.entries(UNIT_MEANINGS).flatMap(([kind, meaning]) => {
    const types = replay.units.filter((type) => type.kind === kind);
    return types.length ? token(meaning, replay.units.indexOf(types[0]), { title: types.map(({ name }) => name).join(", ") }) : [];
  });
  return [...kinds, token("Several units", 0, { count: 3 }), token("Wounded", 0, { health: 0.5 })];
}

function markSamples(replay) {
  const { colour } = replay.players[replay.seat];
  const happenings = [
    sample("Battle", (pen) => stamp(pen, CLASH, 0, 0, 1.3)),
    sample("Taken or destroyed", (pen) => drawRing(pen, [0, 0], colour), { tiles: 1.7 }),
  ];
  return [
    sample("City", (pen) => stamp(pen, town(3, colour), 0, 0, 1.2)),
    sample("Border", (pen) => drawBorder(pen, circle(0.5, 0.5, 0.8), colour, "0e")),
    sample("Chosen", (pen) => drawHalo(pen, [0, 0], 0.35)),
    sample("Where it is sent", (pen) => drawArrow(pen, [-0.75, 0.1], [0.6, 0.1])),
    ...(replay.advice ? [sample("What to build", (pen) => stroke(pen, new Path2D("M-0.25 0h0.5"), HIGHLIGHT, 0.35))] : happenings),
    sample("As last seen", (pen) => fill(pen, circle(0, 0, 1), FOG)),
    sample("Unexplored", (pen) => fill(pen, circle(0, 0, 1), DARKNESS)),
  ];
}

function landSamples(replay) {
  const terrain = (terrain) => {
    const [ground, drawing = []] = terrainArt(terrain);
    return sample(terrain.name, (pen) => stamp(pen, drawing, 0, 0), { ground, tiles: 0.7 });
  };
  const onMap = new Set(replay.tiles(replay.last, NONE).map((look) => look?.terrain));
  const present = (kind) => replay.extras.some((extra) => extra.kind === kind);
  const [line, lines] = [new Path2D("M-0.5 0.2Q0 0.2 0.5 -0.2"), { river: "River", road: "Road", rail: "Railway" }];
  const entries = (meanings) => Object.entries(meanings).filter(([kind]) => present(kind));
  return [
    ...replay.terrains.filter((_, index) => onMap.has(index)).map(terrain),
    ...entries(lines).map(([kind, meaning]) => sample(meaning, (pen) => drawLine(pen, line, kind), { tiles: 0.7 })),
    ...entries(EXTRA_MEANINGS).map(([kind, meaning]) => sample(meaning, (pen) => stamp(pen, EXTRA_ART[kind], 0, 0), { tiles: 0.85 })),
  ];
}

/** The key is drawn when it is first opened. */
function offerKey(replay) {
  const [button, key] = [byId("show-key"), byId("map-key")];
  const groups = { Units: unitSamples, Marks: markSamples, Land: landSamples };
  button.onclick = () => {
    if (!key.children.length) {
      for (const [heading, samples] of Object.entries(groups)) key.append(element("h3", {}, heading), element("ul", {}, samples(replay)));
    }
    key.hidden = !key.hidden;
    button.ariaExpanded = !key.hidden;
  };
}
