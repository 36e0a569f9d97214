#!/bin/sh
# install.sh PREFIX: copies a built Belay into a prefix.
set -eu
root=$(dirname "$0")/..
stage=$root/bt-cli/target/belay
home=$1/lib/belay
share=$1/share/belay

# What an earlier version left goes, but ament's files in the same folders stay.
rm -rf "$home/jars" "$home/native" "$home/classes.jsa" "$share/examples" "$share/docs"
umask 022
mkdir -p "$1/bin" "$home/jars" "$home/native" "$share"
install -m 644 "$stage"/jars/* "$home/jars/"
install -m 644 "$stage"/native/* "$home/native/"
install -m 644 "$stage/rehearsal.xml" "$home/"
install -m 755 "$stage/belay" "$stage/prepare" "$home/"
ln -sf ../lib/belay/belay "$1/bin/belay"
cp -R "$root/examples" "$root/docs" "$root/LICENSE" "$share/"
rm -rf "$share"/examples/*/target
chmod -R a+rX "$share"
