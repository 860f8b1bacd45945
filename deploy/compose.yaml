# docker compose -f deploy/compose.yaml up -d
name: hovershell
services:
  hovershell:
    build: ..
    image: hovershell
    # Not unless-stopped, which `docker kill --signal HUP` turns off.
    restart: always
    ports:
      - "2222:2222"
      - "8080:8080"
    environment:
      HOVERSHELL_DRAIN: 30s
    # Longer than the drain, or Docker kills the server before it has finished.
    stop_grace_period: 45s
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
volumes:
  data:
