groups:
  - name: riposte
    rules:
      - alert: RiposteDown
        expr: up{job="riposte"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer."
          description: See `journalctl -u 'riposte*'`.

      - alert: RiposteRestarting
        expr: changes(process_start_time_seconds{job="riposte"}[15m]) > 2
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} keeps restarting."
          description: The last lines before each start give the cause.

      - alert: RiposteUnhealthy
        expr: riposte_healthy == 0
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot write its databases, or cannot reach NATS."
          description: Logins or new matches are failing. /healthz gives the cause.

      - alert: RiposteDiskFilling
        expr: >-
          riposte_disk_free_bytes < 512 * 2^20
          or predict_linear(riposte_disk_free_bytes[1h], 6 * 3600) < 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} will soon be out of disk."
          description: Make room, or lower replay-space.

      - alert: RiposteDroppingTicks
        expr: rate(riposte_ticks_dropped_total[1m]) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is dropping ticks."
          description: Its arenas run slow. Move players to another node.

      - alert: RiposteTicksSlow
        expr: histogram_quantile(0.99, rate(riposte_tick_seconds_bucket[5m])) > 0.012
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is close to its tick budget."
          description: One tick in a hundred takes over 12 of its 16.7 ms.

      - alert: RiposteLoopBusy
        expr: 1 - rate(riposte_loop_idle_seconds_total[5m]) > 0.8
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has little of its core left."
          description: A process uses one core for all its matches. Add a node.

      - alert: RiposteCommitsSlow
        expr: histogram_quantile(0.99, rate(riposte_commit_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is waiting for its disk."
          description: Every turn and login waits for a commit.

      - alert: RiposteStoreBacklog
        expr: riposte_store_backlog > 4096
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has many writes waiting."
          description: At 8,192 it refuses logins and new rooms.

      - alert: RiposteNearlyFull
        expr: riposte_connections / riposte_connections_limit > 0.9
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has nearly all the connections that it allows."
          description: Raise max-connections, or add a node.

      - alert: RiposteUnavailable
        expr: rate(riposte_requests_refused_total{code=~"unavailable|server_full"}[5m]) > 0.1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is turning players away."
          description: The label `code` says how.

      - alert: RipostePasswordGuessing
        expr: rate(riposte_requests_refused_total{code="bad_login"}[10m]) > 1
        for: 10m
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.instance }} is getting many wrong passwords."
          description: Each address is slowed already.
