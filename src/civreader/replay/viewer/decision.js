// One actor in full: its orders, the sentence for each, and the alternatives.

/** What a sentence had to do with its order: a label, and what the label claims. */
const INFLUENCES = {
  followed: ["Followed", "Without this sentence, the order would have been another."],
  related: ["Related", "Found after the decision. It is not known to have changed the order."],
  attended: ["Attended to", "The network read this sentence for this order. Whether it changed the order was not measured."],
  cited: ["Cited", "The agent gave this sentence. Whether it changed the order was not measured."],
};

/** The section that `best` gives an instruction. */
const INSTRUCTIONS = "Your instructions";

const decimal = (value) => value.toFixed(2).replace("-", "−");
const percent = (value) => (value < 0.005 ? "<1%" : `${Math.round(100 * value)}%`);

/**
 * By what scored an agent's orders: who weighed them and in what unit, and what a sentence is worth when its reason does not say.
 * The bars cover at least `span`, so that small values look small.
 */
const SCORERS = {
  policy: {
    weigher: "the policy",
    unit: "preference",
    meaning: "Each order’s share of the policy’s preference, under the plan. Roll-outs choose the plan, and not single orders.",
    format: percent,
    span: 1,
    influence: "related",
  },
  network: {
    weigher: "the Q network",
    unit: "value, σ",
    meaning: "σ is a standard deviation of the roll-outs’ log reward. The search picks among whole turns, so it may play a lower value.",
    format: decimal,
    span: 0.5,
    influence: "attended",
  },
  own: { weigher: "the agent", unit: "value", meaning: "In the agent’s own units.", format: decimal, span: 0, influence: "cited" },
};

const ADVICE_MEANING = "Each order’s share of the policy’s preference. What you have set stays unless roll-outs gain by a change.";

/** Shows what `subjectOf` gave. `onSighting` hears that the reader wants to see a missing actor. */
function showDecision(replay, scene, { id, decisions, frame, absence, unasked }, onSighting) {
  const facts = describeActor(replay, scene, id) ?? absence;
  const name = facts?.name ?? decisions[0]?.actor ?? (typeof id === "string" ? id : undefined);
  const owner = replay.players[facts?.owner ?? replay.seat];
  const details = facts?.details ?? (facts ? owner.nation : describeEmpire(replay, scene.frame));
  const idle = scene.frame === replay.last && !replay.advice ? outcomeText(replay) : "No orders this turn";
  const order = (text) => element("p", { className: "order" }, text);
  const steps = decisions.flatMap((decision) => decision.steps ?? [decision]);
  const meaning = replay.advice ? ADVICE_MEANING : SCORERS[replay.scorer].meaning;
  const parts = [
    unasked && element("p", { className: "hint faint" }, "Choose a unit, a city or an order.", steps.length > 0 && " For example:"),
    name !== undefined && element("h2", {}, dot(owner), element("span", {}, name), element("small", {}, details)),
    absence && absenceNotice(replay, absence, onSighting),
    frame < scene.frame && element("small", {}, `Last ordered on turn ${replay.frames[frame].turn}`),
    decisions.map(({ why }) => why && element("p", { className: "why" }, why)),
    decisions.map(({ note }) => note && element("p", { className: "note faint" }, note)),
    steps.map((step) => element("article", {}, order(step.order), cause(step), quotation(replay, step), values(replay, step))),
    !steps.length && !absence && order(facts ? facts.doing : idle),
    steps.some(({ value }) => value !== undefined) && element("p", { className: "meaning faint" }, meaning),
  ];
  const panel = byId("decision");
  const focused = panel.contains(document.activeElement);
  panel.replaceChildren(...parts.flat().filter(Boolean));
  if (focused) panel.focus({ preventScroll: true });
}

function absenceNotice(replay, absence, onSighting) {
  const link = "frame" in absence && element("button", { onclick: () => onSighting(absence) }, `Go to turn ${replay.frames[absence.frame].turn}`);
  return element("div", { className: "absence", role: "status" }, element("p", {}, absence.text), link);
}

