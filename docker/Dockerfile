# From the root of the checkout:
#   docker build -f docker/Dockerfile -t belay .
#   docker build -f docker/Dockerfile -t belay --build-arg BASE=ros:jazzy-ros-core .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /src
COPY scripts/install-packages.sh scripts/packages-build.txt scripts/
# On a ros: image the bridge is built on ROS's own Fast DDS.
ARG SOURCE_ROS='setup=/opt/ros/${ROS_DISTRO:-none}/setup.sh; [ ! -f "$setup" ] || . "$setup"'
RUN eval "$SOURCE_ROS" && scripts/install-packages.sh scripts/packages-build.txt
COPY . .
RUN eval "$SOURCE_ROS" && make dist && mkdir /opt/belay \
    && tar -xzf dist/belay-*.tar.gz -C /opt/belay --strip-components=1

FROM ${BASE}
COPY scripts/install-packages.sh scripts/packages-run.txt /tmp/
# Java's packages need the manual's folder, which slim images lack.
RUN mkdir -p /usr/share/man/man1 && /tmp/install-packages.sh /tmp/packages-run.txt \
    && rm -rf /tmp/* /var/lib/apt/lists/* /var/cache/apt/archives/*.deb \
    && useradd --uid 10001 --create-home belay
COPY --from=build /opt/belay /opt/belay
COPY docker/entrypoint /usr/local/bin/belay-entrypoint
ENV PATH=/opt/belay/bin:${PATH}
RUN /opt/belay/lib/belay/prepare || true
USER 10001
WORKDIR /home/belay
ENTRYPOINT ["/usr/local/bin/belay-entrypoint"]
CMD ["demo"]
