#!/usr/bin/env bash
# Makes together.gif, beside this file: two people draw in one room, and Hanji exports its recording.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

as() { printf 'colour %s\n%b\n' "$2" "$3" | hanji run --strict --on "$folder/room.hanji" --name "$1"; }
ann() { as ann bright-cyan "$1"; }
bob() { as bob bright-yellow "$1"; }

ann 'new 72 15'
ann 'text 2 15 "● ann"'
bob 'text 10 15 "● bob"'
ann 'box 2 2 17 6 round'
bob 'box 55 2 70 6 round'
ann 'text 7 4 ann'
bob 'text 60 4 bob'
ann 'text 10 4 "\x27s"'
bob 'text 63 4 "\x27s"'
ann 'box 28 2 44 6 double'
bob 'ellipse 48 8 59 13 ▓ filled'
ann 'text 31 4 "one canvas"'
bob 'ellipse 51 9 56 12 █ filled'
ann 'arrow 17 4 27 4'
bob 'arrow 55 4 45 4'
ann 'box 28 9 44 13 heavy'
bob 'text 62 10 "한지"'
ann 'arrow 36 6 36 8'
bob 'stroke 3 13 46 8 ░'
ann 'text 31 10 "every edit"'
ann 'text 31 12 "is on disk"'
bob 'undo mine'
bob 'text 18 15 "undoes his stroke, and her words stay"'
ann 'text 4 9 "replay it,"'
bob 'text 4 10 "blame it,"'
ann 'text 4 11 "restore it"'

hanji export "$folder/room.hanji" --scale 2 -o "$(dirname "$0")/together.gif"
