# docker compose up --build, then http://127.0.0.1:8000/
services:
  hearts:
    build: .
    environment:
      REDIS_URL: redis://redis:6379
    ports:
      - 127.0.0.1:8000:8000 # to serve other machines: 8000:8000
    depends_on:
      redis:
        condition: service_healthy
    restart: unless-stopped

  # It has no password, so publish no port of it.
  redis:
    image: redis:7-alpine
    command: >-
      redis-server --appendonly yes --appendfsync always
      --maxmemory 1gb --maxmemory-policy noeviction
    volumes:
      - games:/data
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 5s
    restart: unless-stopped

volumes:
  games:
