# shellcheck shell=bash
# What check_debian.sh and check_wine.sh share.

step() { printf '\n== %s\n' "$1"; }

# demand WHAT COMMAND...
demand() {
    if "${@:2}" >/dev/null; then
        echo "ok: $1"
    else
        echo "It is not true that $1." >&2
        exit 1
    fi
}

fails() { ! "$@"; }

window_appears() {
    for _ in $(seq 120); do
        xwininfo -root -tree 2>/dev/null | grep -F "$1" && return
        sleep 1
    done
    return 1
}