function describeActor(replay, scene, id) {
  const unit = scene.units.find((unit) => unit.id === id);
  const city = scene.cities.find((city) => city.id === id);
  if (!unit && !city) return undefined;
  const { owner } = unit ?? city;
  const open = [NONE, owner].includes(scene.viewer);
  const { nation } = replay.players[owner];
  if (unit) {
    const { name, hp } = replay.units[unit.type];
    const details = dotted(nation, `${unit.hp}/${hp} hit points`, unit.veteran && "veteran", unit.fortified && "fortified");
    const doing = open && unit.action && orderText(replay, scene.tiles, [replay.actions[unit.action], id, unit.target]);
    return { name, owner, details, doing: doing || "" };
  }
  const inside = open && replay.citiesAt(scene.frame).find((city) => city.id === id);
  const details = dotted(nation, `size ${city.size}`, inside && `${inside.shield_stock} shield${inside.shield_stock === 1 ? "" : "s"}`);
  return { name: city.name, owner, details, doing: inside && `building ${replay.products[inside.product] ?? "nothing"}` };
}

function describeEmpire(replay, frame) {
  const { government, gold, researching } = replay.frames[frame].players[replay.seat];
  return dotted(replay.governments[government], `${gold} gold`, replay.techs[researching] && `studying ${replay.techs[researching]}`);
}

/** The part of the plan without which the order would have been another. */
function cause({ directive, gain }) {
  if (directive === undefined) return [];
  const measured = gain !== undefined && element("small", {}, ` Roll-outs measured ${gainText(gain)} for it.`);
  return element("p", { className: "cause" }, "Because of the plan: ", element("b", {}, directive), measured);
}

function quotation(replay, { sentence, influence, action_words = [], state_words = [] }) {
  if (sentence === undefined) return [];
  const { pieces, section } = replay.sentences[sentence];
  const kind = influence ?? SCORERS[replay.scorer].influence;
  const [label, claim] = INFLUENCES[kind];
  const mark = (className, text) => element("mark", { className }, text);
  const words = pieces.map((piece, index) => {
    const place = (index - 1) / 2;
    return action_words.includes(place) ? mark("action", piece) : state_words.includes(place) ? mark("state", piece) : piece;
  });
  const key = action_words.length + state_words.length > 0 && element("span", {}, mark("action", "action"), mark("state", "state"));
  return [
    element("h3", {}, section === INSTRUCTIONS ? "From your instructions" : "From the manual", key),
    element("blockquote", { className: kind }, element("p", {}, words), section !== INSTRUCTIONS && section && element("cite", {}, section)),
    element("p", { className: `influence ${kind} faint` }, element("b", {}, label), " ", claim),
  ];
}

/** Each bar starts at a line that stands for zero, and a negative one goes left of it. */
function values(replay, { order, value, alternatives, others }) {
  if (value === undefined) return [];
  const { weigher, unit, format, span: leastSpan } = SCORERS[replay.scorer];
  const rows = [[order, value], ...(alternatives ?? [])];
  const numbers = [0, ...rows.map(([, value]) => value ?? 0)];
  const low = Math.min(...numbers);
  const span = Math.max(Math.max(...numbers) - low, leastSpan) || 1;
  const share = (amount) => `${(100 * amount) / span}%`;
  const bar = (value) => element("i", { style: `left: ${share(Math.min(value, 0) - low)}; width: ${share(Math.abs(value))}` });
  const row = ([order, value], index) =>
    element(
      "li",
      { className: index ? "value" : "value chosen" },
      element("span", {}, order),
      element("div", { className: "track", style: `--zero: ${share(-low)}` }, bar(value ?? 0)),
      element("data", {}, value === null ? "–" : format(value)),
    );
  return [
    element("h3", {}, `Weighed by ${weigher}`, element("span", { className: "unit" }, unit)),
    element("ol", {}, rows.map(row), others > 0 && element("li", { className: "faint" }, `and ${others} more, none higher than the last`)),
  ];
}
