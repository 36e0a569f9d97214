# Maven does the building. docs/deploying.md and CONTRIBUTING.md describe the targets.
PREFIX ?= /usr/local
MVN ?= mvn
MAKEFLAGS += --no-print-directory

# rcljava is in no registry, so its transport is built only where a sourced prefix has it.
RCLJAVA_JARS := $(wildcard $(addsuffix /share/rcljava/java/rcljava.jar,$(subst :, ,$(AMENT_PREFIX_PATH))))
MAVEN = $(MVN) --batch-mode --no-transfer-progress $(if $(RCLJAVA_JARS),"-Drcljava.prefix=$(AMENT_PREFIX_PATH)") $(MVNFLAGS)
QUICK := --quiet -Dquick -Dmaven.test.skip
ONE_TEST = $(MAVEN) -Dquick --projects integration-tests --also-make -Dsurefire.failIfNoSpecifiedTests=false test

STAGE := bt-cli/target/belay
BUILT := bt-cli/target/built-from

# Changes with any source file and with the sourced ROS installation. Maven takes long to find that nothing did.
FINGERPRINT = { echo "$$AMENT_PREFIX_PATH"; find pom.xml bom bt-* msg-bindings transports examples \
  \( -name target -o -path '*/src/test' \) -prune -o -type f -printf '%p %s %T@\n' | LC_ALL=C sort; } | cksum

.NOTPARALLEL:
.PHONY: build compile demo test test-install test-ros simulate soak soak-lease bench format dist install install-jars clean build-packages test-packages

build: build-packages compile

# As build, but installs nothing.
compile:
	@set -e; sources=$$($(FINGERPRINT)); \
	if [ "$$sources" != "$$(cat $(BUILT) 2>/dev/null)" ] || [ ! -e $(STAGE)/belay ]; then \
	  echo "Building Belay. The first time takes a few minutes."; \
	  $(MAVEN) $(QUICK) --projects bt-cli --also-make package; \
	  echo "$$sources" >$(BUILT); \
	fi
	@mkdir -p bin && ln -sf ../$(STAGE)/belay bin/belay

demo: build
	@bin/belay demo

# From clean, because the linters run inside the compiler, which skips classes that are up to date.
test: build-packages test-packages
	grep -rlIE --exclude-dir=target '^#!.*[/ ](ba)?sh$$' .ci docker scripts bt-* transports integration-tests benchmarks \
	  | xargs shellcheck
	$(MAVEN) --threads 2 $(if $(CORPUS),"-Dbelay.corpus=$(shell realpath "$(CORPUS)")") clean verify

test-install: build-packages test-packages
	scripts/test-install.sh

# The packaged command against the sourced Nav2, ros2_control and MoveIt. See CONTRIBUTING.md.
ONLY ?= *
PART ?= $(if $(filter *,$(ONLY)),all,robot)
TRANSPORT ?= $(if $(LAUNCHER),fastdds)
DELAY ?= 30
RUNS ?= 20
GOALS ?= 1000
STALLS ?= 5
test-ros:
	@[ -n "$$AMENT_PREFIX_PATH" ] || { echo "make test-ros needs ROS 2 and Nav2: source their setup.bash first." >&2; exit 1; }
	@$(MAKE) $(if $(LAUNCHER),build-packages,build) test-packages
	TRANSPORT='$(TRANSPORT)' RMW='$(RMW)' PART='$(PART)' ONLY='$(ONLY)' scripts/test-ros.sh \
	  $(MAVEN) -Dquick --also-make -Dsurefire.failIfNoSpecifiedTests=false test \
	  -Dbelay.delay=$(DELAY) -Dbelay.runs=$(RUNS) -Dbelay.goals=$(GOALS) -Dbelay.stalls=$(STALLS) \
	  $(if $(LAUNCHER),"-Dbelay.launcher=$(abspath $(LAUNCHER))")

# Random missions under faults, in virtual time. A failure prints the SEED that replays it.
SEED ?= 0
SEEDS ?= 10000
simulate: build-packages
	$(ONE_TEST) -Dtest=SimulationTest -Dbelay.seed=$(SEED) -Dbelay.seeds=$(SEEDS)

# Start-and-halt cycles over DDS, with packet loss and a partition.
CYCLES ?= 10000
soak: build-packages test-packages
	$(ONE_TEST) -Dtest=SoakTest -Dbelay.soak=$(CYCLES)

# A guarded mission with packet loss and busy processors, in which no lease may lapse.
MINUTES ?= 10
soak-lease: build-packages test-packages
	$(ONE_TEST) '-Dtest=GuardTest#loss*' -Dbelay.minutes=$(MINUTES)

# The figures of docs/performance.md. ROWS is a pattern that chooses rows by their title.
LAUNCHES ?= 20
ROWS ?= .
BT_NAVIGATOR := $(wildcard $(addsuffix /lib/nav2_bt_navigator/bt_navigator,$(subst :, ,$(AMENT_PREFIX_PATH))))
JMH := java -jar benchmarks/target/benchmarks.jar -prof dev.belay.benchmarks.core.CpuTime
bench: build test-packages
	$(MAVEN) $(QUICK) --projects benchmarks --also-make package
	@scripts/bench.sh $(LAUNCHES) '$(ROWS)'
	@if echo Ticking | grep -qE '$(ROWS)'; then \
	  $(JMH) 'TickBenchmark|LoadBenchmark' -prof gc && $(JMH) TickBenchmark -jvmArgsAppend -XX:TieredStopAtLevel=1; fi
	@if [ -n "$(BT_NAVIGATOR)" ] && echo Navigator | grep -qE '$(ROWS)'; then \
	  $(ONE_TEST) --quiet -Dbelay.ros -Dtest=NavigatorBenchmark '-Dbelay.rmw=$(RMW)' -Dbelay.rounds=$(LAUNCHES); fi

format: build-packages test-packages
	$(MAVEN) --quiet --projects '!bom' spotless:apply
	clang-format -i transports/fastdds/src/main/cpp/*.[ch]pp transports/rcl/src/main/c/*.[ch] benchmarks/src/main/cpp/*.[ch]pp \
	  integration-tests/src/test/c/*.c integration-tests/src/test/ros/*.[ch]pp \
	  bt-monitor/src/main/resources/dev/belay/monitor/page/*.js

dist: build
	@scripts/dist.sh dist

# After a build it builds nothing, so that sudo leaves no file of root's in the checkout.
install:
	@[ -e $(STAGE)/belay ] && [ -n "$$SUDO_USER" ] || $(MAKE) --no-print-directory build
	scripts/install.sh "$(DESTDIR)$(PREFIX)"
	@[ -n "$(DESTDIR)" ] || "$(PREFIX)/lib/belay/prepare" || true

install-jars: build-packages
	$(MAVEN) $(QUICK) -Ppublish --projects '!integration-tests,!benchmarks,!examples/sprayer,!examples/fleet' install

clean:
	$(MAVEN) --quiet clean
	rm -rf bin dist

build-packages test-packages:
	@scripts/install-packages.sh scripts/packages-$(@:-packages=).txt
