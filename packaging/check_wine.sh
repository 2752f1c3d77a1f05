#!/usr/bin/env bash
# Builds the Windows setup under wine, then installs, smoke-tests, upgrades and uninstalls it.
#
#   sudo apt install --no-install-recommends wine wine64 nsis fonts-wine xvfb xauth x11-utils \
#       binutils-mingw-w64-x86-64
#   packaging/check_wine.sh [build|check]
#
# It also needs micromamba, for a Windows Python. Everything stays under build/wine.
set -euo pipefail
if [ -z "${IN_OWN_DISPLAY:-}" ]; then
    # Through a pipe, because Python under wine won't start if its output is a file.
    IN_OWN_DISPLAY=1 xvfb-run --auto-servernum --server-args="-screen 0 1920x1080x24" "$0" "$@" </dev/null 2>&1 | cat
    exit
fi
cd "$(dirname "$0")/.."
root=$PWD work=$PWD/build/wine
python=$work/python
export LC_ALL=C.UTF-8 WINEDEBUG=-all WINEPREFIX
export WINEDLLOVERRIDES="mscoree,mshtml=;winemenubuilder.exe=d;winedbg.exe=d;ucrtbase=n,b"
unset ZIDARA_VTT_HOME QT_QPA_PLATFORM
# shellcheck source=packaging/checks.sh
. packaging/checks.sh

windows_python() {
    cmp -s packaging/pins.txt "$python/pins.txt" && return
    rm -rf "$python"
    micromamba create --yes --quiet --prefix "$python" --override-channels --channel conda-forge \
        --platform win-64 python=3.11
    # A stray twin of Lib, which Windows can't tell from it.
    rm -rf "${python:?}/lib"
    python3 -m pip install --quiet --no-compile --no-deps --upgrade --platform win_amd64 \
        --python-version 3.11 --target "$python/Lib/site-packages" -r packaging/pins.txt
    cp packaging/pins.txt "$python"
}

new_windows() {
    WINEPREFIX=$work/$1
    trap 'wineserver --kill || true' EXIT
    rm -rf "$WINEPREFIX"
    WINEDLLOVERRIDES="$WINEDLLOVERRIDES;ucrtbase=b" wine wineboot --init
    wine winecfg -v win10
    wineserver --wait
    # Wine's own C runtime lacks functions that numpy calls.
    cp --remove-destination "$python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32/"
    # libvips takes random numbers from a part of Windows that wine 8 lacks. An older call does the same.
    local primitives=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    if [ ! -e "$primitives" ]; then
        printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$work/random.def"
        x86_64-w64-mingw32-ld --shared --entry=0 -o "$primitives" "$work/random.def"
    fi
    # Wine links Documents and the like to the real ones.
    find "$WINEPREFIX/drive_c/users" -maxdepth 2 -type l -delete -exec mkdir {} \;
}

build() {
    step "Building"
    new_windows builder
    WINEPATH="Z:$python;Z:$python/Library/bin" wine "$python/python.exe" packaging/build.py --freeze
    wineserver --wait
    rm -rf "$WINEPREFIX" dist/*-setup.exe
    python3 packaging/build.py --wrap windows
}

registered() { wine reg query "$@" 2>/dev/null; }
on_path() { registered 'HKCU\Environment' /v Path | grep -F 'Zidara VTT' >/dev/null; }

check() {
    step "Installing on a new Windows, which has no Python"
    new_windows user
    local setup=("$root"/dist/*-setup.exe) user=("$WINEPREFIX"/drive_c/users/*/AppData)
    local installed="${user[0]}/Local/Programs/Zidara VTT" kept=$work/kept.sha256
    local shortcut="${user[0]}/Roaming/Microsoft/Windows/Start Menu/Programs/Zidara VTT.lnk"
    local folder="$WINEPREFIX/drive_c/Parties d'été"
    wine "${setup[0]}" /S
    demand "it has a menu entry" test -f "$shortcut"
    demand "it is listed among the apps" registered 'HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\zidara-vtt'
    demand "the command is on the PATH" on_path

    step "Smoke test"
    python3 packaging/smoke.py --folder "$folder" -- wine "$installed/zidara-vtt.exe"

    step "Opening a campaign as a double click does"
    # Windows shows a user's file types among the machine's. Wine 8 doesn't.
    for key in .zidara ZidaraVTT.Campaign; do
        wine reg copy "HKCU\\Software\\Classes\\$key" "HKLM\\Software\\Classes\\$key" /s /f >/dev/null
    done
    wine start "C:\\Parties d'été\\Château d'Été.zidara"
    demand "its window opens" window_appears "Château d'Été · Zidara VTT"
    demand "the setup refuses while it runs" fails wine "${setup[0]}" /S
    wine taskkill /im "Zidara VTT.exe"
    wineserver --wait

    step "Upgrading and uninstalling"
    cp "$folder/Château d'Été.zidara" "$installed/beside.zidara"
    demand "it wrote settings" test -d "${user[0]}/Local/zidara-vtt"
    find "$folder" "${user[0]}/Local/zidara-vtt" "$installed/beside.zidara" -type f -exec sha256sum {} + >"$kept"
    touch "$installed/_internal/stale.dll"
    wine "${setup[0]}" /S
    demand "an upgrade clears old libraries" test ! -e "$installed/_internal/stale.dll"
    demand "it still runs" wine "$installed/zidara-vtt.exe" --version
    wine "$installed/Uninstall.exe" /S
    wineserver --wait
    demand "the program is gone" test "$(ls "$installed")" = beside.zidara
    demand "the menu entry is gone" test ! -e "$shortcut"
    demand "the file type is gone" fails registered 'HKCU\Software\Classes\.zidara'
    demand "it is off the PATH" fails on_path
    demand "campaigns and settings are untouched" sha256sum --quiet --check "$kept"
}

mkdir -p "$work"
windows_python
[ "${1:-}" = check ] || build
[ "${1:-}" = build ] || check
