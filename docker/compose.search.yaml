# Add to compose.yaml to index knowledge in Elasticsearch.
x-client: &client
  environment:
    DOCSEP_SEARCH_URL: http://elastic:${ELASTIC_PASSWORD:?Set it in docker/.env}@elasticsearch:9200
  depends_on:
    elasticsearch: { condition: service_healthy }

services:
  web: *client
  worker: *client
  trainer: *client

  elasticsearch:
    image: elasticsearch:9.1.5
    restart: unless-stopped
    user: "1000:0"
    environment:
      discovery.type: single-node
      xpack.security.enabled: "true"
      ELASTIC_PASSWORD: ${ELASTIC_PASSWORD:?Set it in docker/.env}
      ES_JAVA_OPTS: -Xms2g -Xmx2g
    volumes: ["search:/usr/share/elasticsearch/data"]
    healthcheck:
      test: [CMD-SHELL, 'curl --fail --silent --user "elastic:$$ELASTIC_PASSWORD" http://127.0.0.1:9200/_cluster/health']
      interval: 10s
      start_period: 2m

volumes:
  search:
