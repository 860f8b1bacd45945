FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -buildvcs=auto -trimpath -ldflags='-s -w' -o /out/hovershell ./cmd/hovershell
RUN mkdir /out/data

FROM scratch
# The authorities' certificates are needed only for --domain.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/hovershell /usr/bin/hovershell
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
ENV HOVERSHELL_DATA=/data
VOLUME /data
EXPOSE 2222 8080
# Without this, Docker takes any signal for a stop, and after SIGHUP would not restart a crashed server.
STOPSIGNAL SIGTERM
HEALTHCHECK --interval=30s --timeout=5s --start-period=30s CMD ["/usr/bin/hovershell", "health"]
ENTRYPOINT ["/usr/bin/hovershell"]
