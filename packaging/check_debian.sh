#!/usr/bin/env bash
# Installs the .deb in dist/ on a new minimal Debian, with only what it depends on. Then it smoke-tests,
# reinstalls and removes it, and tries the tarball there too.
#
#   sudo apt install debootstrap xvfb xauth x11-utils
#   sudo packaging/check_debian.sh
#
# The mirror and release are those of this machine's apt, or else MIRROR and SUITE.
set -euo pipefail
if [ "$(id -u)" != 0 ]; then
    echo "debootstrap and chroot need root. Run this with sudo." >&2
    exit 1
fi
if [ -z "${IN_OWN_DISPLAY:-}" ]; then
    # With mounts and processes of its own, nothing is left behind however it ends.
    IN_OWN_DISPLAY=1 exec xvfb-run --auto-servernum --server-args="-screen 0 1920x1080x24" \
        unshare --mount --pid --fork --kill-child "$0" "$@"
fi
cd "$(dirname "$0")/.."
work=$PWD/build/debian
base=$work/base debian=$work/system home=$work/system/home/gm
export LC_ALL=C.UTF-8
# shellcheck source=packaging/checks.sh
. packaging/checks.sh

from_apt() { apt-get indextargets --format "\$($1)" 'Label: Debian' 'Identifier: Packages' | sed -n 1p; }
clean=(env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin LC_ALL=C.UTF-8)
as_root=(chroot "$debian" "${clean[@]}" DEBIAN_FRONTEND=noninteractive "http_proxy=${http_proxy:-}")
as_gm=(chroot --userspec=1000:1000 "$debian" "${clean[@]}" HOME=/home/gm "DISPLAY=$DISPLAY")
apt_get() { "${as_root[@]}" apt-get -qq --yes --no-install-recommends -o Dpkg::Use-Pty=0 "$@" >>"$work/apt.log"; }

step "Making a minimal Debian"
if [ ! -e "$work/base.done" ]; then
    mirror=${MIRROR:-$(from_apt REPO_URI)} suite=${SUITE:-$(from_apt CODENAME)}
    : "${mirror:?This machine has no Debian mirror. Set MIRROR and SUITE.}" "${suite:?Set SUITE too.}"
    rm -rf "$base"
    mkdir -p "$base"
    debootstrap --variant=minbase "$suite" "$base" "$mirror" >"$work/debootstrap.log"
    touch "$work/base.done"
fi
rm -rf "$debian" "$work/apt.log"
cp -a "$base" "$debian"
cp /etc/hosts /etc/resolv.conf "$debian/etc/"
mount -t proc proc "$debian/proc"
"${as_root[@]}" useradd --uid 1000 --create-home gm
install -o 1000 -g 1000 -m 600 "$XAUTHORITY" "$home/.Xauthority"
install -o 1000 -g 1000 -d "$home/Parties d'été"

step "Installing"
install -m 644 dist/*.deb "$debian/tmp/zidara-vtt.deb"
apt_get update
apt_get install /tmp/zidara-vtt.deb
demand "this Debian has no Python" test ! -e "$debian/usr/bin/python3"
demand "it has a menu entry" test -f "$debian/usr/share/applications/zidara-vtt.desktop"
unresolved() {
    "${as_root[@]}" LD_LIBRARY_PATH=/opt/zidara-vtt/_internal \
        find /opt/zidara-vtt -type f -name '*.so*' -exec ldd {} + 2>&1 | grep 'not found' >&2
}
demand "every library finds what it links to" fails unresolved

step "Smoke test, as an ordinary user"
python3 packaging/smoke.py --folder "$home/Parties d'été" -- \
    "${as_gm[@]}" env --chdir "/home/gm/Parties d'été" zidara-vtt

step "Opening a campaign as a double click does"
"${as_gm[@]}" zidara-vtt --desktop "/home/gm/Parties d'été/Château d'Été.zidara" &
demand "its window opens" window_appears "Château d'Été · Zidara VTT"
kill $!
wait $! || true

step "Reinstalling and removing"
demand "it wrote settings" test -d "$home/.config/zidara-vtt"
find "$home" -type f -exec sha256sum {} + >"$work/kept.sha256"
apt_get install --reinstall /tmp/zidara-vtt.deb
demand "it still runs" "${as_gm[@]}" zidara-vtt --version
apt_get purge zidara-vtt
demand "the program is gone" test -z "$(find "$debian" -xdev -path "$home" -prune -o -path "$debian/tmp" -prune -o -iname '*zidara*' -print)"
demand "campaigns and settings are untouched" sha256sum --quiet --check "$work/kept.sha256"

step "The tarball"
tar -xf dist/*.tar.xz -C "$home/Parties d'été"
"${as_gm[@]}" "/home/gm/Parties d'été/zidara-vtt/menu-entry.sh"
demand "it opens a campaign" "${as_gm[@]}" /home/gm/.local/bin/zidara-vtt \
    "/home/gm/Parties d'été/Château d'Été.zidara" --screenshot /home/gm/portable
"${as_gm[@]}" "/home/gm/Parties d'été/zidara-vtt/menu-entry.sh" remove
demand "its menu entry is gone" test ! -e "$home/.local/share/applications/zidara-vtt.desktop"
