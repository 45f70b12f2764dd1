# Cases for `promtool test rules`. In each, server a is in trouble and server b is not.
rule_files: [../../deploy/monitoring/alerts.yml]
evaluation_interval: 30s

tests:
  - name: a restart is no alarm, and a longer absence is
    interval: 30s
    input_series:
      - {series: 'up{job="riposte", instance="a"}', values: 1 0 0 0 0}
      - {series: 'up{job="riposte", instance="b"}', values: 1 0 1 1 1}
    alert_rule_test:
      - {eval_time: 1m, alertname: RiposteDown, exp_alerts: []}
      - eval_time: 2m
        alertname: RiposteDown
        exp_alerts:
          - exp_labels: {job: riposte, instance: a, severity: critical}
            exp_annotations:
              summary: a does not answer.
              description: See `journalctl -u 'riposte*'`.

  - name: one stall is no alarm, and falling behind is
    interval: 30s
    input_series:
      - {series: 'riposte_ticks_dropped_total{instance="a"}', values: 0+20x8}
      - {series: 'riposte_ticks_dropped_total{instance="b"}', values: 0 0 0 0 0 0 90 90 90}
    promql_expr_test:
      - expr: count by (instance, alertname) (ALERTS{alertstate="firing"})
        eval_time: 4m
        exp_samples: [{labels: '{instance="a", alertname="RiposteDroppingTicks"}', value: 1}]

  - name: one slow tick in twenty is too many, and one in a thousand is not
    interval: 1m
    input_series:
      - {series: 'riposte_tick_seconds_bucket{instance="a", le="0.012"}', values: 0+3420x12}
      - {series: 'riposte_tick_seconds_bucket{instance="a", le="0.016667"}', values: 0+3600x12}
      - {series: 'riposte_tick_seconds_bucket{instance="a", le="+Inf"}', values: 0+3600x12}
      - {series: 'riposte_tick_seconds_bucket{instance="b", le="0.012"}', values: 0+3596x12}
      - {series: 'riposte_tick_seconds_bucket{instance="b", le="0.016667"}', values: 0+3600x12}
      - {series: 'riposte_tick_seconds_bucket{instance="b", le="+Inf"}', values: 0+3600x12}
    promql_expr_test:
      - expr: count by (instance, alertname) (ALERTS{alertstate="firing"})
        eval_time: 12m
        exp_samples: [{labels: '{instance="a", alertname="RiposteTicksSlow"}', value: 1}]

  - name: a disk is reported hours before it is full
    interval: 5m
    input_series:
      - {series: 'riposte_disk_free_bytes{instance="a"}', values: 10000000000-200000000x12}
      - {series: 'riposte_disk_free_bytes{instance="b"}', values: 10000000000-1000000x12}
    promql_expr_test:
      - expr: count by (instance, alertname) (ALERTS{alertstate="firing"})
        eval_time: 1h
        exp_samples: [{labels: '{instance="a", alertname="RiposteDiskFilling"}', value: 1}]

  - name: a busy loop, a full house and a failing database
    interval: 1m
    input_series:
      - {series: 'riposte_loop_idle_seconds_total{instance="a"}', values: 0+6x20}
      - {series: 'riposte_loop_idle_seconds_total{instance="b"}', values: 0+30x20}
      - {series: 'riposte_connections{instance="a"}', values: 95x20}
      - {series: 'riposte_connections{instance="b"}', values: 80x20}
      - {series: 'riposte_connections_limit{instance="a"}', values: 100x20}
      - {series: 'riposte_connections_limit{instance="b"}', values: 100x20}
      - {series: 'riposte_healthy{instance="a"}', values: 0x20}
      - {series: 'riposte_healthy{instance="b"}', values: 1x20}
    promql_expr_test:
      - expr: count by (instance, alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{instance="a", alertname="RiposteUnhealthy"}', value: 1}
          - {labels: '{instance="a", alertname="RiposteLoopBusy"}', value: 1}
          - {labels: '{instance="a", alertname="RiposteNearlyFull"}', value: 1}
