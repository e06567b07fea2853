#!/usr/bin/env bash
# Makes together.gif, beside this file: two people draw in one room, and Hanji exports its recording.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

as() { printf 'colour %s\n%s\n' "$2" "$3" | hanji run --strict --on "$folder/room.hanji" --name "$1"; }
ann() { as ann bright-cyan "$1"; }
bob() { as bob bright-yellow "$1"; }
# Runs a line several times, as the one step that a drag would be.
drag() { "$1" "$(echo begin && for _ in $(seq "$2"); do echo "$3"; done && echo end)"; }
# Writes a word at a time, since every entry is shown equally long.
tell() {
    local words=''
    as caption white 'erase 18 17 72 17'
    for word in $1; do
        words+="$word "
        as caption white "text 18 17 \"$words\""
    done
}

ann 'new 72 17'
ann 'text 2 17 "● ann"'
bob 'text 10 17 "● bob"'
ann 'node 3 2 "browser" round'
ann 'node 24 2 "api" round'
ann 'connect browser api'
bob 'node 56 2 "database" double'
bob 'connect api database "sql"'
ann 'branch api down "queue"'
bob 'node 44 8 "worker" round'
bob 'connect queue worker "jobs" dashed'
bob 'connect worker database'

tell 'bob drags a box, and its arrows follow'
drag bob 4 'nudge worker 3 1'
tell 'ann drags two more'
drag ann 4 'nudge queue -4 1'
drag ann 3 'nudge browser 0 1'
tell 'a longer label makes its box grow'
ann 'label api "api gateway"'
tell 'bob undoes his own move, and her work stays'
bob 'undo mine'

hanji export "$folder/room.hanji" --scale 2 -o "$(dirname "$0")/together.gif"
