// The page's own drawings. Each is a list of SVG paths, 100 to a tile, with a fill or a stroke and its width.

function glyph(...layers) {
  return layers.map(([path, colour, width]) => ({ path: new Path2D(path), colour, width }));
}

function stamp(pen, layers, x, y, size = 1) {
  pen.save();
  pen.transform(size / 100, 0, 0, size / 100, x, y);
  for (const { path, colour, width } of layers) {
    if (width) stroke(pen, path, colour, width);
    else fill(pen, path, colour);
  }
  pen.restore();
}

function fill(pen, path, colour) {
  pen.fillStyle = colour;
  pen.fill(path);
}

function stroke(pen, path, colour, width) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
  pen.stroke(path);
}

const disc = (x, y, radius) => `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

const PINE = glyph(
  ["M-11 16a12 4 0 1 0 24 0a12 4 0 1 0 -24 0", "#00000022"],
  ["M0 10V17", "#5a4430", 4],
  ["M0-20L9-4H5L13 12H-13L-5-4H-9Z", "#3d7d4a"],
  ["M0-20L9-4H5L13 12H0Z", "#2a6140"],
);
const BROADLEAF = glyph(["M0 4V16", "#5a4430", 4], [disc(0, -2, 13), "#22704f"], [disc(-3, -5, 8), "#379a62"]);
const HILL = glyph(["M-27 12Q-4-34 27 12Z", "#bcc278"], ["M-2-11Q11-11 27 12H7Q9-3-2-11Z", "#87934f"]);
const PEAK = glyph(
  ["M-32 24L-2-32L32 24Z", "#b3ada2"],
  ["M-2-32L32 24H6L9 4L0-10Z", "#767572"],
  ["M-2-32L10-12L3-15L-2-9L-7-15L-13-12Z", "#f7f7f2"],
);
const tuft = (colour) => glyph(["M-5 3L-7-3M0 3V-6M5 3L7-3", colour, 2]);
const DUNE = glyph(["M-18 4Q-6-10 4-1T20 2", "#c9a96a", 2.5]);
const REEDS = glyph(["M-14 6H14M-7 12H8", "#5d9fa6", 3], ["M-5 4L-8-7M0 4V-11M5 4L9-6", "#3f6b4c", 2]);
const WAVE = glyph(["M-14 0q3.5-5 7 0t7 0t7 0t7 0", "#ffffff1c", 2]);

/** By the graphics tag that a ruleset gives a terrain: a colour, a drawing, and how many of it a tile gets. */
const TERRAIN_ART = new Map(
  Object.entries({
    grassland: ["#97bf68", tuft("#7aa552"), 2],
    plains: ["#cdc97f", tuft("#b0a95e"), 2],
    forest: ["#6fa25a", PINE, 5],
    jungle: ["#5aa066", BROADLEAF, 5],
    hills: ["#a5b56a", HILL, 2],
    mountains: ["#9c9c84", PEAK, 2],
    desert: ["#ead39a", DUNE, 2],
    swamp: ["#88ac8a", REEDS, 2],
    tundra: ["#c3c8b4", tuft("#9aa48d"), 2],
    arctic: ["#b4cddc", glyph(["M-14 4L-5-3L2 2L13-4", "#e3eff6", 2.5]), 2],
    lake: ["#3f8db5"],
    coast: ["#1d4e74"],
    floor: ["#1a476c"],
  }),
);

const EXTRA_ART = {
  irrigation: glyph(["M-32 14L-20-16M-16 22L-1-18M1 22L16-18M20 18L32-12", "#f4f0b070", 7]),
  mine: glyph(["M-38 32V22a10 10 0 0 1 20 0V32Z", "#33291f"], ["M-38 32V22a10 10 0 0 1 20 0V32", "#d8b26e", 3]),
  resource: glyph(["M28-35l6 7l-6 7l-6-7Z", "#4a3d1c99", 4], ["M28-35l6 7l-6 7l-6-7Z", "#ffe9a3"]),
  hut: glyph(["M-11 0H11V14H-11Z", "#e9d7ae"], ["M-17 2L0-17L17 2Z", "#8a5a2e"]),
  fort: glyph(["M-34-34H34V34H-34Z", "#5b5751", 6]),
  other: glyph([disc(-26, -26, 5), "#4b3f52"]),
};

/** White on a unit's token. */
const UNIT_ART = {
  settler: glyph(["M-12 4V-3a12 10 0 0 1 24 0V4Z", "#fff"], [disc(-7, 10, 3.6) + disc(7, 10, 3.6), "#fff"]),
  worker: glyph(["M-10 12L6-7", "#fff", 4], ["M-7-13Q11-15 14 4Q7-8-7-13Z", "#fff", 2.5], ["M-7-13Q11-15 14 4Q7-8-7-13Z", "#fff"]),
  civilian: glyph([disc(0, 0, 13), "#fff", 2.5], ["M7-7L3 3L-7 7L-3-3Z", "#fff"]),
  soldier: glyph(["M13-13L12-6L-2 7L-7 2L6-12Z", "#fff"], ["M-10-1L1 10M-5 5L-11 11", "#fff", 3.5]),
  guard: glyph(["M0-14L12-10V0Q11 10 0 15Q-11 10-12 0V-10Z", "#fff"]),
  rider: glyph(["M-7 14Q-7 5 0-1L-9 3L-14-2L-4-11L-3-16L2-12Q14-8 11 14Z", "#fff"]),
  siege: glyph(["M-11 2L11-8", "#fff", 8], [disc(-2, 8, 6.5), "#fff"]),
  ship: glyph(["M-14 5H14L8 13H-9ZM-1-15V3H-12ZM2-11L11 3H2Z", "#fff"]),
  aircraft: glyph(["M0-15L3-4L15 3V6L3 3L2 10L6 14H-6L-2 10L-3 3L-15 6V3L-3-4Z", "#fff"]),
};

function house(x, y, width, height, roof) {
  const [left, right, top] = [x - width / 2, x + width / 2, y - height];
  return [
    [`M${left} ${y}V${top}L${x} ${top - 13}L${right} ${top}V${y}Z`, "#1b2430", 5],
    [`M${left} ${y}V${top}H${right}V${y}Z`, "#fbf3df"],
    [`M${x + 2} ${y}V${top}H${right}V${y}Z`, "#dccdaa"],
    [`M${left - 2} ${top + 1}L${x} ${top - 14}L${right + 2} ${top + 1}Z`, roof],
    [`M${x - 3} ${top + 6}v4`, "#54483a", 3.5],
  ];
}

/** A city gains houses as it grows. */
function town(size, roof) {
  const houses = [[-14, 8, 17, 30, 5], [17, 8, 17, 25, 7], [1, 12, 19, 32, 1], [-21, 19, 21, 16, 1], [22, 20, 21, 16, 2], [0, 24, 21, 15, 3]];
  return glyph(...houses.filter((one) => size >= one[4]).flatMap(([x, y, width, height]) => house(x, y, width, height, roof)));
}

const BURST = "M0-30L7-14L22-22L15-6L31 0L15 7L22 22L6 15L0 31L-7 15L-22 22L-15 6L-31 0L-15-7L-22-22L-6-15Z";
const CLASH = glyph([BURST, "#3a1d08", 5], [BURST, "#ffd257"], ["M-8-8L8 8M8-8L-8 8", "#7a2410", 5]);
