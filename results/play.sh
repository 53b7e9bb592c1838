#!/bin/sh
# Plays the tables of docs/results.md and docs/simulator.md:  sh results/play.sh TABLE...
# Run it from the repository's root, with civreader on the path. After a stop, the same command goes on.
# Some tables need files that are not shipped: START, the published start, and GUIDES, a folder of strategy guides.
set -eu
START=${START:-small_5_5.sav} GUIDES=${GUIDES:-guides} SEED=300000
COMMIT=$(git rev-parse --short HEAD)
git diff --quiet HEAD -- src bridge examples || { echo "Commit first: each result names its commit." >&2; exit 2; }
STANDARD="--scenario standard --ruleset civ2civ3"
HARD="$STANDARD --opponent hard --turns 150"

# arena FOLDER OPTION...
arena() {
    out=results/$1 && shift
    civreader arena "$@" --first-seed $SEED --out "$out"
    test -f "$out/commit.txt" || echo "$COMMIT" > "$out/commit.txt"
}

# measure FILE COMMAND OPTION...
measure() {
    out=results/$1.json && shift
    test -f "$out" && return
    report=$(civreader "$@" --first-seed $SEED --json)
    case $report in '['*) report="{\"rows\": $report}" ;; esac
    mkdir -p "$(dirname "$out")" && echo "{\"commit\": \"$COMMIT\", ${report#\{}" > "$out"
}

# The classic ruleset with other costs, strengths and yields.
change_rules() {
    mkdir -p build && rm -rf build/changed
    cp -r "$(python -c 'from civreader.engine import data_folder; print(data_folder())')/classic" build/changed
    sed -i -E 's/^(build_cost *= *)10$/\115/; s/^(build_cost *= *)30$/\125/; s/^(attack *= *)2$/\13/; s/^(defense *= *)2$/\13/' \
        build/changed/units.ruleset
    sed -i -E 's/^(shield *= *)0$/\11/; s/^(trade *= *)1$/\12/' build/changed/terrain.ruleset
}

for table; do
    case $table in
    papers)
        arena papers/short --load "$START" --agents text,shuffled,crossed --games 100
        arena papers/short --load "$START" --agents relevance,latent,linear --games 20
        arena papers/short --load "$START" --agents literal,uct,scripted,random --games 20
        arena papers/whole --load "$START" --agents text --games 20 --turns 0
        ;;
    departures)
        agents=literal
        for each in OurReward Memory PlayOff CommonDice Exploring LongerLearning Persistence; do
            agents=$agents,examples.departures:$each
        done
        arena papers/departures --load "$START" --agents $agents --games 5
        ;;
    layers) measure layers language --games 10 --rollouts 100 ;;
    text-variants)
        arena text/variants --scenario variant --agents text --variant-manual true,swapped,shuffled,none --rollouts 50 --games 30
        arena text/told --scenario variant --agents examples.told:Told --variant-manual none --rollouts 50 --games 30
        ;;
    retrievers)
        games=20
        # Each variant has its own manual, so lstm needs a model of each. So short a text is overfitted within 40 epochs.
        for seed in $(seq $SEED $((SEED + games - 1))); do
            civreader variant --seed "$seed" --out "build/variants/$seed"
            civreader manual train --manual "build/variants/$seed/manual.txt" --epochs 40
        done
        arena text/retrievers --scenario variant --agents text --retriever learned,tfidf,bim,bm25,clustered,dense,lstm \
            --rollouts 50 --games $games
        ;;
    standard) arena best/standard $HARD --agents best --rollouts 1,30,125,500 --games 60 ;;
    builtin) arena best/builtin $HARD --agents builtin --games 20 ;;
    cheating) arena best/cheating $STANDARD --opponent cheating --turns 150 --agents best --games 40 ;;
    end) arena best/end $STANDARD --opponent hard --turns 500 --agents best --rollouts 1 --games 10 ;;
    takeover)
        report=$(python examples/takeover.py 10 $SEED)
        printf 'Commit %s\n%s\n' "$COMMIT" "$report" > results/best/takeover.txt
        ;;
    duel) arena best/duel --agents best --ruleset classic,civ2civ3 --rollouts 1,500 --games 50 ;;
    variants)
        arena best/variants --scenario variant --agents best --variant-manual true,swapped,shuffled,none --rollouts 50 --games 50
        ;;
    variants-500) arena best/variants-500 --scenario variant --agents best --variant-manual true,none --games 20 ;;
    guides)
        arena best/guides $HARD --games 30 --agents \
            "best-unread,best[manual=$GUIDES],best[manual=$GUIDES,rollouts=125],best[manual=examples/bad_advice.txt]"
        ;;
    league) arena league --versus --agents 'scripted,builtin,text[rollouts=50],best[rollouts=1],best' --games 10 ;;
    advice) measure hindsight hindsight $STANDARD --turns 260 --games 8 ;;
    fidelity)
        change_rules
        measure fidelity/classic fidelity --games 20
        measure fidelity/civ2civ3 fidelity --games 20 --ruleset civ2civ3
        measure fidelity/changed fidelity --games 12 --ruleset build/changed
        measure fidelity/civ2 fidelity --games 8 --ruleset civ2 --plans 0
        measure fidelity/3.2-classic fidelity --games 8 --engine 3.2 --plans 0
        measure fidelity/3.2-civ2civ3 fidelity --games 8 --engine 3.2 --ruleset civ2civ3 --plans 0
        ;;
    *) echo "No table is called $table." >&2 && exit 2 ;;
    esac
done
