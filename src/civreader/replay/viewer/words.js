// Orders, places and events in words, and the one way in which words enter the page.

/** An element. Children that are strings become text, never markup. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

const byId = (id) => document.getElementById(id);

function dot(player) {
  return element("i", { className: "dot", style: `--colour: ${player.colour}` });
}

/** A player's nation, which says so if it is the one that we play or advise. */
function nationName(replay, { index, nation }) {
  return index === replay.seat ? `${nation} (${replay.advice ? "you" : "us"})` : nation;
}

function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

function placeName(replay, tiles, tile) {
  const look = tiles[tile];
  const name = look?.city?.name ?? replay.terrains[look?.terrain]?.name ?? "unknown land";
  return `${name} (${replay.map.places[tile]?.join(", ") ?? "off the map"})`;
}

const TILE_VERBS = {
  go: "go to",
  attack: "attack",
  found: "build city at",
  fortify: "fortify at",
  sentry: "sentry at",
  irrigate: "irrigate at",
  mine: "mine at",
  road: "road at",
  transform: "transform at",
  join: "join",
  help_wonder: "help build the wonder in",
  trade_route: "open a trade route with",
  embassy: "open an embassy in",
};

/** An order as the record lists it, for agents that give no words of their own. */
function orderText(replay, tiles, [action, , target, detail]) {
  if (action in TILE_VERBS) return `${TILE_VERBS[action]} ${placeName(replay, tiles, target)}`;
  const texts = {
    build: `build ${replay.products[target] ?? target}`,
    focus: `work for ${["food", "shields", "trade"][target] ?? target}`,
    research: `research ${replay.techs[target] ?? target}`,
    revolution: `revolution to ${replay.governments[target] ?? target}`,
    rates: `tax ${target}%, luxury ${detail}%, science ${100 - target - detail}%`,
    declare_war: `declare war on the ${replay.players[target]?.nation ?? target}`,
    ceasefire: `seek a ceasefire with the ${replay.players[target]?.nation ?? target}`,
    peace: `seek peace with the ${replay.players[target]?.nation ?? target}`,
    sell: `sell ${replay.products[target] ?? target}`,
    chase: `chase unit ${target}`,
    board: `board unit ${target}`,
  };
  return texts[action] ?? String(action).replace("_", " ");
}

function eventText(replay, event) {
  const [player, loser] = [event.player, event.loser].map((index) => replay.players[index]?.nation);
  return {
    battle: `${player} defeat ${replay.units[event.unit]?.name} of the ${loser}`,
    founding: `${player} found ${event.city}`,
    capture: `${player} take ${event.city} from the ${loser}`,
    ruin: `${loser} lose ${event.city}, which is destroyed`,
    defeat: `${loser} are no more`,
  }[event.kind];
}

function matchText({ settings: { agent, seed, load, scenario, ruleset, opponent }, players, seat }) {
  const rival = opponent ?? (load ? "built-in" : "normal");
  return dotted(`The ${agent} agent as the ${players[seat].nation}, against Freeciv’s ${rival} AI`, load ?? scenario, ruleset, `seed ${seed}`);
}

function outcomeText(replay) {
  const endings = { win: "Won by conquest", loss: "Lost", undecided: "Undecided" };
  return `${endings[replay.result?.outcome] ?? "Interrupted"} after ${replay.last} turn${replay.last === 1 ? "" : "s"}`;
}
