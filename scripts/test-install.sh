#!/bin/sh
# Tries the committed state as a user would, outside the checkout: a clone runs the demo, installs
# the command and the jars, and another Maven project runs a tree on those jars.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  cat "$work/log"
  echo "FAILED: $1" >&2
  exit 1
}

run() {
  echo "Running $*"
  "$@" >"$work/log" 2>&1 || fail "$*"
}

printed() {
  grep -qF -e "$1" "$work/log" || fail "it should have printed \"$1\""
}

# Nothing is installed in the user's Maven repository. It only lends what it has downloaded, as links.
mkdir "$work/repository"
if [ -d "$HOME/.m2/repository" ]; then
  cp -Rs "$HOME/.m2/repository/." "$work/repository"
  rm -rf "$work/repository/dev/belay"
  find "$work/repository" -type l ! -name '*.jar' ! -name '*.pom' -delete
fi
export MAVEN_OPTS="${MAVEN_OPTS:-} -Dmaven.repo.local=$work/repository"

git clone --quiet "file://$root" "$work/my clone"
cd "$work/my clone"
run make demo
printed "ended with SUCCESS"
mkdir -p examples/sprayer/target
run make install PREFIX="$work/my prefix"
run test ! -e "$work/my prefix/share/belay/examples/sprayer/target"
run make install-jars
cp -R integration-tests/src/test/consumer "$work"
cd "$work/consumer"
rm -rf "$work/my clone"

run "$work/my prefix/bin/belay" check "$work/my prefix/share/belay/examples/demo.xml"
printed "demo.xml: ok"
version=$("$work/my prefix/bin/belay" --version | cut -d ' ' -f 2)
for library in core msg msg-standard ros2 transport-fastdds transport-rcl rcljava-mapping nav2 sim monitor mission; do
  jars=$work/repository/dev/belay/belay-$library/$version/belay-$library-$version
  run jar --list --file "$jars-sources.jar"
  printed .java
  run jar --list --file "$jars-javadoc.jar"
  printed index.html
done

run mvn --batch-mode --quiet "-Dbelay.version=$version" compile exec:exec
printed "The tree ended with SUCCESS"
printed "No SLF4J providers were found"
echo "The installation works."
