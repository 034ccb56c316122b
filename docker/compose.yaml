# A team's server. docs/operators.md has the steps; the settings go in docker/.env.
name: docsep

x-addresses: &addresses
  DATABASE_URL: postgresql://docsep:${POSTGRES_PASSWORD:?Set it in docker/.env}@postgres:5432/docsep
  DOCSEP_BROKER_URL: redis://:${REDIS_PASSWORD:?Set it in docker/.env}@redis:6379/0

x-worker: &worker
  extends: { file: common.yaml, service: worker }
  environment: *addresses
  depends_on:
    web: { condition: service_healthy } # it migrates

services:
  web:
    extends: { file: common.yaml, service: docsep }
    command: [docsep, serve, --no-workers, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: *addresses
      DOCSEP_URL:
      DOCSEP_PROXY: "*" # the port is open only to this machine
      DOCSEP_OIDC_URL:
      DOCSEP_OIDC_NAME:
      DOCSEP_OIDC_CLIENT_ID:
      DOCSEP_OIDC_SECRET:
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  worker:
    <<: *worker
    command: [docsep, worker, --queue, default]

  trainer:
    <<: *worker
    command: [docsep, worker, --queue, gpu]

  postgres:
    image: postgres:18
    restart: unless-stopped
    user: postgres
    # By default it would log each failing statement and row, with the documents' text in them.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    shm_size: 256mb
    environment:
      POSTGRES_USER: docsep
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in docker/.env}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, docsep]
      interval: 5s

  redis:
    image: redis:8
    restart: unless-stopped
    user: redis
    command: [sh, -c, 'echo "requirepass $$REDISCLI_AUTH" > /tmp/redis.conf && exec redis-server /tmp/redis.conf']
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?Set it in docker/.env}
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s

volumes:
  data:
  postgres:
  redis:
