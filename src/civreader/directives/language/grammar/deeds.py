"""What one clause asks for. Each deed takes the words that it can account for, and none may be left over."""

from collections.abc import Callable
from dataclasses import replace

from civreader.directives.directive import Condition, Deed, Directive, Kind, Site, Test, Topic
from civreader.directives.language.grammar.clauses import PRODUCTS
from civreader.directives.language.grammar.conditions import CITY_TESTS
from civreader.directives.language.grammar.frame import Frame
from civreader.directives.language.grammar.rates import rates
from civreader.directives.language.text.words import Puzzle, Word, find, has, quoted, starts

_TROOPS = (Kind.SOLDIERS, Kind.UNITS, Kind.DEFENDERS, Kind.ATTACKERS)
_GOVERNING = ("SWITCH", "REVOLT", "GOVERNMENT")


def directives_of(frame: Frame) -> list[Directive]:
    """Without their conditions, but for those that the deed itself adds."""
    reader = _reader(frame)
    if reader is None:
        raise Puzzle("it names nothing to do")
    found = reader(frame)
    frame.finish()
    return found


def _reader(frame: Frame) -> Callable[[Frame], list[Directive]] | None:
    words, there = frame.words, frame.has
    product, tech = there(*PRODUCTS), any("TECH" in word.titles for word in frame.named)
    studies = there("RESEARCH TECHNOLOGY")
    if there("SELL"):
        return _sell
    if there("UPGRADE"):
        return _upgrade
    if there("BUY") or (
        there("GOLD") and (there("SPEND SAVE USE") or product) and not there("RATE RESEARCH")
    ):
        return _buy
    scouting = frame.says("send") and Kind.EXPLORERS in frame.kinds()
    if scouting or there("HUT EXPLORE EXPLORATION") or (there("VISIT") and there("ENEMY LAND")):
        return _explore
    if there("WAR WARS PEACE TREATY"):
        return _diplomacy
    if there("TECH") or (studies and (tech or there("GOV") or (product and there("RESEARCH")))):
        return _research
    if there("GOV REVOLT GOVERNMENT"):
        return _research if there("RATE") else _government
    if there("RATE GOLD") or studies:
        return rates
    if (
        there("JOB")
        or (there("IMPROVE") and not there("OUTPUT DEFENCE"))
        or frame.says("improvement", "LAND")
    ):
        return _improve
    hostile = there("ENEMY RIVAL") and any(
        map(frame.says, ("hit", "rush", "go after", "go for", "target", "take"))
    )
    if there("ATTACK OFFENCE") or (there("TAKE") and there("CITY")) or hostile:
        return _build if there("MAKE") and product and not there("ATTACK") else _attack
    guards = any(word.value in _TROOPS for word in words) or not there("GET HAVE NEED")
    placed = there("CITY EACH HOME") or frame.is_local or frame.says("garrison")
    stationed = there("KEEP PLACE") or frame.says("leave") or not there("MAKE UNIT GET")
    if there("DEFEND DEFENCE") or (product and placed and stationed and guards and _are_troops(frame)):
        return _defend
    if there("FOUND EXPANSION SITE") or (there("CITY") and not there("OUTPUT WORK") and not product):
        return _found
    if (
        there("CITY")
        and there("MAKE PLACE")
        and Kind.SETTLERS in frame.kinds()
        and not there("in EACH WHICH")
    ):
        return _found if find("[UNIT KIND] .* [MAKE PLACE] .* CITY | CITY with", words) else _build
    if product:
        return _build
    if there("OUTPUT WORK"):
        return _work
    return _research if tech else None


def _are_troops(frame: Frame) -> bool:
    return all(
        word.value in _TROOPS or Kind.SOLDIERS in frame.kinds([word])
        for word in frame.words
        if word.tag in PRODUCTS
    )


def _product(frame: Frame) -> str | None:
    """A title wins over the class that goes with it, as in "Phalanx units" and "an army of Legions"."""
    named, classes = frame.take("UNIT BUILDING"), frame.take("KIND ARMY")
    subjects = {word.titles[word.tag] for word in named}
    for word in classes:
        kinds = frame.kinds(named)
        if not (word.value in kinds or (word.value in _TROOPS and Kind.UNITS in kinds)):
            subjects.add(Kind(word.value))
    if len(subjects) > 1:
        subjects -= {Kind.SOLDIERS, Kind.UNITS} if not named else set()
    if len(subjects) > 1 or (classes and not subjects):
        raise Puzzle(f"it is not clear how {quoted(named + classes)} go together")
    return min(subjects, default=None)


def _products(frame: Frame, deed: Deed) -> list[Directive]:
    single = bool(find("A [GOOD MORE]* [UNIT KIND]", frame.words)) and not frame.has("ARMY")
    if single and frame.has("NUMBER"):
        raise Puzzle("it gives two amounts")
    if frame.has("ARMY"):
        frame.take("BIG")
    if find("GOOD CITY", frame.words):
        raise Puzzle("cities cannot be singled out in that way")
    each = bool(find("CITY [SHOULD MUST NEED]", frame.words)) | bool(frame.take("EACH"))
    subject = _product(frame)
    if find("MAKE .* from EACH CITY", frame.said):
        frame.take("from")
    frame.take("CITY THING TIME MAKE PLACE SWITCH RAISE WORK TAKE SPEND")
    frame.take_value(Topic.PRODUCTION)
    frame.lessen()
    frame.take_count(subject)
    if frame.take("TOTAL"):
        each = False
    elif frame.is_local and not frame.asks(Test.CAPITAL):
        each = True
    found = frame.counted(Directive(deed, subject), 1 if single else None)
    return [replace(one, each_city=each and one.amount is not None) for one in found]


def _build(frame: Frame) -> list[Directive]:
    moved = frame.has("SWITCH") and not find("SWITCH .* to", frame.words) and not frame.says("establish")
    moved = moved or (not frame.has("MAKE") and bool(find("[UNIT KIND] on [CITY WHICH]", frame.words)))
    if (
        moved
        or frame.says("send")
        or (frame.has("USE SWITCH") and find("[UNIT KIND] [to in on at]", frame.words))
    ):
        raise Puzzle("units cannot be told where to go")
    if frame.has("KEEP SET PLACE") and find(
        "[UNIT KIND] .* in (?! [EACH CITY WHICH]) | PRONOUN with", frame.words
    ):
        raise Puzzle("units cannot be told where to stay")
    changed = find("[MAKE KEEP] [UNIT BUILDING KIND] MORE? GOOD $", frame.words)
    if changed and not any(map(frame.says, ("priority", "goal", "objective", "a must", "first"))):
        raise Puzzle("it asks for a thing to be changed, and not built")
    if frame.has("KEEP") and frame.has("BUILDING") and not frame.has("MAKE EACH NUMBER"):
        return [Directive(Deed.SELL, _product(frame), not frame.urged)]
    frame.take("USE OFFENCE")
    return _products(frame, Deed.BUILD)


def _buy(frame: Frame) -> list[Directive]:
    if frame.has("SAVE") and frame.has(*PRODUCTS):
        frame.take("SAVE")
    elif frame.take("SAVE"):
        frame.urged = not frame.urged
    frame.take("BUY GOLD USE")
    return _products(frame, Deed.BUY)


def _sell(frame: Frame) -> list[Directive]:
    frame.take("SELL THING CITY EACH GOLD")
    subject = _product(frame)
    return [Directive(Deed.SELL, None if subject == Kind.BUILDINGS else subject, frame.urged)]


def _upgrade(frame: Frame) -> list[Directive]:
    if find("UPGRADE [THING PRONOUN]? to A? UNIT", frame.words):
        raise Puzzle("it names the new unit, and not the one to upgrade")
    if found := find("[UNIT KIND] [to in] A? (UNIT)", frame.words):
        del frame.words[found.start(1)]
    frame.take("UPGRADE THING EACH GOLD SPEND USE")
    subject = _product(frame)
    return [Directive(Deed.UPGRADE, None if subject in (Kind.UNITS, Kind.SOLDIERS) else subject, frame.urged)]


