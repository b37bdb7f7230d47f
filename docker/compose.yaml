# docker compose -f docker/compose.yaml up --build
name: mapgen

x-replica: &replica
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment:
    # Replicas agree on every cell as long as they share a release, a seed, presets and packs.
    MAPGEN_HOST: 0.0.0.0
    MAPGEN_SEED: ${MAPGEN_SEED:-0}
    MAPGEN_PUBLIC_URL: ${MAPGEN_PUBLIC_URL:-}
  # mapgen sizes its memory budget from this.
  mem_limit: 512m
  read_only: true
  restart: unless-stopped
  stop_grace_period: 60s

services:
  mapgen-1: *replica
  mapgen-2: *replica
  mapgen-3: *replica

  nginx:
    image: nginx:stable-alpine
    user: nginx
    ports:
      - "127.0.0.1:8080:8080"
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    restart: unless-stopped
    depends_on:
      mapgen-1: {condition: service_healthy, restart: true}
      mapgen-2: {condition: service_healthy, restart: true}
      mapgen-3: {condition: service_healthy, restart: true}
