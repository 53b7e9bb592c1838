// The box that finds a city by its name.

const CITIES_LISTED = 8;
const ALIKE = new Intl.Collator("en", { sensitivity: "base" });

/** Where `query` first occurs in `name`, whatever the case and accents, or NONE. */
function placeIn(name, query) {
  return name.split("").findIndex((_, start) => ALIKE.compare(name.slice(start, start + query.length), query) === 0);
}

/** The cities in a scene. Without fog, also those of other turns, each with the closest frame that has it. */
function findCities(replay, scene, query) {
  const everywhen = scene.viewer === NONE ? replay.looks.flatMap(({ city }) => city ?? []) : [];
  const cities = new Map([...everywhen, ...scene.cities].map((city) => [city.id, city]));
  return [...cities.values()]
    .map((city) => ({ ...city, place: placeIn(city.name, query) }))
    .filter(({ place }) => place !== NONE)
    .map((city) => ("tile" in city ? { ...city, frame: scene.frame } : { ...city, ...replay.sighting(city.id, scene.frame, NONE) }))
    .filter((city) => "frame" in city)
    .sort((one, other) => one.place - other.place || ALIKE.compare(one.name, other.name));
}

/** `sceneNow` gives the scene on show, and `onFind` hears of the city that is picked. */
function offerSearch(replay, sceneNow, onFind) {
  const [form, box, list] = ["search", "query", "found"].map(byId);
  const close = () => {
    box.value = "";
    list.replaceChildren();
  };
  const row = (city) => {
    const { frame } = sceneNow();
    const when = city.frame !== frame && `${city.frame > frame ? "from" : "until"} turn ${replay.frames[city.frame].turn}`;
    const owner = replay.players[city.owner];
    const onclick = () => {
      close();
      onFind(city);
    };
    return element("li", {}, element("button", { onclick }, dot(owner), element("b", {}, city.name), element("small", {}, dotted(owner.nation, when))));
  };
  box.oninput = box.onfocus = () => {
    const query = box.value.trim().normalize();
    const cities = query ? findCities(replay, sceneNow(), query) : [];
    const rest = cities.length > CITIES_LISTED ? `and ${cities.length - CITIES_LISTED} more` : query && !cities.length && "No known city has that name";
    list.replaceChildren(...cities.slice(0, CITIES_LISTED).map(row), ...(rest ? [element("li", { className: "faint" }, rest)] : []));
  };
  addEventListener("pointerdown", ({ target }) => form.contains(target) || list.replaceChildren());
  form.onkeydown = (event) => {
    // What is typed here is not meant for the page's own keys.
    event.stopPropagation();
    const stops = [box, ...list.querySelectorAll("button")];
    const stride = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (stride) stops[stops.indexOf(event.target) + stride]?.focus();
    else if (event.key === "Enter" && event.target === box && !event.isComposing) stops[1]?.click();
    else if (event.key === "Escape") {
      close();
      byId("decision").focus({ preventScroll: true });
    } else return;
    event.preventDefault();
  };
}
