#!/bin/sh
# test-ros.sh MAVEN...: the body of make test-ros, which sets TRANSPORT, RMW, PART and ONLY.
set -euf

sourced() {
  echo "$AMENT_PREFIX_PATH" | tr : '\n' | while read -r prefix; do
    [ ! -e "$prefix/$1" ] || echo "$prefix/$1"
  done | grep .
}

if [ -z "$TRANSPORT" ]; then
  TRANSPORT="fastdds rcl"
  if sourced share/rcljava/java/rcljava.jar >/dev/null; then
    TRANSPORT="$TRANSPORT rcljava"
  else
    echo "test-ros: rcljava is not sourced, so its transport is left out"
  fi
fi

rmws=$RMW
if [ -z "$rmws" ]; then
  for rmw in rmw_cyclonedds_cpp rmw_fastrtps_cpp rmw_fastrtps_dynamic_cpp; do
    if sourced "lib/lib$rmw.so" >/dev/null; then
      rmws="$rmws $rmw"
      [ "$rmw" != rmw_fastrtps_cpp ] || break
    fi
  done
fi

# Not the old slf4j and the backends that rcljava installs.
rcljava_jars() {
  sourced share | while read -r share; do
    find -L "$share" -maxdepth 3 -path '*/java/*' \( -name rcljava.jar -o -name rcljava_common.jar \
      -o -name 'commons-lang3*.jar' -o -name '*_messages.jar' \)
  done | paste -sd,
}

failed=
attempt() {
  what=$1
  shift
  echo "test-ros: $what"
  "$@" || failed="$failed
  $what"
}

# transport_suites TRANSPORT RMW MAVEN...
transport_suites() {
  transport=$1 rmw=$2
  shift 2
  suites=ProviderContractTest,RclTransportTest,NativeMemoryTest,TransportHaltingTest
  suites=$suites,ProcessExitTest,GuardianTest,SupervisionTest,RclJavaExampleTest
  set -- env "RMW_IMPLEMENTATION=$rmw" "$@"
  if [ "$transport" = rcljava ]; then
    attempt "rcljava's own tests, $rmw" "$@" --projects transports/rcljava '-Dtest=dev/belay/rcljava/real/*Test'
    set -- "$@" "-Dmaven.test.additionalClasspath=$(rcljava_jars)"
  fi
  attempt "the suites on $transport, ${rmw:-no RMW}" "$@" --projects integration-tests -Dbelay.ros \
    "-Dbelay.transport=$transport" "-Dtest=$suites"
}

case $PART in
  all | transport | robot) ;;
  *)
    echo "test-ros: PART is all, transport or robot, not $PART" >&2
    exit 2
    ;;
esac
for transport in $TRANSPORT; do
  if [ "$PART" != robot ] && [ "$transport" = fastdds ]; then
    transport_suites fastdds '' "$@"
  elif [ "$PART" != robot ]; then
    for rmw in $rmws; do
      transport_suites "$transport" "$rmw" "$@"
    done
  fi
  if [ "$PART" != transport ]; then
    attempt "the robot on $transport" "$@" --projects integration-tests -Dbelay.ros \
      "-Dbelay.transport=$transport" "-Dbelay.rmw=$RMW" "-Dtest=dev/belay/it/ros/$ONLY"
  fi
done

if [ -n "$failed" ]; then
  echo "test-ros: these failed:$failed" >&2
  exit 1
fi
