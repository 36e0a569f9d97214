#!/bin/sh
# build.sh WORK_DIR OUTPUT_DIR JAVA_HOME: builds the bridge, unless nothing that it depends on changed.
set -eu
sources=$(dirname "$0")
work=$1
library=$2/libbelay_fastdds.so

inputs() {
  cat "$sources"/*
  echo "${AMENT_PREFIX_PATH:-} ${CMAKE_PREFIX_PATH:-}"
  # An upgrade of Fast DDS changes where its libraries resolve to.
  ldd "$library" 2>/dev/null | cut -d'(' -f1
}

if [ -f "$library" ] && [ "$(inputs | cksum)" = "$(cat "$work/inputs" 2>/dev/null)" ]; then
  exit 0
fi
rm -rf "$work"
cmake -S "$sources" -B "$work" -Wno-dev -DJAVA_HOME="$3" -DCMAKE_LIBRARY_OUTPUT_DIRECTORY="$2"
cmake --build "$work"
inputs | cksum >"$work/inputs"
