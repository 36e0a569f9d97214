#!/bin/sh
# stage.sh CLI_JAR CLASS_PATH: lays out bt-cli/target/belay, the folder that Belay runs from. Maven calls it.
set -eu
root=$(dirname "$0")/..
stage=$root/bt-cli/target/belay

rm -rf "$stage"
mkdir -p "$stage/jars" "$stage/native"
cp "$1" "$stage/jars/belay-cli.jar"
echo "$2" | tr : '\n' | grep '\.jar$' | while read -r jar; do
  cp "$jar" "$stage/jars/"
done
cp "$root/transports/fastdds/target/native/libbelay_fastdds.so" "$stage/native/"
install -m 755 "$root"/bt-cli/src/main/sh/* "$stage/"
cp "$root/bt-cli/src/main/trees/rehearsal.xml" "$stage/"

# Without the archive Belay only starts later, and prepare says so.
"$stage/prepare" || true
