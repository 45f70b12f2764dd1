# A cluster on one machine: Caddy, NATS, a hub and two nodes. Copy a node for each further core.
#
#   printf 'DOMAIN=game.example.com\nNATS_TOKEN=t%s\n' "$(openssl rand -hex 24)" >.env
#   docker compose up -d
name: riposte

x-server: &server
  build:
    context: ../..
    dockerfile: deploy/container/Containerfile
  restart: unless-stopped
  stop_grace_period: 20s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536
  depends_on: [nats]
  secrets: [nats-token]

x-settings: &settings
  RIPOSTE_SERVE_HTTP_LISTEN: 0.0.0.0:7781
  RIPOSTE_SERVE_ALLOW_HOST: ${DOMAIN:?give the name that players use}
  RIPOSTE_SERVE_TRUST_PROXY: 172.29.78.2
  RIPOSTE_SERVE_NATS: nats://nats:4222
  RIPOSTE_SERVE_NATS_TOKEN_FILE: /run/secrets/nats-token
  RIPOSTE_SERVE_LOG_FORMAT: json

services:
  hub:
    <<: *server
    ports: ["7780:7780"]
    volumes: ["hub:/var/lib/riposte"]
    environment:
      <<: *settings
      RIPOSTE_SERVE_ROLE: hub

  node-1:
    <<: *server
    ports: ["7801:7780", "7801:7780/udp"]
    volumes: ["node-1:/var/lib/riposte"]
    environment:
      <<: *settings
      RIPOSTE_SERVE_ROLE: node
      RIPOSTE_SERVE_NODE_NAME: node-1
      RIPOSTE_SERVE_ROOM_ADDRESS: ${DOMAIN}:7801
      RIPOSTE_SERVE_ROOM_URL: wss://${DOMAIN}/nodes/1/ws

  node-2:
    <<: *server
    ports: ["7802:7780", "7802:7780/udp"]
    volumes: ["node-2:/var/lib/riposte"]
    environment:
      <<: *settings
      RIPOSTE_SERVE_ROLE: node
      RIPOSTE_SERVE_NODE_NAME: node-2
      RIPOSTE_SERVE_ROOM_ADDRESS: ${DOMAIN}:7802
      RIPOSTE_SERVE_ROOM_URL: wss://${DOMAIN}/nodes/2/ws

  nats:
    image: nats:2
    restart: unless-stopped
    command: ["--auth", "${NATS_TOKEN:?give a long random word}"]

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]
    environment:
      DOMAIN: ${DOMAIN}
    networks:
      default:
        ipv4_address: 172.29.78.2

# Caddy has a fixed address, outside the range of the others, so that it alone is trusted.
networks:
  default:
    ipam:
      config:
        - subnet: 172.29.78.0/24
          gateway: 172.29.78.1
          ip_range: 172.29.78.128/25

secrets:
  nats-token:
    environment: NATS_TOKEN

volumes:
  hub:
  node-1:
  node-2:
  caddy:
