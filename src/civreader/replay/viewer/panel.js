// The words beside the map: one decision in full, the turn's orders and events, and the sentences used most.

const SENTENCES_LISTED = 40;
const EVENTS_LISTED = 5;
/** The bars of values cover at least this range, so that a close call looks close. */
const LEAST_VALUE_SPAN = 0.5;

/** Our orders at a frame, with reasons if the agent gave any, and else as the record lists them. */
function decisionsAt(replay, frame) {
  const { reasons, orders } = replay.frames[frame];
  if (reasons.length || !orders.length) return reasons;
  const { tiles, units, cities } = replay.scene(frame, NONE);
  const names = new Map([...units.map((unit) => [unit.id, replay.units[unit.type].name]), ...cities.map((city) => [city.id, city.name])]);
  return orders.map((order) => ({
    actor: names.get(order[1]) ?? (order[0] === "research" ? "research" : "government"),
    id: order[1],
    order: orderText(replay, tiles, order),
  }));
}

/** The decision to show when none is chosen: one that has a reading and a place on the map, and won most clearly. */
function boldest(decisions) {
  const shows = (decision) => ("sentence" in decision) + ("action_words" in decision) + Boolean(decision.id);
  const lead = ({ value, alternatives }) => (alternatives ? value - alternatives[0][1] : 0);
  return [...decisions].sort((one, other) => shows(other) - shows(one) || lead(other) - lead(one))[0];
}

/** The tile that a unit is bound for: by this turn's order, else its standing one. Rivals cannot know it. */
function goalOf(replay, scene, id) {
  const unit = scene.units.find((unit) => unit.id === id);
  if (!unit || ![NONE, unit.owner].includes(scene.viewer)) return NONE;
  const given = replay.frames[scene.frame].orders.findLast(([action, actor]) => actor === id && action !== "continue");
  const [action, , target] = given ?? [replay.actions[unit.action], id, unit.target];
  if (action in TILE_VERBS) return target;
  return (["chase", "board"].includes(action) && scene.units.find((unit) => unit.id === target)?.tile) || NONE;
}

/** Shows the unit or city `id`, with `decisions` that were made about it, or about the empire, at `frame`. */
function showDecision(replay, scene, { id, decisions, frame }) {
  const facts = describeActor(replay, scene, id);
  const name = facts?.name ?? decisions[0]?.actor;
  if (name === undefined) {
    const hint = scene.frame === replay.last && !replay.advice ? outcomeText(replay) : "No orders this turn";
    byId("decision").replaceChildren(element("p", { className: "order" }, hint), element("small", {}, "Click a unit or a city."));
    return;
  }
  byId("decision").replaceChildren(
    element("h2", {}, dot(replay.players[facts?.owner ?? replay.seat]), element("span", {}, name), element("small", {}, facts?.details ?? describeEmpire(replay, scene.frame))),
    ...(frame < scene.frame ? [element("small", {}, `Last ordered on turn ${replay.frames[frame].turn}`)] : []),
    ...decisions.filter(({ note }) => note).map(({ note }) => element("p", { className: "note faint" }, note)),
    ...decisions
      .flatMap((decision) => decision.steps ?? [decision])
      .flatMap((step) => [element("p", { className: "order" }, step.order), ...quotation(replay, step), ...values(step)]),
    ...(decisions.length || !facts.doing ? [] : [element("p", { className: "order" }, facts.doing)]),
  );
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
    const details = [nation, `${unit.hp}/${hp} hit points`, unit.veteran && "veteran", unit.fortified && "fortified"];
    const doing = open && unit.action && orderText(replay, scene.tiles, [replay.actions[unit.action], id, unit.target]);
    return { name, owner, details: details.filter(Boolean).join(" · "), doing };
  }
  const inside = open && replay.citiesAt(scene.frame).find((city) => city.id === id);
  const details = [nation, `size ${city.size}`, inside && `${inside.shield_stock} shields`];
  const doing = inside && `building ${replay.products[inside.product] ?? "nothing"}`;
  return { name: city.name, owner, details: details.filter(Boolean).join(" · "), doing };
}

function describeEmpire(replay, frame) {
  const { government, gold, researching } = replay.frames[frame].players[replay.seat];
  const study = replay.techs[researching] && `studying ${replay.techs[researching]}`;
  return [replay.governments[government], `${gold} gold`, study].filter(Boolean).join(" · ");
}

function quotation(replay, { sentence, action_words = [], state_words = [] }) {
  if (sentence === undefined) return [];
  const { pieces, section } = replay.sentences[sentence];
  const mark = (className, text) => element("mark", { className }, text);
  const words = pieces.map((piece, index) => {
    const place = (index - 1) / 2;
    return action_words.includes(place) ? mark("action", piece) : state_words.includes(place) ? mark("state", piece) : piece;
  });
  const key = action_words.length + state_words.length > 0 && element("span", {}, mark("action", "action"), mark("state", "state"));
  return [
    element("h3", {}, "From the manual", key),
    element("blockquote", {}, element("p", {}, words), section && element("cite", {}, section)),
  ];
}

function values({ order, value, alternatives, others }) {
  if (value === undefined) return [];
  const rows = [[order, value], ...(alternatives ?? [])];
  const numbers = rows.map(([, value]) => value).filter(Number.isFinite);
  const high = Math.max(...numbers);
  const span = Math.max(high - Math.min(...numbers), LEAST_VALUE_SPAN);
  const row = ([order, value], index) =>
    element(
      "li",
      { className: index ? "value" : "value chosen" },
      element("span", {}, order),
      element("i", { style: `width: ${value === null ? 0 : 100 - (92 * (high - value)) / span}%` }),
      element("data", {}, value?.toFixed(2).replace("-", "−") ?? "–"),
    );
  return [
    element("h3", {}, "What the search weighed", element("span", {}, "value")),
    element("ol", {}, rows.map(row), others > 0 && element("li", { className: "faint" }, `and ${others} more, valued lower`)),
  ];
}

/** Lists the last few events over the map, with like ones counted together. */
function showEvents(replay, events) {
  const groups = new Map();
  for (const event of events) {
    const text = eventText(replay, event);
    groups.set(text, [...(groups.get(text) ?? []), event]);
  }
  const row = ([text, [event, ...repeats]]) =>
    element("li", {}, dot(replay.players[event.player ?? event.loser]), text, repeats.length > 0 && ` (${repeats.length + 1}×)`);
  byId("events").replaceChildren(...[...groups].slice(-EVENTS_LISTED).map(row));
}

function showOrders(decisions, shown, onChoose) {
  const row = (decision, index) => {
    const properties = { ariaPressed: shown.includes(decision), onclick: () => onChoose(index) };
    return element("li", {}, element("button", properties, element("b", {}, decision.actor), element("span", {}, decision.order)));
  };
  byId("orders").replaceChildren(...decisions.map(row));
}

/** `onOpen` hears which frames used a sentence, and `onChoose` of the frame and the decision to go to. */
function listSentences(replay, onOpen, onChoose) {
  const list = byId("sentences");
  const row = ({ sentence, count, frames }) => {
    const go = ([frame, reason]) => onChoose(frame, replay.frames[frame].reasons.indexOf(reason));
    const link = (use) => element("button", { onclick: () => go(use) }, replay.frames[use[0]].turn);
    const button = element("button", {}, element("b", {}, `${count}×`), element("span", {}, sentence.pieces.join("")));
    button.onclick = () => {
      list.querySelector(".turns")?.remove();
      for (const other of list.querySelectorAll("button")) other.ariaPressed = other === button;
      button.after(element("div", { className: "turns" }, element("small", {}, "Turns"), [...frames].map(link)));
      onOpen([...frames.keys()]);
      go([...frames][0]);
    };
    return element("li", {}, button);
  };
  const rows = replay.sentencesByUse().slice(0, SENTENCES_LISTED).map(row);
  list.replaceChildren(...(rows.length ? rows : [element("li", { className: "faint" }, "This agent read no manual.")]));
  const tabs = ["orders", "sentences"];
  for (const tab of tabs) {
    byId(`show-${tab}`).onclick = () => {
      for (const other of tabs) {
        byId(other).hidden = other !== tab;
        byId(`show-${other}`).ariaPressed = other === tab;
      }
    };
  }
}
