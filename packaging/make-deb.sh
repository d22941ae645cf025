#!/usr/bin/env bash
# usage: make-deb.sh BUILD FOLDER
# Packs a finished build whose prefix is /usr into FOLDER, and prints the package's path. ./dev package runs this.
set -euo pipefail
umask 022

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
build=$(realpath "$1")
destination=$(realpath "$2")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# dpkg-shlibdeps and dpkg-gencontrol expect a source package around them.
mkdir "$scratch/debian"
cd "$scratch"
tree=$scratch/debian/tracewalk
meson install -C "$build" --no-rebuild --quiet --destdir "$tree" >&2
library=$(find "$tree" -type f -name 'libtracewalk.so.*')
binaries=("$tree/usr/bin/tracewalk" "$library")
version=$(pkg-config --modversion "${library%/*}/pkgconfig/tracewalk.pc")
maintainer="${DEBFULLNAME:-The tracewalk authors} <${DEBEMAIL:-nobody@tracewalk.invalid}>"
{
	printf 'Source: tracewalk\nMaintainer: %s\n' "$maintainer"
	cat "$here/control"
} >debian/control
printf 'tracewalk (%s) unstable; urgency=medium\n\n  * Version %s.\n\n -- %s  %s\n' "$version" "$version" "$maintainer" \
	"$(date --rfc-email --date="@${SOURCE_DATE_EPOCH:-$EPOCHSECONDS}")" >debian/changelog

strip --strip-unneeded --remove-section=.comment "${binaries[@]}"
chmod 644 "$library"
find "$tree/usr/share/man" -type f -exec gzip -9n {} +
# Debian's zsh looks for site-functions only in /usr/local.
mv "$tree"/usr/share/zsh/{site-functions,vendor-completions}
documents=$tree/usr/share/doc/tracewalk
install -D --mode=644 "$here/../LICENSE" "$documents/copyright"
gzip -9n <"$here/../README.md" >"$documents/README.md.gz"
gzip -9n <debian/changelog >"$documents/changelog.gz"

mkdir "$tree/DEBIAN"
echo 'activate-noawait ldconfig' >"$tree/DEBIAN/triggers"
echo "libtracewalk ${library##*.so.} tracewalk (>= $version)" >"$tree/DEBIAN/shlibs"
(cd "$tree" && find usr -type f -print0 | sort -z | xargs -0 md5sum) >"$tree/DEBIAN/md5sums"
dpkg-shlibdeps --warnings=1 "${binaries[@]}" >&2
dpkg-gencontrol -P"$tree" >&2

package=$destination/tracewalk_${version}_$(dpkg --print-architecture).deb
dpkg-deb --root-owner-group --build "$tree" "$package" >/dev/null
echo "$package"
