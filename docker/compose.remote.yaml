# A GPU worker on a machine of its own. With compose.gpu.yaml it gets the cards.
name: docsep-worker

services:
  trainer:
    extends: { file: common.yaml, service: worker }
    command: [docsep, worker, --queue, gpu]
    environment:
      DATABASE_URL: ${DATABASE_URL:?Set it in docker/.env}
      DOCSEP_BROKER_URL: ${DOCSEP_BROKER_URL:?Set it in docker/.env}
      DOCSEP_STORAGE_URL: ${DOCSEP_STORAGE_URL:?Set it in docker/.env}
      DOCSEP_SEARCH_URL:

volumes:
  data:
