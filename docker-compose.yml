# `docker compose up -d` hosts games; `docker compose --profile bot up -d` adds a bot.
services:
  server:
    build: .
    image: nimatron
    command: ["serve", "--data", "/data"]
    environment:
      # The address for invites, since a container does not know its own.
      - NIMATRON_PUBLIC_URL
    ports:
      - "7357:7357"
    volumes:
      - data:/data
    healthcheck:
      test: ["CMD", "curl", "-fsS", "http://127.0.0.1:7357/healthz"]
      interval: 10s
      timeout: 3s
      retries: 3
    restart: unless-stopped

  # Off by default, since a bot that always seeks takes the first person who arrives.
  bot:
    build: .
    image: nimatron
    profiles: ["bot"]
    command: ["bot", "server", "--level", "medium"]
    volumes:
      - bot:/data
    depends_on:
      server:
        condition: service_healthy
    restart: unless-stopped

volumes:
  data:
  bot:
