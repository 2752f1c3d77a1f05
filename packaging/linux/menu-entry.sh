#!/bin/sh
# Gives this folder's Zidara VTT a menu entry, its file type and the zidara-vtt command, for you alone.
#   ./menu-entry.sh           add them (again, if the folder has moved)
#   ./menu-entry.sh remove    take them away
set -eu
here=$(dirname "$(readlink -f "$0")")
share=${XDG_DATA_HOME:-$HOME/.local/share}
command=$HOME/.local/bin/zidara-vtt

case ${1:-add} in
add)
    mkdir -p "$share" "$(dirname "$command")"
    cp -R "$here/share/." "$share"
    ln -sf "$here/zidara-vtt" "$command"
    # A desktop may not have ~/.local/bin on its PATH.
    {
        grep -v '^Exec=' "$here/share/applications/zidara-vtt.desktop"
        printf 'Exec="%s" --desktop %%f\n' "$command"
    } >"$share/applications/zidara-vtt.desktop"
    echo "Zidara VTT is in your menu."
    ;;
remove)
    (cd "$here/share" && find . -type f) | while read -r file; do rm -f "$share/$file"; done
    if [ -L "$command" ]; then rm "$command"; fi
    echo "Zidara VTT is out of your menu. Your campaigns and settings are untouched."
    ;;
*)
    echo "Usage: $0 [remove]" >&2
    exit 2
    ;;
esac
# Not every desktop has these.
update-mime-database "$share/mime" 2>/dev/null || true
update-desktop-database "$share/applications" 2>/dev/null || true
