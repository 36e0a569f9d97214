#!/bin/sh
# dist.sh FOLDER: packs a built Belay and its native libraries into a tarball there, and prints its name.
set -eu
scripts=$(dirname "$0")
version=$(sed -n 's|^  <version>\(.*\)</version>|\1|p' "$scripts/../pom.xml")
name=belay-$version-linux-$(uname -m)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$scripts/install.sh" "$work/$name"
native=$work/$name/lib/belay/native
licences=$work/$name/share/belay/licenses
mkdir -p "$licences" "$1"

ldd "$native/libbelay_fastdds.so" >"$work/needed"
if grep 'not found' "$work/needed" >&2; then
  echo "dist: source the ROS installation that Belay was built with" >&2
  exit 1
fi
# All but the C library, which has to be the machine's own.
sed -n 's/^[[:space:]]*\([^ ]*\) => \(.*\) (0x.*/\1 \2/p' "$work/needed" |
  grep -Ev '^(ld-linux[^ ]*|lib(c|m|dl|rt|pthread|resolv)\.so[^ ]*) ' |
  while read -r library path; do
    install -m 644 "$path" "$native/$library"
    package=$(dpkg-query --search "*/$(basename "$(readlink -f "$path")")" 2>/dev/null | sed 's/[:,].*//; q')
    if [ -f "/usr/share/doc/$package/copyright" ]; then
      cp "/usr/share/doc/$package/copyright" "$licences/$library.txt"
    else
      echo "dist: found no licence for $library: add it before you pass the tarball on" >&2
    fi
  done

tar -C "$work" --owner=0 --group=0 --sort=name -czf "$1/$name.tar.gz" "$name"
echo "$1/$name.tar.gz"
