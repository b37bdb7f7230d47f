# From the top of the checkout: docker build -f docker/Dockerfile -t mapgen .
ARG BASE=debian:bookworm-slim

FROM $BASE AS build
WORKDIR /source
COPY . .
RUN scripts/package

FROM $BASE
COPY --from=build /source/build/mapgen_*.deb /tmp/
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl /tmp/mapgen_*.deb \
    && rm -rf /tmp/mapgen_*.deb /var/lib/apt/lists/* \
    && useradd --uid 10001 --shell /usr/sbin/nologin mapgen
USER 10001
ENV MAPGEN_HOST=0.0.0.0 MAPGEN_PORT=8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=5s \
    CMD curl --fail --silent --show-error --noproxy '*' "http://127.0.0.1:$MAPGEN_PORT/health" || exit 1
ENTRYPOINT ["mapgen"]
CMD ["serve"]
