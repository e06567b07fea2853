#!/usr/bin/env bash
# Makes the manual's pictures, beside this file. Real editors run in tmux, and Hanji turns what their
# screens show into images. It needs hanji and hanji-server on the PATH.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
cd "$(mktemp -d)"
export HOME=$PWD LANG=C.UTF-8
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME

coproc hanji-server --data rooms --listen 127.0.0.1:0 2>/dev/null
server=$!
trap 'term kill-server; kill "$server"; wait; rm -rf "$PWD"' EXIT
read -r _ _ address <&"${COPROC[0]}"

term() { tmux -u -f /dev/null -S socket "$@"; }
open() { term new-session -d -s "$1" -x "$2" -y "$3" "$4"; }
keys() { term send-keys -t "$@"; }
await() {
    for _ in {1..200}; do
        term capture-pane -p -t "$1" | grep -q "$2" && return
        sleep 0.05
    done
    term capture-pane -p -t "$1" >&2
    echo "$1 never showed $2" >&2 && return 1
}
# Prints a screen with its colours. Row by row, so that each starts in the default ones.
screen() {
    local row
    for ((row = 0; row < $(term display -p -t "$1" '#{pane_height}'); ++row)); do
        printf '%s\e[0m\n' "$(term capture-pane -p -e -N -S "$row" -E "$row" -t "$1")"
    done
}
photograph() { screen "$1" | hanji export - --read-as ansi -o "$here/$2"; }
film() { hanji run --strict --on film.hanji; }

# Adds both screens to the film, for that many milliseconds, with the mouse pointer if there is one.
frames=1
shoot() {
    sleep 0.15
    frames=$((frames + 1))
    screen ann | hanji import - --read-as ansi --on film.hanji --pos 1,2 --crop
    screen bob | hanji import - --read-as ansi --on film.hanji --pos 51,2 --crop
    film <<SCRIPT
frame copy
frame time $1
colour 16 bright-white
${2:+put $2 ↖}
colour bright-white
text 2 20 "$caption"
frame move $frames
SCRIPT
}

# mouse WHO BUTTON X Y FINAL, as a terminal reports it.
mouse() {
    keys "$1" -l "$(printf '\e[<%s;%s;%s%s' "$2" "$3" "$4" "$5")"
    pointer="$(($3 + $([[ $1 == bob ]] && echo 50 || echo 0))) $(($4 + 1))"
}

# drag WHO X Y DX DY STEPS
drag() {
    local step
    mouse "$1" 0 "$2" "$3" M && shoot 500 "$pointer"
    for ((step = 1; step <= $6; ++step)); do
        mouse "$1" 32 $(($2 + $4 * step / $6)) $(($3 + $5 * step / $6)) M && shoot 150 "$pointer"
    done
    mouse "$1" 0 $(($2 + $4)) $(($3 + $5)) m && shoot 1000 "$pointer"
    keys "$1" Escape
}

together() {
    hanji run --strict --on "$address/plan" --name ann <<'SCRIPT'
colour bright-cyan
node 2 2 "browser" round
node 19 2 "api" round
connect browser api
branch api down "queue"
mark sketch
SCRIPT
    hanji run --strict --on "$address/plan" --name bob <<'SCRIPT'
colour bright-yellow
node 35 2 "database" double
connect api database "sql"
SCRIPT
    film <<'SCRIPT'
new 98 20
colour 16 203
rect 1 1 48 1 " "
text 2 1 "ann's terminal"
colour 16 218
rect 51 1 98 1 " "
text 52 1 "bob's terminal"
SCRIPT
    local who
    for who in ann bob; do
        open $who 48 17 "hanji join $address/plan --name $who"
        await $who saved
    done
    caption='bob drags a box, and its arrow follows'
    drag bob 36 3 0 7 7
    caption='ann drags another, with its three arrows'
    drag ann 20 3 3 2 3
    caption='bob undoes his own move, and hers stays'
    shoot 900
    keys bob C-z && shoot 2500
    echo 'frame remove' | film
    hanji export film.hanji --scale 2 -o "$here/together.gif"
}

player() {
    open player 80 17 "hanji join $address/plan --name cy"
    await player saved
    keys player C-e
    await player Restore
    keys player Left
    await player nudge
    photograph player history.png
}

menu() {
    open menu 80 24 "hanji --name ann"
    await menu saved
    keys menu C-u Tab Tab
    await menu 'connected box'
    photograph menu menu.png
}

omok() {
    open omok 80 19 'hanji omok play --name ann --second bob'
    await omok Resign
    local way
    for way in Up Right Down Left 'Down Right Right' 'Up Up Up Left Left Left' 'Down Right Right Right' \
        'Down Down Left Left Left'; do
        # shellcheck disable=SC2086
        keys omok $way Enter && sleep 0.2
    done
    photograph omok omok.png
}

logo() {
    hanji run --strict "$here/logo.txt" --on logo.hanji
    hanji export logo.hanji --scale 2 -o "$here/logo.gif"
}

together
player
menu
omok
logo
