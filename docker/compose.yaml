# One server: run `docker compose up -d` in this folder. Options go in a file named .env beside this one.
name: stampede

services:
  stampede:
    image: stampede
    container_name: stampede
    pull_policy: build
    build:
      context: ..
      dockerfile: docker/Dockerfile
    # Passed on from .env or the shell, if set.
    environment:
      STAMPEDE_PUBLIC_ADDRESS:
      STAMPEDE_PASSWORD:
    ports:
      - "7460:7460/tcp"
      - "7460:7460/udp"
      - "7461:7461/tcp"
    volumes:
      - data:/data
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges]
    logging:
      driver: json-file
      options:
        max-size: 10m

volumes:
  data:
    name: stampede
