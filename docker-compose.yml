# Two nodes, a durable store and a proxy. docs/hosting.md explains it.
#
#   docker compose up --detach --build                              plain HTTP on port 80
#   SITE=https://cards.example docker compose up --detach --build   with a certificate
name: samedeal

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-node: &node
  <<: *service
  build: .
  # Not `environment`, which would override samedeal.env.
  env_file:
    - deploy/node.env
    - path: samedeal.env
      required: false
  volumes: ["backups:/backups"]
  networks: [front, back]
  depends_on:
    store:
      condition: service_healthy
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import urllib.request as u; u.urlopen("http://127.0.0.1:8000/healthz", timeout=2)
    interval: 10s
    timeout: 5s
    start_period: 30s
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 20s

services:
  store:
    <<: *service
    image: valkey/valkey:8-alpine
    command:
      - valkey-server
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --maxmemory
      - ${STORE_MEMORY:-1gb}
      - --maxmemory-policy
      - noeviction
    volumes: ["store:/data"]
    networks: [back]
    healthcheck:
      test: [CMD-SHELL, "valkey-cli ping | grep -q PONG"]
      interval: 5s
      start_period: 60s
    stop_grace_period: 60s

  node1: *node
  node2: *node

  proxy:
    <<: *service
    image: caddy:2-alpine
    environment:
      SITE: ${SITE:-:80}
      NODES: node1:8000 node2:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]
    depends_on: [node1, node2]

networks:
  front:
  back:
    internal: true

volumes:
  store:
  backups:
  certificates:
