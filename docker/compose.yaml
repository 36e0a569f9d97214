# The simulated robot and a mission, each in its own container:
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

  mission:
    <<: *belay
    command: [run, /opt/belay/share/belay/examples/demo.xml, --distro, jazzy]
    # Compose stops the mission first, so that the robot is still there to confirm its cancels.
    depends_on: [robot]

networks:
  robot:
    # Discovery stays between the containers.
    internal: true
