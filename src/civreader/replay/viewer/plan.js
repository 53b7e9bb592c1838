// What stands above the chosen actor: a replay's plan, or the briefing of a page of advice.

const gainText = (gain) => `${gain < 0 ? "−" : "+"}${Math.abs(gain).toFixed(1)}%`;

/** Each frame in which the plan changed, with the plan, and the parts that were added and dropped. */
function planChanges(replay) {
  const without = (parts, others) => parts.filter(({ directive }) => !others.some((other) => other.directive === directive));
  const plans = replay.frames.flatMap(({ plan }, frame) => (plan ? [{ frame, plan }] : []));
  return plans.map(({ frame, plan }, place) => {
    const before = plans[place - 1]?.plan ?? [];
    return { frame, plan, added: without(plan, before), dropped: without(before, plan) };
  });
}

function changeText({ added, dropped }) {
  const listed = (verb, parts) => parts.length > 0 && `${verb}: ${parts.map(({ directive }) => directive).join(" ")}`;
  return [listed("adopted", added), listed("dropped", dropped)].filter(Boolean).join(" ");
}

/** The plan at a frame. `onSeek` hears of the frame of the change before or after. */
function showPlan(replay, changes, frame, onSeek) {
  const current = changes.findLast((change) => change.frame <= frame);
  const panel = byId("plan");
  panel.hidden = !current;
  if (!current) return;
  const targets = { earlier: changes.findLast((change) => change.frame < frame), later: changes.find((change) => change.frame > frame) };
  for (const [name, change] of Object.entries(targets)) {
    Object.assign(byId(`plan-${name}`), { ariaDisabled: !change, onclick: () => change && onSeek(change.frame) });
  }
  const row = (part) => {
    const quote = replay.sentences[part.sentence];
    const source = part.instructed ? "instruction" : dotted(part.gain !== undefined && gainText(part.gain), quote && "from the manual");
    const properties = { className: current.added.includes(part) ? "added" : "", title: quote?.pieces.join("") ?? "" };
    return element("li", properties, element("span", {}, part.directive), element("small", {}, source));
  };
  const dropped = ({ directive }) => element("li", { className: "faint" }, element("del", {}, directive), element("small", {}, "dropped"));
  const none = !current.plan.length && element("li", { className: "faint" }, "No directive: the policy plays by itself.");
  byId("plan-title").textContent = `Plan since turn ${replay.frames[current.frame].turn}`;
  byId("parts").replaceChildren(...[...current.plan.map(row), none, ...current.dropped.map(dropped)].filter(Boolean));
}

/** `onChoose` hears of the place of a decision that matters most. */
function showBriefing({ briefing: { standing, plan, under_way, dangers }, frames: [{ reasons }] }, onChoose) {
  const first = reasons.filter(({ priority }) => priority).sort((one, other) => one.priority - other.priority);
  const row = (decision) => {
    const label = [element("b", {}, `${decision.priority}. `, element("span", {}, decision.actor)), `: ${decision.order}`];
    return element("li", {}, element("button", { onclick: () => onChoose(reasons.indexOf(decision)) }, label));
  };
  byId("briefing").append(
    element("p", { className: "faint" }, standing),
    element("p", {}, plan),
    element("p", { className: "faint" }, under_way),
    element("ul", {}, dangers.map((danger) => element("li", { className: "danger" }, danger))),
    element("h3", {}, first.length ? "This turn" : "No change was found to be better this turn"),
    element("ol", {}, first.map(row)),
  );
}
