#!/bin/sh
# install-packages.sh LIST: installs what is missing of a list of Debian packages.
# A line of the list is a package, or several as "first choice | second choice".
set -eu

[ -z "${BELAY_SKIP_PACKAGES:-}" ] || exit 0

has() {
  command -v "$1" >/dev/null 2>&1
}

# Looks in the prefixes where the build will look.
has_header() {
  echo "${AMENT_PREFIX_PATH:-}:${CMAKE_PREFIX_PATH:-}:/usr/local:/usr" | tr : '\n' | {
    while read -r prefix; do
      [ -n "$prefix" ] && [ -d "$prefix/include/$1" ] && exit 0
    done
    exit 1
  }
}

# What came from elsewhere counts too, such as a vendor's JDK or the Fast DDS of a sourced ROS.
present() {
  case $1 in
    *-jdk-headless)
      version=$("${JAVA_HOME:+$JAVA_HOME/bin/}javac" -version 2>&1 | sed -n 's/^javac \([0-9]*\).*/\1/p')
      [ "${version:-0}" -ge 17 ]
      return
      ;;
    maven) has mvn && return ;;
    make | g++ | cmake | git | clang-format | shellcheck | chromium) has "$1" && return ;;
    libfastrtps-dev | libfastdds-dev) { has_header fastdds || has_header fastrtps; } && return ;;
    libfastcdr-dev) has_header fastcdr && return ;;
  esac
  dpkg-query --show --showformat '${Status}' "$1" 2>/dev/null | grep -q 'ok installed'
}

choices() {
  echo "$1" | tr '|' ' '
}

missing=$(sed 's/#.*//; s/[[:space:]]//g; /^$/d' "$1" | while read -r line; do
  for package in $(choices "$line"); do
    present "$package" </dev/null && continue 2
  done
  echo "$line"
done)
[ -n "$missing" ] || exit 0

give_up() {
  {
    echo "Belay needs these, named here as Debian names them, and $1:"
    echo "$missing" | sed 's/|/ or /g; s/^/  /'
    echo "Install them. If they are there under other names, set BELAY_SKIP_PACKAGES=1."
  } >&2
  exit 1
}

has apt-get || give_up "this system has no apt"
sudo=
if [ "$(id -u)" != 0 ]; then
  has sudo || give_up "you are not root and there is no sudo"
  sudo=sudo
fi

apt_get() {
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 --yes -qq "$@"
}

echo "Installing with apt: $(echo "$missing" | sed 's/|.*//' | paste -sd ' ' -)"
# One broken source fails the update, although the others may have all that is needed.
apt_get update || true
set --
for line in $missing; do
  for package in $(choices "$line"); do
    if LC_ALL=C apt-cache policy "$package" | grep -q 'Candidate: [0-9]'; then
      set -- "$@" "$package"
      continue 2
    fi
  done
  give_up "apt does not offer $line"
done
apt_get install --no-install-recommends "$@"
