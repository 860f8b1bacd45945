# Put NATS_PASSWORD in deploy/.env, as docs/deployment.md says. Then: docker compose -f deploy/compose-cluster.yaml up -d
# It has the name and the volume of compose.yaml, so that server's data becomes the home's.
name: hovershell

x-settings: &settings
  HOVERSHELL_NATS: nats://hovershell:${NATS_PASSWORD:?choose one of letters and digits}@nats:4222

x-node: &node
  image: hovershell
  # Not unless-stopped, which `docker kill --signal HUP` turns off.
  restart: always
  depends_on:
    nats:
      condition: service_healthy
  # Longer than a round, which a node finishes when the next release has other rules.
  stop_grace_period: 11m
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  # It publishes no port: whoever reaches NATS controls the arcade.
  nats:
    image: nats:2.14-alpine
    restart: always
    command: [--config, /etc/hovershell/nats.conf]
    # The password is no argument, since every user of the machine can read those.
    environment:
      # NATS parses a variable's value, and would take a password such as 12ab for a number.
      QUOTED_PASSWORD: '"${NATS_PASSWORD}"'
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8222/healthz"]
      interval: 5s
    volumes:
      - nats:/data
      - ./nats.conf:/etc/hovershell/nats.conf:ro

  home:
    <<: *node
    build: ..
    ports:
      - "2222:2222"
      - "8080:8080"
    environment:
      <<: *settings
      HOVERSHELL_NODE: home
      HOVERSHELL_HOME: "true"
      HOVERSHELL_ROLE: edge
      HOVERSHELL_DRAIN: 3m
    volumes:
      - data:/data

  rooms-1:
    <<: *node
    pull_policy: never
    environment:
      <<: *settings
      HOVERSHELL_NODE: rooms-1
      HOVERSHELL_ROLE: rooms
    # Results wait here while NATS is out of reach.
    volumes:
      - rooms-1:/data

  rooms-2:
    <<: *node
    pull_policy: never
    environment:
      <<: *settings
      HOVERSHELL_NODE: rooms-2
      HOVERSHELL_ROLE: rooms
    volumes:
      - rooms-2:/data

volumes:
  data:
  nats:
  rooms-1:
  rooms-2:
