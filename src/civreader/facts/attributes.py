"""What a player can ask about a thing: a pattern of the facts that say it, and ways of asking.

In a question, X stands for the thing's name. A fact belongs to the first pattern that it matches.
"""

ATTRIBUTES = {
    r"shields? to build|cannot be built": """
        How much does X cost? X price. How expensive is X? How many shields is X? Is X cheap? X build cost.
        How much production does X take? How much is X? What do I pay for X? How long does X take to build?
        How many hammers for X? What must I invest to finish X? How many shields are needed to make X?
        Can I afford X? Does building X use up population? What is the price tag on X?
        How much will X set me back? How many shields does it take to train or recruit X?""",
    r"unit (has a base|needs no) upkeep|to maintain it": """
        What is the upkeep of X? X maintenance. How much does X cost per turn? Is X expensive to run?
        What does it cost to keep X? How much gold does X take each turn? Does X need support?
        What are the ongoing costs of X? Do I keep paying for X once it is built? Is X free to own?
        Does X eat food? How many shields a turn does X use up? Is there a recurring fee for X?
        Will X drain my money? What does my city pay to maintain X?""",
    r"^(Building|Changing|Researching) .* requires ": """
        What do I need for X? X prerequisites. Which tech unlocks X? What does X require? How do I get X?
        When can I build X? What must I research before X? Which technology allows X? X requirements.
        Why can't I build X? What does X depend on? What comes before X? What leads to X? X tech.
        Which advance gives me X? When does X become available? Can I have X from the start?
        Which building must I have first for X? What is the path to X? How do I switch to X?
        Which discovery opens up X? What is X based on? I want X, what should I learn? X prereqs.
        What does X need? Why is X missing from my list?
        Can I build X without it? What is needed to research X? What do I have to know to make X?""",
    r"has attack strength": """
        X stats. How strong is X? What is the attack of X? What is the defense of X? X hp. X firepower.
        How many hit points does X have? How hard does X hit? How tough is X? Is X a good defender?
        How much damage can X take? How much damage does X do? How much health has X? X combat values.
        Is X any good in a fight? X attack and defence. Is X better at attacking or defending? X a/d.
        How powerful is X on offense? How well does X hold up when attacked? Can X beat it? X atk def.""",
    r"has a speed of|ignores the movement cost": """
        How fast is X? X speed. How far can X move in a turn? How many moves does X get? X range.
        How many tiles does X travel? X movement points. Is X slow? How quick is X? How mobile is X?
        How many squares a turn does X go? How far does X sail or fly? X mp. What distance can X cover?""",
    r"sees as far as": """
        How far can X see? X vision. What is the sight range of X? X line of sight. Is X a good scout?
        How much of the map does X reveal? From how far does X spot enemies? X view radius.""",
    r"unit can carry": """
        How many units can X carry? X capacity. How many fit on X? X cargo. Can X transport troops?
        How much room is aboard X? What can I load onto X? How many does X hold? Can X ferry passengers?""",
    r"has fuel for": """
        How much fuel does X have? How long can X stay in the air? When must X land? X range.
        How many turns can X fly before it crashes? Does X need to refuel?""",
    r"unit is made obsolete|becomes obsolete": """
        When does X become obsolete? What replaces X? What does X upgrade to? When does X expire?
        What makes X obsolete? What comes after X? When does X stop working? Which tech ends X?
        Does X last forever? What does X turn into? What is the next version of X? Can X be upgraded?
        What cancels X? Which unit succeeds X? When do I lose the effect of X? How long is X good for?
        Why can I no longer build X? What obsoletes X? X expiry. What is newer and better than X?
        Which discovery kills X? Does X go out of date? What takes over from X? What does X become?""",
    r"unit replaces": """
        What does X replace? Which units upgrade to X? What came before X? Which older unit becomes X?
        What does X make obsolete? What is the predecessor of X? What can I turn into X?""",
    r"^The .* unit (can|ignores|has|ends|is|must) ": """
        What is special about X? What can X do? X abilities. What is X good for? Is X able to do that?""",
    r"^Researching .* bulb": """
        How many bulbs does X take? X research cost. How long does it take to research X? X beakers.
        How much science is needed for X? How expensive is X to discover? How much does X cost?
        How many research points to learn X?""",
    r"^The technology .* leads to": """
        What does X lead to? What can I research after X? Which techs need X? What comes after X?
        What is X a prerequisite for? Which advances does X open up? What depends on X? What follows X?
        Where does X go in the tech tree? Why research X? What is next once I know X?""",
    r"^The technology .* unlocks|^Having .* allows": """
        What does X unlock? What does X give me? What can I build with X? Why research X? What does X allow?
        Which units come with X? What do I get from X? Is X worth learning? What does X enable?
        Which buildings or wonders need X? What becomes available once I have X? What is X good for?
        What does discovering X let me make? What does X do?""",
    r"^The technology .* makes obsolete": """
        What does X make obsolete? Which wonders does X end? What do I lose when I discover X?
        Which units go out of date with X? What stops working after X? What does X cancel?
        Is there a downside to researching X? What expires with X? What does X obsolete?""",
    r"^A tile of|^The special resource|^Each of the": """
        What does X produce? X yield. How much food does X give? How many shields do I get from X?
        How much trade is on X? X output. What is an X tile worth? Is X good land for a city?
        What does working X bring in? What bonus does X add? X food production trade. Is X fertile?
        What does one X make? Where is X found? Can X feed a city?""",
    r"^Moving onto": """
        What is the movement cost of X? Does X slow my units? How many moves does it take to cross X?
        How hard is it to walk through X? X move cost. How many points to enter X? Is travel over X quick?""",
    r"(gets|gives) (a|no) defense bonus": """
        What is the defense bonus of X? Is X good for defending? How much protection does X give?
        Are my units safer on X? Does X give cover? Does standing on X help when attacked? X defence.""",
    r"may have the special resource": """
        Which resources appear on X? What specials can X have? What can be found in X? X bonus resources.""",
    r"^Irrigating": """
        What does irrigating X do? How long does it take to irrigate X? Can I farm X? Can I water X?
        How do I clear X? Can I drain X? What happens if I chop X? How much food does irrigated X give?""",
    r"^Mining": """
        What does mining X do? How long does it take to mine X? Can I dig a mine on X?
        How many shields does a mined X give? Can I plant trees on X?""",
    r"^(Transforming|Cultivating|Planting)": """
        What does X transform into? Can I terraform X? How do I turn X into other terrain?
        What can engineers convert X to? What does X become? How do I get rid of X? Can I change X?""",
    r"^Building a road on": """
        How long does a road take on X? Does a road on X give trade? How many turns to pave X?""",
    r"^Building .* of work": """
        How long does it take to build X? How many turns of work is X? How quickly can workers make X?""",
    r"maximum rate of": """
        What is the maximum tax rate under X? How high can science go in X? How much luxury can X set?
        What is the cap on the sliders in X? X rate limit.""",
    r"supports units for free": """
        How many free units does X support? What is unit upkeep under X? Does an army cost me in X?""",
    r"takes a base of": """
        How much corruption is there under X? X waste. How much trade do I lose in X?""",
    r"martial law": """
        Does X have martial law? How many soldiers can keep order under X? Do garrisons calm a city in X?""",
    r"unit abroad makes": """
        Do units away from home cause unhappiness under X? X war weariness. Can I wage war in X?""",
    r"an empire of more than": """
        How many cities can I have under X? X empire size limit. When is my empire too big for X?""",
    r"chance of civil war": """
        How likely is civil war under X? What if I lose my capital in X?""",
    # No fact says how to play.
    r"(?!)": """
        How do I use X? How does X work? Why did my X do that? What happens when X is attacked? Where should
        I put X? Can I automate X? How do I stop enemy X? Should I send X there? Why is my X stuck?
        How do I set up X? Can two X work together? How do I get more X? Why did I lose my X? Can I sell X?
        Can other players use my X? What happens if I run out of X? Where do I see X? How many X should I
        have? Can I X with another player? How do I order X to do it? Can I pay X for that?""",
    # What is left says what a building, a government or a technology does.
    r"": """
        What does X do? What is X for? X effect. Why build X? What is the point of X? Is X worth it?
        What is the benefit of X? How does X help? What bonus does X give? What do I get from X?
        How much does X boost science, gold or production? How many citizens does X make happy or content?
        How big can a city grow with X? How much does X improve defense? What is X good for?
        By how much does X reduce corruption or pollution? What does X protect against? X perks.
        What changes once I have X? What are the advantages and drawbacks of X?""",
}
