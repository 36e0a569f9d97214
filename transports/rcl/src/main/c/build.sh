#!/bin/sh
# build.sh OUTPUT_DIR JAVA_HOME: builds the bridge against the sourced librcl. With none, it leaves no bridge.
set -eu
sources=$(dirname "$0")
output=$1
manifest=
rm -rf "$output"

set -- -isystem "$2/include" -isystem "$2/include/linux"
prefixes=${AMENT_PREFIX_PATH:-}
IFS=:
for prefix in $prefixes; do
  if [ -z "$manifest" ] && [ -f "$prefix/lib/librcl.so" ] && [ -d "$prefix/include/rcl" ]; then
    manifest=$prefix/share/rcl/package.xml
    set -- "$@" "-L$prefix/lib"
  fi
  for headers in "$prefix"/include/rc[lu]* "$prefix"/include/rmw "$prefix"/include/rosidl_* \
    "$prefix"/include/*_interfaces "$prefix"/include/service_msgs; do
    [ ! -d "$headers" ] || set -- "$@" -isystem "$headers"
  done
done
[ -n "$manifest" ] || exit 0

mkdir -p "$output"
# No RPATH: the bridge is to run on whichever installation of this distribution is sourced.
"${CC:-cc}" -shared -fPIC -O2 -s -Wall -Wextra -Werror -Wno-unused-parameter -Wl,-z,now "$@" \
  -o "$output/libbelay_rcl.so" "$sources/bridge.c" -Wl,--no-as-needed -lrcl -ldl
sed -n 's|.*<version>\([0-9]*\.[0-9]*\).*|\1|p' "$manifest" >"$output/rcl-version"
