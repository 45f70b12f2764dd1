# shellcheck shell=sh disable=SC2154,SC2034 # run.sh shares its variables
# What 1,000 players cost, beside the floor and Colyseus. RUNS=N sets how many runs make a median.

# shellcheck source=tests/bench/peers/measure.sh
. "$here/peers/measure.sh"

# Takes a column and two servers.
ratio() {
    awk "BEGIN { printf \"%.2f\", $(median "$2" "$1") / $(median "$3" "$1") }"
}

later_than() {
    awk "BEGIN { printf \"%.1f\", $(median "$1" gap) - $(median "$2" gap) }"
}

players=1000
seconds=10
peer=
if has_colyseus; then peer=colyseus; fi
# shellcheck disable=SC2086 # it may be empty
{
    measure "${RUNS:-3}" floor-udp udp floor-tcp tcp ws $peer
    measure 1 udp-150ms udp-recorded
    print_table floor-udp udp udp-150ms udp-recorded floor-tcp tcp ws $peer
}

report 'CPU: udp / its floor' "$(ratio cpu udp floor-udp)" '<= 1.25'
report 'p99 gap: udp - its floor (ms)' "$(later_than udp floor-udp)" '<= 3'
for stream in tcp ws; do
    report "CPU: $stream / its floor" "$(ratio cpu $stream floor-tcp)" '<= 1.2'
    report "p99 gap: $stream - its floor (ms)" "$(later_than $stream floor-tcp)" '<= 3'
done
report 'disk writes (GB a day)' "$(median udp disk)" '< 20'
if [ -n "$peer" ]; then
    report 'CPU: udp / Colyseus' "$(ratio cpu udp colyseus)" '<= 1 / 3'
    report 'CPU: tcp / Colyseus' "$(ratio cpu tcp colyseus)" '<= 0.5'
    report 'CPU: ws / Colyseus' "$(ratio cpu ws colyseus)" '<= 0.5'
    report 'payload: udp / Colyseus' "$(ratio payload udp colyseus)" '<= 0.4'
    report 'memory: udp / Colyseus' "$(ratio resident udp colyseus)" '<= 0.125'
    holds_rate colyseus || echo '  (Colyseus fell behind, so its CPU and payload are for less work.)'
fi
