# Shared by the checks that open real windows. Source it from the repository's root.
set -euo pipefail

scratch=$(mktemp -d)
clean_up() { kill $(jobs -p | tac) 2>/dev/null || true; wait; rm -rf "$scratch"; }
trap clean_up EXIT
unset DISPLAY WAYLAND_DISPLAY WEBGL_CAPTURE

build_examples() {
    cargo build --quiet --example lesson6 --example camera --example two_windows --example shapes \
        --example controls --example labels
    examples=${CARGO_TARGET_DIR:-target}/debug/examples
}

start_xvfb() {
    Xvfb -displayfd 3 -screen 0 1280x1024x24 -noreset 3>"$scratch/display" 2>/dev/null &
    expect "Xvfb is up" test -s "$scratch/display"
    export DISPLAY=:$(<"$scratch/display")
}

# expect WHAT COMMAND...: waits up to 20 seconds for the command to succeed.
expect() {
    local what=$1 deadline=$((SECONDS + 20))
    shift
    until "$@"; do
        ((SECONDS < deadline)) || { echo "FAILED: $what" >&2; exit 1; }
        sleep 0.2
    done
    echo "ok: $what"
}

start_window_manager() {
    openbox &>/dev/null &
    has_manager() { wmctrl -m &>/dev/null; }
    expect "the window manager is up" has_manager
}

# start_program FILE: runs it on X11, and sets $pid and $window for the three that follow.
start_program() {
    "$1" &
    pid=$!
    find_window() { window=$(xdotool search --onlyvisible --pid "$pid"); }
    expect "${1##*/} opens a window" find_window
    xdotool windowactivate --sync "$window"
}
exits_cleanly() {
    has_exited() { ! kill -0 "$pid" 2>/dev/null; }
    expect "$1 ends the program" has_exited
    wait "$pid"
    echo "ok: its status is 0"
}
close() { wmctrl -ic "$window" && exits_cleanly "closing the window"; }
screenshot() { import -silent -window "$window" "$1" 2>/dev/null; }

# fails_saying WORDS: the program $pid ends with status 1, and has the words in $scratch/stderr.
fails_saying() {
    local status=0
    expect "the program says: $1" grep -qi "$1" "$scratch/stderr"
    wait "$pid" || status=$?
    expect "its status is 1" test "$status" = 1
}

# measure PICTURE EXPRESSION: ImageMagick's answer, such as a pixel's colour or the size.
measure() { convert "$1" -alpha off -depth 8 -format "$2" info:; }

# differing A B: how many pixels differ by more than about 3 in 255.
differing() { compare -metric AE -fuzz 1.5% "$1" "$2" null: 2>&1 || true; }

# Lesson 6 is a picture of many colours on black. Without its texture it is black all over.
has_cube() {
    [ "$(measure "$1" '%[hex:p{3,250}] %[hex:p{496,250}]')" = "000000 000000" ] &&
        (($(convert "$1" -gravity center -crop 40%x40%+0+0 -format %k info:) > 20))
}

# cube_turns SCREENSHOT_COMMAND: the command writes the window's contents to the file it is given.
cube_turns() {
    shows_cube() { "$1" "$scratch/$2.png" && has_cube "$scratch/$2.png"; }
    has_turned() { shows_cube "$1" b && (($(differing "$scratch/a.png" "$scratch/b.png") > 10000)); }
    expect "the cube is there" shows_cube "$1" a
    expect "the cube turns" has_turned "$1"
}
