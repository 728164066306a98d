# Detent listens on loopback only, so each desk runs an agent as its user, which sends the metrics on:
#   prometheus --enable-feature=agent --config.file=prometheus.yml
global:
  external_labels:
    desk: desk-12
scrape_configs:
  - job_name: detent
    scrape_interval: 2m
    authorization:
      credentials_file: token # a link to ~/.local/share/detent/token
    static_configs:
      - targets: ["127.0.0.1:7417"]
remote_write:
  - url: https://prometheus.example.org/api/v1/write
