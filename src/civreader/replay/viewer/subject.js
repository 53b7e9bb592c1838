// Whom the panel is about, what was decided for them, and why they are missing if they are.

/** What an actor is chosen by: a unit's or city's number, or "research" or "government". */
function actorOf(decision) {
  return decision.id || decision.actor;
}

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

/** The decision to show when none is chosen: advice's first, or one that has a cause, a reading and a place, and won most clearly. */
function boldest(decisions) {
  const shows = (decision) => 9 * (decision.priority === 1) + ("directive" in decision) + ("sentence" in decision) + ("action_words" in decision) + Boolean(decision.id);
  const lead = ({ value, alternatives }) => (alternatives ? value - alternatives[0][1] : 0);
  return [...decisions].sort((one, other) => shows(other) - shows(one) || lead(other) - lead(one))[0];
}

function pieceIn(scene, id) {
  return [...scene.units, ...scene.cities].find((piece) => piece.id === id);
}

/**
 * What to show for a choice of an actor, and perhaps of one of the scene's `decisions` by its index: the latest
 * decisions about the actor with their frame, and its `absence` if it is not on the map.
 */
function subjectOf(replay, scene, decisions, { id, index }) {
  const { frame } = scene;
  if (id === undefined) {
    const example = boldest(decisions);
    const subject = example ? subjectOf(replay, scene, decisions, { id: actorOf(example), index: decisions.indexOf(example) }) : { decisions, frame };
    return { ...subject, unasked: true };
  }
  const piece = pieceIn(scene, id);
  const absence = !piece && typeof id === "number" ? absenceOf(replay, scene, id) : undefined;
  const now = decisions.filter((decision, place) => actorOf(decision) === id && place === (index ?? place));
  if (now.length || absence || (piece && piece.owner !== replay.seat)) return { id, decisions: now, frame, absence };
  for (let earlier = frame - 1; earlier >= 0; earlier--) {
    const { reasons, orders } = replay.frames[earlier];
    if (!reasons.length && !orders.some(([, actor]) => actor === (piece ? id : 0))) continue;
    const then = decisionsAt(replay, earlier).filter((decision) => actorOf(decision) === id);
    if (then.length) return { id, decisions: then, frame: earlier };
  }
  return { id, decisions: [], frame };
}

/** Why a unit or city is not in a scene, with its last sighting or else its first. It tells a player no more than they know. */
function absenceOf(replay, scene, id) {
  const { frame, viewer } = scene;
  const seen = replay.sighting(id, frame, viewer);
  const fogged = viewer !== NONE && !replay.advice && seen?.owner !== viewer;
  const watcher = replay.players[viewer]?.nation;
  if (!seen) return { text: fogged ? `Never seen by the ${watcher}` : `No unit or city has the number ${id}` };
  const isUnit = "type" in seen;
  const name = isUnit ? replay.units[seen.type].name : replay.tiles(seen.frame, NONE)[seen.tile].city.name;
  const { turn } = replay.frames[seen.frame];
  const told = (text) => ({ ...seen, name, text });
  if (seen.frame > frame) return told(fogged ? `Not yet seen by the ${watcher}` : `Does not exist until turn ${turn}`);
  const fate = isUnit ? fateOf(replay, seen, viewer) : "Destroyed";
  if (fate) return told(`${fate} on turn ${turn}`);
  return told(fogged ? `Out of sight of the ${watcher} since turn ${turn}` : `Killed, disbanded or used up on turn ${turn}`);
}

/** What ended a unit in the turn of its last sighting, if the events leave no doubt. They name a type, and not a unit. */
function fateOf(replay, { id, type, owner, tile, frame }, viewer) {
  const { events } = replay.scene(frame + 1, viewer);
  const survivors = new Set(replay.unitsAt(frame + 1).map((unit) => unit.id));
  if (survivors.has(id)) return undefined;
  const site = goalOf(replay, replay.scene(frame, NONE), id);
  const founding = events.find((event) => event.kind === "founding" && event.player === owner && [tile, site].includes(event.tile));
  if (founding && replay.units[type].kind === "settler") return `Founded ${founding.city}`;
  const gone = replay.unitsAt(frame).filter((unit) => unit.type === type && unit.owner === owner && !survivors.has(unit.id));
  const lost = events.filter((event) => event.kind === "battle" && event.loser === owner && event.unit === type);
  if (lost.length < gone.length) return undefined;
  const victors = new Set(lost.map(({ player }) => replay.players[player].nation));
  return victors.size === 1 ? `Killed by the ${[...victors]}` : "Killed in battle";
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
