# Shared by the scripts that drive the real window. Source it from bash.
# Needs Xvfb, xdotool and ImageMagick.

scratch=$(mktemp -d)
server=
window_process=
export XDG_CONFIG_HOME=$scratch/config PUSHTURN_LIBRARY=$scratch/library.sqlite
unset WAYLAND_DISPLAY

clean_up() {
  kill $window_process $server 2>/dev/null || true
  wait 2>/dev/null || true
  rm -rf "$scratch"
}
trap clean_up EXIT

fail() {
  echo "$(basename "$0"): $*" >&2
  exit 1
}

# wait_until WHAT COMMAND...: the limit is generous, since it only bounds a failure.
wait_until() {
  local what=$1 deadline=$((SECONDS + 120))
  shift
  until "$@"; do
    ((SECONDS < deadline)) || fail "gave up waiting until $what"
    [[ -z $window_process ]] || kill -0 "$window_process" 2>/dev/null ||
      fail "the window closed before $what"
    sleep 0.2
  done
}

# start_display WIDTH HEIGHT
start_display() {
  Xvfb -displayfd 3 -screen 0 "$1x$2x24" -nolisten tcp -noreset 3>"$scratch/display" 2>/dev/null &
  server=$!
  wait_until "Xvfb starts" test -s "$scratch/display"
  DISPLAY=:$(<"$scratch/display")
  export DISPLAY
}

find_window() {
  window=$(xdotool search --onlyvisible --name "$1" 2>/dev/null | head -1)
  [[ -n $window ]]
}

# open_window SETTINGS COMMAND...
open_window() {
  mkdir -p "$XDG_CONFIG_HOME/pushturn"
  echo "$1" >"$XDG_CONFIG_HOME/pushturn/settings.json"
  shift
  "$@" &
  window_process=$!
  wait_until "the window opens" find_window pushturn
  # With no window manager, nothing else gives it the keyboard.
  xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
}

close_window() {
  kill "$window_process"
  wait "$window_process" 2>/dev/null || true
  window_process=
}
