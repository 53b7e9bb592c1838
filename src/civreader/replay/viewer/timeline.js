// The scrubber with its marks, and the charts.

const CHARTS = { score: "Score", cities: "Cities", army: "Army" };
const BATTLE_BAR = { most: 19, least: 6 };
/** For each nation's line in turn, in pixels. They and the rivals' colours repeat at different lengths. */
const DASHES = ["none", "6 3", "2 2", "8 2 2 2", "12 3", "2 5", "7 2 2 2 2 2", "4 6", "3 2 3 7"];

function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** The attributes that tell a nation's line from the others, by its dashes as well as its colour. */
function lineOf(replay, player) {
  return { stroke: player.colour, "stroke-dasharray": DASHES[replay.nations.indexOf(player) % DASHES.length] };
}

function swatch(replay, player) {
  return svg("svg", { class: "swatch" }, svg("path", { d: "M0 4H24", ...lineOf(replay, player) }));
}

class Timeline {
  /** `onSeek` hears of each frame that is asked for. */
  constructor(replay, onSeek) {
    Object.assign(this, { replay, onSeek, span: Math.max(replay.last, 1) });
    Object.assign(byId("scrubber"), { max: replay.last, oninput: (event) => onSeek(event.target.valueAsNumber) });
    const fiercest = Math.max(1, ...replay.frames.map(({ events }) => events.filter(({ kind }) => kind === "battle").length));
    replay.frames.forEach(({ events }, frame) => this.#markEvents(frame, events, fiercest));
    this.charts = Object.keys(CHARTS).map((measure) => this.#chart(measure));
    byId("lines").append(...replay.nations.map((player) => element("li", {}, swatch(replay, player), nationName(replay, player))));
  }

  show(frame) {
    const { turn } = this.replay.frames[frame];
    byId("turn").value = turn;
    Object.assign(byId("scrubber"), { value: frame, ariaValueText: `Turn ${turn}` });
    for (const update of this.charts) update(frame);
  }

  /** Marks the frames in which a sentence was used. */
  markUses(frames) {
    for (const old of document.querySelectorAll("#marks .use")) old.remove();
    for (const frame of frames) this.#mark(frame, "use", "the sentence is used", "");
    byId("use-key").hidden = false;
  }

  /** Takes what `planChanges` gives. */
  markPlans(changes) {
    for (const change of changes.filter(changeText)) this.#mark(change.frame, "plan", changeText(change), "");
    byId("plan-key").hidden = !changes.some(changeText);
  }

  /** A frame's battles are one bar, shared among their winners. */
  #markEvents(frame, events, fiercest) {
    const { replay } = this;
    const battles = events.filter(({ kind }) => kind === "battle").sort((one, other) => one.player - other.player);
    if (battles.length) {
      const height = Math.max(BATTLE_BAR.least, (BATTLE_BAR.most * battles.length) / fiercest);
      const bands = battles.map(({ player }, index) => `${replay.players[player].colour} 0 ${(100 * (index + 1)) / battles.length}%`);
      const style = `bottom: 0; height: ${height}px; background: linear-gradient(${bands})`;
      this.#mark(frame, "battle", battles.map((event) => eventText(replay, event)).join("; "), style);
    }
    for (const event of events.filter(({ kind }) => kind === "capture" || kind === "ruin")) {
      this.#mark(frame, "capture", eventText(replay, event), `--colour: ${replay.players[event.player]?.colour ?? "none"}`);
    }
  }

  #mark(frame, kind, text, style) {
    byId("marks").append(
      element("button", {
        className: `mark ${kind}`,
        title: `Turn ${this.replay.frames[frame].turn}: ${text}`,
        style: `left: ${(100 * frame) / this.span}%; ${style}`,
        tabIndex: -1,
        onclick: () => this.onSeek(frame),
      }),
    );
  }

  /** Adds a chart, and returns the function that moves it to a frame. */
  #chart(measure) {
    const { replay, span } = this;
    const series = replay.nations.map((player) => ({
      player,
      values: replay.frames.map(({ players }) => players[player.index]?.[measure] ?? 0),
      label: element("span", { style: `color: ${player.colour}` }),
    }));
    const top = Math.max(1, ...series.map(({ values }) => Math.max(...values)));
    const lines = series.map(({ player, values }) =>
      svg("path", { d: `M${values.map((value, frame) => `${frame} ${top - value}`).join("L")}`, ...lineOf(replay, player) }, svg("title", {}, player.nation)),
    );
    const now = svg("path", { class: "now" });
    const plot = svg("svg", { class: "plot", viewBox: `0 0 ${span} ${top}`, preserveAspectRatio: "none" }, now, ...lines.reverse());
    plot.onclick = (event) => this.onSeek(Math.round((span * (event.x - plot.getBoundingClientRect().x)) / plot.clientWidth));
    const readings = series.map(({ player, label }) => element("p", { title: player.nation }, label, swatch(replay, player)));
    const caption = element("figcaption", {}, element("b", {}, CHARTS[measure]), readings);
    byId("charts").append(element("figure", { id: measure }, caption, plot));
    return (frame) => {
      now.setAttribute("d", `M${frame} 0V${top}`);
      for (const { label, values } of series) label.textContent = values[frame];
    };
  }
}
