# The simulated robot, its guard and a mission, each in its own container:
#   docker compose -f docker/compose.yaml up --build
x-belay: &belay
  build:
    context: ..
    dockerfile: docker/Dockerfile
    args:
      BASE: ${BASE:-debian:bookworm-slim}
  networks: [robot]

services:
  robot:
    <<: *belay
    command: [sim, --reach, graph, --distro, jazzy]

  # Cancels the mission's goals if its container is killed, or loses the network.
  guard:
    <<: *belay
    command: [guard]
    restart: unless-stopped
    depends_on: [robot]

  mission:
    <<: *belay
    command: [run, /opt/belay/share/belay/examples/demo.xml, --distro, jazzy, --require-guard]
    # Compose stops the mission first, so that the robot is still there to confirm its cancels.
    depends_on: [robot, guard]
    # Time for its cleanups.
    stop_grace_period: 20s

networks:
  robot:
    # Discovery stays between the containers.
    internal: true
