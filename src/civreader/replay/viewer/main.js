// Joins the parts: what is shown, and the controls that change it.

const TURN_MILLISECONDS = 420;

class Viewer {
  /** `id` is an actor, who stays chosen from turn to turn. `index` narrows it to one of this turn's decisions. */
  #choice = {};
  #clock = 0;
  #address = new Address();
  #shown;
  #plans = [];
  /** Whether the keyboard, and not a pointer, put the focus where it is. */
  #tabbed = false;

  constructor(replay) {
    this.replay = replay;
    if (replay.advice) this.#introduceAdvice();
    else this.#introduce();
    this.atlas = new Atlas(replay, (tile) => this.#pick(tile), () => this.#writeAddress());
    offerSearch(replay, () => this.scene, (city) => this.#visit(city));
    offerKey(replay);
    addEventListener("focusin", ({ target }) => (this.#tabbed = target.matches("button:focus-visible")));
    addEventListener("keydown", (event) => this.#obey(event));
    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
  }

  /** Advice is one moment as one player knows it, so it has no timeline and no choice of sight. */
  #introduceAdvice() {
    const { replay } = this;
    const { advice, nations, players, seat } = replay;
    document.body.className = "advice";
    showBriefing(replay, (index) => this.#chooseListed(index));
    if (replay.watched) reloadOnChange();
    document.title = `civreader: ${advice}`;
    byId("match").textContent = dotted(advice, players[seat].nation);
    byId("nations").append(...nations.map((player) => element("li", { title: player.name }, dot(player), nationName(replay, player))));
  }

  #introduce() {
    const { replay } = this;
    this.timeline = new Timeline(replay, (frame) => this.#seek(frame));
    this.#plans = planChanges(replay);
    this.timeline.markPlans(this.#plans);
    const goToUse = (frame, index) => this.#seek(frame, { id: actorOf(replay.frames[frame].reasons[index]), index });
    listSentences(replay, (frames) => this.timeline.markUses(frames), goToUse);
    byId("play").onclick = () => this.#setPlaying(!this.#clock);
    document.title = `civreader: ${matchText(replay)}`;
    byId("match").textContent = matchText(replay);
    Object.assign(byId("outcome"), { textContent: outcomeText(replay), className: replay.result?.outcome ?? "" });
    byId("decision").classList.toggle("brief", !replay.frames.some(({ reasons }) => reasons.length));
    const view = (viewer, title, ...label) =>
      element("button", { value: viewer, title, onclick: () => this.#show(this.scene.frame, viewer) }, ...label);
    byId("views").append(
      view(NONE, "The whole map", "No fog"),
      ...replay.nations.map((player) => view(player.index, `What ${player.name} knows`, dot(player), nationName(replay, player))),
    );
  }

  #followAddress() {
    const { replay } = this;
    const { turn, id, order, view, camera } = this.#address.read();
    const frame = Math.max(replay.frames.findIndex((frame) => frame.turn === turn), 0);
    const decision = decisionsAt(replay, frame)[order - 1];
    const viewer = replay.nations.some(({ index }) => index === view) ? view : NONE;
    this.#choice = { id, index: decision && actorOf(decision) === id ? order - 1 : undefined };
    this.atlas.camera = camera;
    this.#setPlaying(false);
    this.#show(frame, replay.advice ? replay.seat : viewer);
    if (camera) return;
    this.#reveal();
    this.#writeAddress();
  }

  #writeAddress() {
    const { replay, scene } = this;
    const { id, index } = this.#choice;
    const several = this.decisions.filter((decision) => actorOf(decision) === id).length > 1;
    this.#address.write({
      turn: replay.advice ? undefined : replay.frames[scene.frame].turn,
      id,
      order: several && index !== undefined ? index + 1 : undefined,
      view: replay.advice || scene.viewer === NONE ? undefined : scene.viewer,
      camera: this.atlas.camera,
    });
  }

  #obey(event) {
    const { frame } = this.scene;
    const stride = event.shiftKey ? 10 : 1;
    const onButton = this.#tabbed && event.target.matches("button");
    const inTime = {
      ArrowLeft: () => this.#seek(frame - stride),
      ArrowRight: () => this.#seek(frame + stride),
      Home: () => this.#seek(0),
      End: () => this.#seek(this.replay.last),
      " ": onButton ? undefined : () => this.#setPlaying(!this.#clock),
    };
    const act = {
      ...(this.replay.advice ? {} : inTime),
      Escape: () => (byId("map-key").hidden ? this.#choose({}) : byId("show-key").click()),
      "/": () => byId("query").focus(),
      "+": () => byId("zoom-in").click(),
      "-": () => byId("zoom-out").click(),
    }[event.key];
    if (!act || event.altKey || event.ctrlKey || event.metaKey) return;
    act();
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
    this.#show(clamp(frame, 0, this.replay.last), this.scene.viewer);
  }

  /** Clicks on one tile go round its city and its units. */
  #pick(tile) {
    const here = (pieces) => pieces.filter((piece) => piece.tile === tile).map((piece) => piece.id);
    const ids = [...here(this.scene.cities), ...here(this.scene.units).reverse()];
    this.#choose({ id: ids[(ids.indexOf(this.#choice.id) + 1) % ids.length] });
    if (ids.length) this.#scrollToDecision();
  }

  #visit({ id, tile, frame }) {
    this.atlas.visit(tile);
    this.#seek(frame, { id });
    byId("decision").focus({ preventScroll: true });
    this.#scrollToDecision();
  }

  #show(frame, viewer) {
    const { replay } = this;
    this.scene = replay.scene(frame, viewer);
    this.decisions = decisionsAt(replay, frame);
    listOrders(this.decisions, (index) => this.#chooseListed(index));
    this.timeline?.show(frame);
    showPlan(replay, this.#plans, frame, (frame) => this.#seek(frame));
    for (const button of byId("views").children) button.ariaPressed = Number(button.value) === viewer;
    showEvents(replay, this.scene.events);
    this.#choose(this.#choice);
  }

  #chooseListed(index) {
    this.#choose({ id: actorOf(this.decisions[index]), index });
    this.#reveal();
    this.#writeAddress();
    this.#scrollToDecision();
  }

  #reveal() {
    const piece = pieceIn(this.scene, this.#choice.id);
    if (piece) this.atlas.reveal(piece.tile);
  }

  /** On an upright phone, the decision may have been scrolled under the map, or lie below the briefing. */
  #scrollToDecision() {
    const [map, panel] = ["pieces", "decision"].map((id) => byId(id).getBoundingClientRect());
    const hidden = panel.top < map.bottom || panel.top > (map.bottom + innerHeight) / 2;
    if (panel.left < map.right - 1 && hidden) byId("decision").scrollIntoView({ block: "start" });
  }

  #choose(choice) {
    const { replay, scene, decisions } = this;
    const subject = subjectOf(replay, scene, decisions, choice);
    const isNew = subject.id !== this.#shown || choice.index !== undefined;
    [this.#choice, this.#shown] = [choice, subject.id];
    showDecision(replay, scene, subject, ({ frame, tile }) => {
      this.atlas.reveal(tile);
      this.#seek(frame);
    });
    if (isNew || subject.absence) byId("decision").scrollTop = 0;
    markOrders(decisions, subject.decisions, isNew && !subject.unasked);
    this.atlas.show(scene, subject.id, goalOf(replay, scene, subject.id));
    this.#writeAddress();
  }
}

function start() {
  Replay.unpack(byId("replay").textContent)
    .then((replay) => (window.viewer = new Viewer(replay)))
    .catch((error) => {
      byId("notice").textContent = `This replay cannot be shown: ${error}`;
      throw error;
    });
}

if (parent !== window && location.search.startsWith(PROBE)) answerProbe();
else start();
