#!/bin/sh
# bench.sh LAUNCHES ROWS: the halt benchmark, in a network namespace that has only loopback.
set -eu
work=benchmarks/target/bare
jar=benchmarks/target/benchmarks.jar

cmake -S benchmarks/src/main/cpp -B "$work" -Wno-dev >/dev/null
cmake --build "$work" >/dev/null

# A robot's own ROS settings would send Belay and the bare programs to different places.
for name in $(env | sed -nE 's/^((ROS2?|RMW|FASTRTPS|FASTDDS)_\w*)=.*/\1/p'); do
  unset "$name"
done

# shellcheck disable=SC2016 # The inner shell expands them.
exec unshare --map-root-user --net sh -ec '
  PATH=$PATH:/sbin
  ip link set lo up multicast on
  ip route add 224.0.0.0/4 dev lo
  exec "$@"' sh \
  java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp "$jar" dev.belay.benchmarks.halt.HaltBenchmark \
  bin/belay "$work/bare" "$jar" "$1" "$2"
