# The alerts and the dashboard look for the job "riposte".
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: riposte
    static_configs:
      # Each server's metrics-listen. Add 127.0.0.1:27800 for riposte-node@7800, and so on.
      - targets: [127.0.0.1:9780]
