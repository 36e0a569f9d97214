#!/bin/sh
# Tries the committed state as a user would, outside the checkout: a clone runs the demo, installs
# the command and the jars, and another Maven project runs a tree on those jars.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# expect TEXT COMMAND...: the command succeeds and prints the text.
expect() {
  text=$1
  shift
  echo "Running $*"
  if ! "$@" >"$work/log" 2>&1 || ! grep -qF "$text" "$work/log"; then
    cat "$work/log"
    echo "FAILED: it should succeed and print \"$text\"" >&2
    exit 1
  fi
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
expect "ended with SUCCESS" make demo
expect install.sh make install PREFIX="$work/my prefix"
expect -Ppublish make install-jars
cp -R integration-tests/src/test/consumer "$work"
cd "$work/consumer"
rm -rf "$work/my clone"

expect "demo.xml: ok" "$work/my prefix/bin/belay" check "$work/my prefix/share/belay/examples/demo.xml"
version=$("$work/my prefix/bin/belay" --version | cut -d ' ' -f 2)
for library in core msg msg-standard ros2 transport-fastdds rcljava-mapping nav2 sim monitor; do
  jars=$work/repository/dev/belay/belay-$library/$version/belay-$library-$version
  expect .java jar --list --file "$jars-sources.jar"
  expect index.html jar --list --file "$jars-javadoc.jar"
done

expect "The tree ended with SUCCESS" mvn --batch-mode --quiet "-Dbelay.version=$version" compile exec:exec
cp "$work/log" "$work/output"
expect "No SLF4J providers were found" cat "$work/output"
echo "The installation works."
