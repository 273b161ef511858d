# `docker compose up -d` hosts games; `docker compose --profile bot up -d` adds a bot.
# `docker compose up -d balancer` hosts them on two nodes and PostgreSQL instead; see docs/nodes.md.
# The variables come from a file named .env in this folder.
services:
  server:
    build: .
    image: nimatron
    command: ["serve", "--data", "/data"]
    environment:
      # The address for invites, since a container does not know its own.
      NIMATRON_PUBLIC_URL: ${NIMATRON_PUBLIC_URL:-}
    ports:
      - "7357:7357"
    volumes:
      - data:/data
    healthcheck: &healthcheck
      test: ["CMD", "curl", "-fsS", "http://127.0.0.1:7357/healthz"]
      interval: 10s
      timeout: 3s
      retries: 3
    restart: unless-stopped

  # Off by default, since a bot that always seeks takes the first person who arrives.
  bot:
    build: .
    profiles: ["bot"]
    command: ["bot", "server", "--level", "medium"]
    volumes:
      - bot:/data
    depends_on:
      server:
        condition: service_healthy
    restart: unless-stopped

  database:
    image: postgres:17
    profiles: ["nodes"]
    environment:
      POSTGRES_USER: nim
      POSTGRES_PASSWORD: ${NIMATRON_DATABASE_PASSWORD:-}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "nim"]
      interval: 2s
      retries: 30
    restart: unless-stopped

  # A node publishes no port, so any proxy that reaches it is the balancer.
  node-1: &node
    build: .
    profiles: ["nodes"]
    command: ["serve", "--data", "/data", "--no-announce", "--trusted-proxy", "0.0.0.0/0"]
    environment:
      NIMATRON_DATABASE: postgres://nim:${NIMATRON_DATABASE_PASSWORD:-}@database/nim?sslmode=disable
      NIMATRON_PUBLIC_URL: ${NIMATRON_BALANCER_URL:-}
    healthcheck: *healthcheck
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

  node-2: *node

  balancer:
    image: haproxy:3.2
    profiles: ["nodes"]
    ports:
      - "7358:7357"
    volumes:
      - ./deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    depends_on:
      - node-1
      - node-2
    restart: unless-stopped

volumes:
  data:
  bot:
  database:
