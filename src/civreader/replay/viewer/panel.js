// The lists: the turn's orders and events, and the sentences used most.

const SENTENCES_LISTED = 40;
const EVENTS_LISTED = 5;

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

/** The keyboard's focus stays on the same actor's row, or else in the list. */
function listOrders(decisions, onChoose) {
  const list = byId("orders");
  const focused = list.contains(document.activeElement) && document.activeElement;
  const row = (decision, index) => {
    const properties = { value: actorOf(decision), onclick: () => onChoose(index) };
    return element("li", {}, element("button", properties, element("b", {}, decision.actor), element("span", {}, decision.order)));
  };
  list.replaceChildren(...decisions.map(row));
  if (focused) ([...list.querySelectorAll("button")].find(({ value }) => value === focused.value) ?? list).focus({ preventScroll: true });
}

/** Marks the rows of the decisions that are `shown`, and scrolls the list, but not the page, to the first. */
function markOrders(decisions, shown, scroll) {
  const list = byId("orders");
  list.querySelectorAll("button").forEach((button, index) => (button.ariaPressed = shown.includes(decisions[index])));
  const row = scroll && list.querySelector("[aria-pressed=true]");
  if (row) list.scrollTop = clamp(list.scrollTop, row.offsetTop + row.offsetHeight - list.clientHeight, row.offsetTop);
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
