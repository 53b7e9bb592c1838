// Joins the parts: what is shown, and the controls that change it.

const TURN_MILLISECONDS = 420;

class Viewer {
  /** `{id}` for a unit or city, which lasts from turn to turn, or `{index}` for one of this turn's decisions. */
  #choice = {};
  #clock = 0;

  constructor(replay) {
    this.replay = replay;
    this.atlas = new Atlas(replay, (tile) => this.#pick(tile));
    if (replay.advice) this.#introduceAdvice();
    else this.#introduce();
    addEventListener("keydown", (event) => this.#obey(event));
    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
  }

  /** Advice is one moment as one player knows it, so it has no timeline and no choice of sight. */
  #introduceAdvice() {
    const { advice, nations } = this.replay;
    document.body.className = "advice";
    document.title = `civreader: ${advice}`;
    byId("match").textContent = advice;
    byId("nations").append(...nations.map((player) => element("li", { title: player.name }, dot(player), player.nation)));
  }

  #introduce() {
    const { replay } = this;
    this.timeline = new Timeline(replay, (frame) => this.#seek(frame));
    const goToUse = (frame, index) => this.#seek(frame, { index });
    listSentences(replay, (frames) => this.timeline.markUses(frames), goToUse);
    byId("play").onclick = () => this.#setPlaying(!this.#clock);
    document.title = `civreader: ${matchText(replay.settings)}`;
    byId("match").textContent = matchText(replay.settings);
    Object.assign(byId("outcome"), { textContent: outcomeText(replay), className: replay.result?.outcome ?? "" });
    byId("decision").classList.toggle("brief", !replay.frames.some(({ reasons }) => reasons.length));
    const view = (viewer, title, ...label) =>
      element("button", { value: viewer, title, onclick: () => this.#show(this.scene.frame, viewer) }, ...label);
    byId("views").append(
      view(NONE, "The whole map", "No fog"),
      ...replay.nations.map((player) => view(player.index, `What ${player.name} knows`, dot(player), player.nation)),
    );
  }

  /** An address may end in #turn=40&id=117&view=0, with any of the three. */
  #followAddress() {
    const asked = new URLSearchParams(location.hash.slice(1));
    const [turn, id, view] = ["turn", "id", "view"].map((name) => Number.parseInt(asked.get(name)));
    this.#choice = id ? { id } : {};
    const frame = this.replay.frames.findIndex((frame) => frame.turn === turn);
    const viewer = this.replay.nations.some(({ index }) => index === view) ? view : NONE;
    this.#show(Math.max(frame, 0), this.replay.advice ? this.replay.seat : viewer);
  }

  #obey(event) {
    const { frame } = this.scene;
    const stride = event.shiftKey ? 10 : 1;
    const goal = { ArrowLeft: frame - stride, ArrowRight: frame + stride, Home: 0, End: this.replay.last }[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || (this.replay.advice && event.key !== "Escape")) return;
    if (goal !== undefined) this.#seek(goal);
    else if (event.key === " ") this.#setPlaying(!this.#clock);
    else if (event.key === "Escape") this.#choose({});
    else return;
    event.preventDefault();
  }

  #setPlaying(playing) {
    clearInterval(this.#clock);
    const advance = () => {
      this.#step(this.scene.frame + 1);
      if (this.scene.frame === this.replay.last) this.#setPlaying(false);
    };
    if (playing && this.scene.frame === this.replay.last) this.#step(0);
    this.#clock = playing ? setInterval(advance, TURN_MILLISECONDS) : 0;
    byId("play").ariaLabel = playing ? "Pause" : "Play";
  }

  #seek(frame, choice) {
    this.#setPlaying(false);
    this.#step(frame, choice);
  }

  #step(frame, choice = { id: this.#choice.id }) {
    this.#choice = choice;
    this.#show(Math.min(Math.max(frame, 0), this.replay.last), this.scene.viewer);
  }

  /** Clicks on one tile go round its city and its units. */
  #pick(tile) {
    const here = (pieces) => pieces.filter((piece) => piece.tile === tile).map((piece) => piece.id);
    const ids = [...here(this.scene.cities), ...here(this.scene.units).reverse()];
    this.#choose({ id: ids[(ids.indexOf(this.#choice.id) + 1) % ids.length] });
  }

  #show(frame, viewer) {
    const { replay } = this;
    this.scene = replay.scene(frame, viewer);
    this.decisions = decisionsAt(replay, frame);
    this.timeline?.show(frame);
    for (const button of byId("views").children) button.ariaPressed = Number(button.value) === viewer;
    showEvents(replay, this.scene.events);
    this.#choose(this.#choice);
  }

  #chooseListed(index) {
    this.#choose({ index });
    const piece = [...this.scene.units, ...this.scene.cities].find(({ id }) => id === this.#choice.id);
    if (piece) this.atlas.reveal(piece.tile);
  }

  #choose(choice) {
    const { replay, scene, decisions } = this;
    const subject = this.#subject(choice);
    this.#choice = "index" in choice ? { ...choice, id: subject.id } : choice;
    showDecision(replay, scene, subject);
    showOrders(decisions, subject.decisions, (index) => this.#chooseListed(index));
    this.atlas.show(scene, subject.id, goalOf(replay, scene, subject.id));
  }

  /** The actor to show, and the latest decisions about it with their frame. */
  #subject({ id, index }) {
    const { replay, scene } = this;
    const piece = index === undefined && [...scene.units, ...scene.cities].find((piece) => piece.id === id);
    if (!piece) {
      const decision = this.decisions[index] ?? boldest(this.decisions);
      return { id: decision?.id, decisions: decision ? [decision] : [], frame: scene.frame };
    }
    for (let frame = scene.frame; frame >= 0 && piece.owner === replay.seat; frame--) {
      const { reasons, orders } = replay.frames[frame];
      if (!reasons.some((reason) => reason.id === id) && !orders.some(([, actor]) => actor === id)) continue;
      const made = frame === scene.frame ? this.decisions : decisionsAt(replay, frame);
      return { id, decisions: made.filter((decision) => decision.id === id), frame };
    }
    return { id, decisions: [], frame: scene.frame };
  }
}

Replay.unpack(byId("replay").textContent)
  .then((replay) => (window.viewer = new Viewer(replay)))
  .catch((error) => {
    byId("notice").textContent = `This replay cannot be shown: ${error}`;
    throw error;
  });
