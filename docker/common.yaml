# What the other files' DocSEP services extend.
services:
  docsep:
    image: docsep
    build: { context: .., dockerfile: docker/Dockerfile }
    restart: unless-stopped
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    volumes: ["data:/data"]
    environment: # one with no value is passed on only if it is set
      DOCSEP_STORAGE_URL:
      AWS_ENDPOINT_URL:
      AWS_DEFAULT_REGION:
      AWS_ACCESS_KEY_ID:
      AWS_SECRET_ACCESS_KEY:
      DOCSEP_LLM_URL:

  worker:
    extends: docsep
    environment:
      DOCSEP_ALIVE_FILE: /tmp/alive
      DOCSEP_LLM_KEY:
      HF_TOKEN:
    healthcheck:
      test: [CMD-SHELL, "find /tmp/alive -mmin -1 | grep -q alive"]
      start_period: 60s

  cards:
    image: docsep:cuda
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args: { TORCH: cuda }
    shm_size: 2gb
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: all, capabilities: [gpu] }]