def _research(frame: Frame) -> list[Directive]:
    if (
        frame.has("MAKE")
        and not frame.has("GOOD FIRST NEXT RESEARCH TECHNOLOGY")
        and not frame.says("finish")
    ):
        raise Puzzle(f"{quoted(frame.take('TECH', 'GOV'))} is a tech, which is researched and not built")
    named = [word for word in frame.named if word.tag not in ("TERRAIN", "RIVAL")]
    named = [word for word in named if "TECH" in word.titles][:1] or named[:1]
    if not named:
        raise Puzzle("it names no tech")
    (word,) = named
    frame.words.remove(word)
    frame.take("RESEARCH TECHNOLOGY MAKE SWITCH REACH TAKE SPEND TIME IMPROVE WORK THING that")
    frame.take_value(Topic.SCIENCE)
    title = word.titles.get("TECH")
    techs = (title,) if title else frame.lexicon.needs.get((word.tag, word.titles.get(word.tag, "")), ())
    if not techs:
        raise Puzzle(f"{quoted(named)} needs no tech")
    frame.lessen()
    return [Directive(Deed.RESEARCH, tech, frame.urged) for tech in techs]


def _government(frame: Frame) -> list[Directive]:
    if found := find("from GOV (?= to GOV)", frame.words):
        del frame.words[found.start() : found.end()]
    leaves = frame.says("leave") or frame.says("overthrow") or bool(find("[from FAR] GOV", frame.words))
    named = frame.one("GOV")
    keeps = frame.has("KEEP") and named is None and not frame.has("SWITCH REVOLT")
    if named is None and not keeps and not frame.has("SWITCH REVOLT"):
        raise Puzzle("it names no government")
    frame.take(*_GOVERNING, "MAKE", "USE", "REACH", "from", "FAR")
    if frame.says("under"):
        frame.take("BOUND")
    urged = frame.urged != (keeps or (leaves and named is not None))
    return [Directive(Deed.GOVERNMENT, named.titles["GOV"] if named else None, urged)]


def _work(frame: Frame) -> list[Directive]:
    if find("MAKE PRONOUN? in | SWITCH OUTPUT", frame.words):
        raise Puzzle("it names nothing to build")
    named = frame.take("OUTPUT")
    topics = {word.value for word in named} or {word.value for word in frame.words if word.tag == "WORK"}
    if len(topics) != 1 or "" in topics:
        raise Puzzle("citizens can favour one of food, production and trade")
    if frame.has("with") and frame.has("ENEMY ANYONE"):
        raise Puzzle("there is no directive for trading with others")
    if frame.has("CITY LAND"):
        frame.take("FAR from")
    frame.take("WORK LAND CITY EACH SIZE RAISE MAKE SWITCH SLIDER USE IMPROVE BIG that")
    frame.lessen()
    return [Directive(Deed.WORK, Topic(topics.pop()), frame.urged)]


def _diplomacy(frame: Frame) -> list[Directive]:
    war, peace = frame.take("WAR WARS"), frame.take("PEACE TREATY")
    if has(war, "WARS") and has(peace, "PEACE") and not frame.urged:
        peace = []  # "Make peace, not war."
    if war and peace:
        raise Puzzle("it speaks of both war and peace")
    rival = frame.one("RIVAL")
    if peace and frame.says("turn down"):
        frame.lessen()
    frame.take("SIGN MAKE ENEMY ANYONE EACH against from SWITCH TAKE ATTACK")
    return [Directive(Deed.WAR if war else Deed.PEACE, rival.titles["RIVAL"] if rival else None, frame.urged)]


def _found(frame: Frame) -> list[Directive]:
    frame.take_actor(Kind.SETTLERS)
    if find("MAKE PRONOUN? in [EACH A]? CITY", frame.words):
        raise Puzzle("it names nothing to build")
    if frame.urged and find("NUMBER MORE", frame.words):
        raise Puzzle("it does not say how many cities there are to be in all")
    if not frame.has("FOUND EXPANSION MAKE PLACE SITE TERRAIN NUMBER MORE GET NEED SEA") and not (
        frame.asks(Test.COASTAL) or frame.says("establish") or frame.says("no")
    ):
        raise Puzzle("it does not say what to do about cities")
    if any(word.tag == "WHICH" and word.cases[0][0].test != Test.COASTAL for word in frame.words):
        raise Puzzle("it does not say what to do about those cities")
    if frame.has("NEAR") and frame.has("TERRAIN"):
        raise Puzzle("a city can be founded on a terrain, but not near one")
    sited = frame.has("PLACE EXPANSION")
    places = [word.titles["TERRAIN"] for word in frame.take("TERRAIN")]
    places += [word.value for word in frame.take("SITE PLACE EXPANSION") if word.value]
    places += [Site.COAST for _ in frame.take("SEA")]
    if coastal := frame.take_condition(Test.COASTAL):
        places.append(Site.COAST)
        frame.urged = frame.urged == coastal.holds
    if len(set(places)) > 1:
        raise Puzzle("it asks for two things of one site")
    if not frame.has("FOUND CITY MAKE") and not sited:
        raise Puzzle("it names a place, and not what to do there")
    subject = min(places, default=None)
    if subject == "apart" or frame.take("FAR"):
        subject, frame.urged = Site.CLOSE if subject == "apart" else subject, not frame.urged
    frame.take("FOUND CITY MAKE LAND EACH SWITCH REACH RAISE TOTAL USE TAKE SPEND")
    if subject and frame.ordered and frame.only and frame.urged and not frame.conditions:
        raise Puzzle("a kind of site can be preferred or banned, but not required")
    if subject:
        frame.take("NEAR")
    frame.lessen()
    subject = Site(subject) if subject in list(Site) else subject
    return frame.counted(Directive(Deed.FOUND, subject), None)


def _on_terrain(frame: Frame) -> tuple[Condition, ...]:
    terrain = frame.one("TERRAIN")
    return () if terrain is None else (Condition(Test.TERRAIN, terrain.titles["TERRAIN"]),)


def _improve(frame: Frame) -> list[Directive]:
    if not frame.urged and Kind.SETTLERS in frame.kinds():
        raise Puzzle("there is no directive for keeping only some workers from a job")
    frame.take_actor(Kind.WORKERS)
    jobs = {word.value for word in frame.take("JOB IMPROVE")} - {""}
    if len(jobs) > 1:
        raise Puzzle("it names two jobs at once")
    if frame.has("CITY") and not jobs and not frame.has("LAND"):
        raise Puzzle("it does not say how to improve the cities")
    if frame.take("CITY"):
        frame.take("between NEAR")
    if jobs and frame.says("cover"):
        frame.take("DEFEND")
    frame.take("LAND MAKE EACH USE THING PLACE SPEND TIME WORK SWITCH")
    frame.lessen()
    return [
        Directive(
            Deed.IMPROVE, Topic(jobs.pop()) if jobs else None, frame.urged, conditions=_on_terrain(frame)
        )
    ]


def _defend(frame: Frame) -> list[Directive]:
    single = bool(find("A GOOD? [UNIT KIND]", frame.words))
    verbs = ("defend", "guard", "protect", "cover", "safeguard")
    guarded = (found := find("DEFEND A? [UNIT BUILDING KIND]", frame.words)) and frame.words[
        found.start()
    ].text in verbs
    subject, local = _product(frame), frame.has("CITY EACH HOME") or frame.is_local
    frame.take("DEFEND DEFENCE CITY EACH HOME PLACE USE MAKE RAISE IMPROVE SPEND")
    frame.lessen()
    if subject is None or (subject in _TROOPS and not guarded):
        return frame.counted(Directive(Deed.DEFEND), 1 if single else None)
    if guarded:
        raise Puzzle("only cities can be defended")
    if not frame.urged and not frame.has("NUMBER"):
        raise Puzzle("there is no directive for which units stay out of cities")
    if Kind.UNITS not in frame.lexicon.kinds.get(subject, ()):
        return [Directive(Deed.BUILD, subject, frame.urged)]
    built = [replace(one, each_city=True) for one in frame.counted(Directive(Deed.BUILD, subject), 1)]
    kept = [Directive(Deed.DEFEND, amount=one.amount) for one in built if one.urged and local]
    return built + kept


def _attack(frame: Frame) -> list[Directive]:
    if frame.urged and not frame.ordered and frame.has("ENEMY RIVAL") and frame.take_condition(Test.CAPITAL):
        frame.words.append(Word("CITY"))
    if frame.take("FAR"):
        # "Keep wounded units out of combat."
        frame.urged = not frame.urged
    words = frame.words
    verb = next((at for at, word in enumerate(words) if word.tag in ("ATTACK", "OFFENCE")), 0)
    using = next(
        (at for at, word in enumerate(words) if at > verb and word.tag in ("with", "in")), len(words)
    )
    aimed = [word for word in words[verb:using] if not (word.tag == "ARMY" and words[verb].tag == "OFFENCE")]
    for word in aimed:
        is_class = word.tag in ("KIND", "ARMY") and word.value not in _TROOPS
        if is_class or word.tag in ("WHICH", "UNIT", "BUILDING"):
            raise Puzzle(f"targets cannot be singled out as {quoted([word])}")
    if any(word.tag == "WHICH" and word.cases[0][0].test in CITY_TESTS for word in words[:verb]) or find(
        "from [TERRAIN CITY]", words
    ):
        raise Puzzle("there is no directive for where an attack comes from")
    if any(word.tag == "ENEMY" and word.text.startswith("barb") for word in aimed):
        raise Puzzle("targets cannot be singled out as barbarians")
    if has(aimed, "NUMBER"):
        raise Puzzle("targets cannot be counted")
    cities = (
        has(aimed, "CITY")
        or any(word.value == "cities" for word in aimed)
        or (verb > 0 and has(words[:verb], "CITY"))
    )
    troops = has(aimed, "KIND ARMY") or bool(starts("ENEMY [KIND ARMY]", words))
    frame.words = [word for word in words if not (word in aimed and word.tag in ("KIND", "ARMY"))]
    unit, rival = _product(frame), frame.one("RIVAL")
    if frame.has("ENEMY CITY") or troops:
        frame.take("NEAR that")
    if cities and frame.says("world"):
        frame.take("LAND")
    frame.take("ATTACK OFFENCE CITY ENEMY ANYONE THING EACH TAKE REACH USE MAKE against")
    count = frame.one("COUNT")
    if count and (count.value == "once") == frame.urged:
        frame.words.append(Word("NUMBER", number=count.number))
        frame.urged, unit = True, count.titles.get("UNIT", unit)
    elif count:
        frame.words.append(count)
    number = frame.one("NUMBER")
    if number and not frame.urged and number.value == "under":
        frame.urged = True
    elif number and (not frame.urged or number.value in ("most", "under")):
        raise Puzzle("an army can have a least size, but not a greatest")
    amount = number.number + (number.value == "over") if number else None
    frame.lessen()
    subject = Topic.CITIES if cities and not troops else Topic.UNITS if troops and not cities else None
    found = [Directive(Deed.ATTACK, subject, frame.urged, amount, conditions=_on_terrain(frame))]
    if unit and unit not in _TROOPS:
        if not frame.urged:
            raise Puzzle("there is no directive for which units stay out of a fight")
        found.insert(0, frame.preparing(Directive(Deed.BUILD, unit, amount=amount)))
    if rival:
        return [Directive(Deed.WAR, rival.titles["RIVAL"], frame.urged), *found * frame.urged]
    return found


def _explore(frame: Frame) -> list[Directive]:
    afloat = Kind.SHIPS in frame.kinds() or frame.says("sail")
    frame.take_actor(Kind.EXPLORERS, Kind.SHIPS, Kind.UNITS if frame.has("KIND") else Kind.EXPLORERS)
    huts, sea = frame.take("HUT"), frame.take("SEA") + frame.take_value(Site.COAST)
    if huts and sea:
        raise Puzzle("it speaks of both huts and the sea")
    if frame.has("VISIT") or frame.says("for"):
        frame.take("ENEMY")
    frame.take("EXPLORE EXPLORATION LAND VISIT USE EACH THING SPEND TIME NEAR")
    if huts:
        frame.take("SWITCH TAKE REACH ATTACK RESEARCH")
    if frame.says("in every city"):
        frame.take("CITY")
    frame.lessen()
    return [
        Directive(Deed.EXPLORE, Topic.HUTS if huts else Topic.SEA if sea or afloat else None, frame.urged)
    ]
