# The part of .ci/x11 that works the controls and reads the labels.
echo "Controls and labels:"
frames=examples/tests/frames
at() { xdotool mousemove --window "$window" "$@"; }
# row N X ...: goes to a place on the nth row of the panel, whose widgets start at 376.
row() { at "$2" $((45 + 22 * $1)) "${@:3}"; }
away() { at 20 300 "$@"; }
is_titled() { [ "$(xdotool getwindowname "$window")" = "$1" ]; }
cube='%[hex:p{215,181}]'
backdrop='%[hex:p{20,20}]'

xdotool mousemove 0 0
start controls
expect "the window matches the capture with the overlay" matches $frames/controls-overlay.png
row 3 382 click 1
expect "the check box turns the light off" shows "$cube" FF9933
row 1 400 mousedown 1 mousemove_relative -- -300 200 mouseup 1
expect "a slider follows a drag out of the panel" shows "$cube" 666666
xdotool key Right
expect "an arrow key moves it" shows "$cube" FF9933
row 2 420 click 1 type 99
expect "a number can be typed" shows "$cube" 666666
expect "a window with a caret sleeps" is_asleep
row 5 420 click 1
row 7 420 sleep 0.3 click 1
expect "the menu changes the background" shows "$backdrop" 336699
expect "the page has heard of none of those clicks" is_titled Controls
row 6 420 click 1
away click 1
expect "the page hears of a click beside the panel" is_titled "Controls: clicked at 20, 300"
expect "the button resets the fields, and the controls show it" matches $frames/controls-overlay.png
row 0 400
expect "a window with the mouse over a control sleeps" is_asleep
close

WINIT_X11_SCALE_FACTOR=2 start controls
at 764 222 click 1
expect "the panel takes clicks at two pixels to the CSS pixel" shows '%[hex:p{430,362}]' FF9933
close

xdotool mousemove 0 0
start labels
# How many pixels of the names are nearly white. The counter is left out.
lettering() {
    screenshot "$scratch/now.png" && convert "$scratch/now.png" -crop +0+40 -fuzz 20% \
        -fill black +opaque white -format '%[fx:round(mean*w*h)]' info:
}
has_names() { (($(lettering) > 40)); }
has_no_names() { [ "$(lettering)" = 0 ]; }
expect "the names are there" has_names
expect "the picture is there" shows '%[hex:p{10,304}]' FFCC33
xdotool key space
expect "a window with labels sleeps" is_asleep
xdotool key l
expect "L hides the names, with nothing drawn again" has_no_names
at 300 40 click 1
at 302 42 click 1
expect "a click goes through the note, and moves it" shows '%[hex:p{301,50}] %[hex:p{304,50}]' "000033 FFCC00"
close

overlay() { cargo test --quiet --workspace --test page -- --ignored the_overlay_and; }
WINIT_X11_SCALE_FACTOR=1.5 overlay
WEBGL_BACKEND=gl overlay
WEBGL_BACKEND=gles MESA_GLES_VERSION_OVERRIDE=2.0 overlay
