# Neo4j with its Browser, and bibgraph beside it. docs/docker.md has the commands.
name: bibgraph

x-bibgraph: &bibgraph
  build:
    context: ..
    dockerfile: docker/Dockerfile
  user: ${BIBGRAPH_USER:-1000:1000}
  init: true
  environment: &environment
    NEO4J_URI: bolt://neo4j:7687
    NEO4J_USERNAME: neo4j
    NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 characters or more, with no slash}
    BIBGRAPH_BROKER: redis://broker:6379/0
  volumes:
    - ${BIBGRAPH_DATA:-..}:/data

services:
  # Neo4j's image would restart for ever on such a password. Compose prints this service's name.
  password-needs-8-characters-and-no-slash:
    image: &neo4j neo4j:5.26.30-community
    network_mode: none
    environment:
      PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 characters or more, with no slash}
    entrypoint:
      - sh
      - -c
      - |
        case $$PASSWORD in
          */*) echo "Neo4j's image refuses a NEO4J_PASSWORD with a slash in it." >&2; exit 1 ;;
          ????????*) ;;
          *) echo "Neo4j refuses a NEO4J_PASSWORD of under 8 characters." >&2; exit 1 ;;
        esac

  neo4j:
    image: *neo4j
    depends_on:
      password-needs-8-characters-and-no-slash: { condition: service_completed_successfully }
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 characters or more, with no slash}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://localhost:7474"]
      interval: 5s
      retries: 30

  bibgraph:
    <<: *bibgraph
    profiles: [cli]
    environment:
      <<: *environment
      BIBGRAPH_CACHE: /data/.bibgraph-cache # so that OCR outlasts the container
    depends_on:
      neo4j: { condition: service_healthy }

  # It has no password, so it publishes no port: only these containers reach it.
  broker:
    image: redis:7.2.10-alpine
    profiles: [queue]
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes"]
    volumes:
      - queue:/data
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      retries: 10

  worker:
    <<: *bibgraph
    profiles: [queue]
    restart: unless-stopped
    command: [worker]
    volumes:
      - ${BIBGRAPH_DATA:-..}:/data:ro
    depends_on:
      neo4j: { condition: service_healthy }
      broker: { condition: service_healthy }

volumes:
  graph:
  queue:
