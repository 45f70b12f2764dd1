# shellcheck shell=sh disable=SC2154,SC2034 # run.sh shares its variables
# Measuring the standard workload on any of the servers. Each has the first core, and its players
# the second. Figures are taken from outside, in the same way for all. Set `players` and
# `seconds` first.

colyseus=$build/colyseus

has_colyseus() {
    node -e 'process.exit(parseInt(process.versions.node) < 22 ? 1 : 0)' 2>/dev/null || {
        echo '  (Colyseus is left out: it needs Node 22 or later)'
        return 1
    }
    mkdir -p "$colyseus"
    cp "$here"/peers/colyseus/*.js "$colyseus"
    cmp -s "$here/peers/colyseus/package.json" "$colyseus/installed" && return
    cp "$here/peers/colyseus/package.json" "$colyseus"
    # Without its peer packages, one of which is a monitoring agent.
    (cd "$colyseus" && npm install --silent --ignore-scripts --legacy-peer-deps --no-package-lock --no-audit --no-fund)
    cp "$colyseus/package.json" "$colyseus/installed"
}

# Takes the server's command, and its load's up to the port.
start_peer() {
    choose_cores
    # shellcheck disable=SC2086 # a program and its argument
    launch env NODE_ENV=production $1
    : >"$scratch/summary"
    # shellcheck disable=SC2086
    taskset -c "$bot_core" $2 "${address#*:}" "$players" $((seconds + 1)) >"$scratch/summary" &
    bots=$!
    wait_until "$bots" grep -q measuring "$scratch/summary"
}

# Takes the transport, then the bots' further options.
start_riposte() {
    # shellcheck disable=SC2086 # it may be empty
    start_server ${server_options:-}
    start_swarm summary --rules skirmish --bots "$players" --seconds $((seconds + 3)) --spin --transport "$@"
    wait_until "${bots# }" has_players "$players"
    sleep 2
}

# Prints nanoseconds: now, those that the server has run, and those that it has lost to other
# processes or to the hypervisor; and then the bytes that it has had written to disk. To wait for
# its own threads is no loss.
sample() {
    awk -v now="$(date +%s%N)" -v core="cpu$server_core" -v hz="$(getconf CLK_TCK)" -v main="/task/$server/" '
        FILENAME ~ /schedstat/ { ran += $1; lost += index(FILENAME, main) ? $2 : -$1 }
        $1 == core { stolen = $9 * 1e9 / hz }
        $1 == "write_bytes:" { written = $2 }
        END { printf "%s %.0f %.0f %.0f %.0f\n", now, ran, lost, stolen, written }' \
        /proc/"$server"/task/*/schedstat /proc/stat /proc/"$server"/io
}

# Takes a server's name. Prints one run's figures, in the order of `columns`.
run_once() {
    server_options=
    case $1 in
    floor-*) start_peer "$build/tests/bench/peers/floor-server ${1#*-}" "$build/tests/bench/peers/floor-load ${1#*-}" ;;
    colyseus) start_peer "node $colyseus/server.js" "node $colyseus/load.js" ;;
    udp-150ms) start_riposte udp --latency 150 ;;
    udp-recorded)
        [ -d "$scratch/recorded" ] || "$build/riposte" init "$scratch/recorded" >/dev/null
        sed -i '/replay: false/d' "$scratch/recorded/skirmish.yaml"
        server_options="--pack $scratch/recorded"
        start_riposte udp
        ;;
    *) start_riposte "$1" ;;
    esac
    before=$(sample)
    sleep "$seconds"
    after=$(sample)
    resident=$(awk '/^VmRSS/ { print $2 / 1024 }' "/proc/$server/status")
    finish_swarms
    cp "$scratch/summary" "$scratch/summary.$1"
    kill "$server"
    wait "$server" 2>/dev/null || true
    server=
    echo "$before $after" | awk -v players="$players" -v resident="$resident" \
        -v rate="$(summary updates_per_player_second)" -v gap="$(summary update_gap_p99_ms)" \
        -v payload="$(summary payload_bytes_per_player_second)" '{
        spent = $6 - $1
        lost = ($8 > $3 ? $8 - $3 : 0) + $9 - $4
        printf "%.0f %.1f %.0f %.1f %.2f %.1f %.1f\n", ($7 - $2) / spent * 1e6 / players, resident, payload,
            gap, rate, ($10 - $5) / spent * 86400, lost / spent * 100
    }'
}

columns='cpu resident payload gap rate disk noise'

is_disturbed() {
    awk '{ exit $7 <= 6 }' "$scratch/run"
}

# Takes a server's name. A run that has lost over 6% of its core is discarded, and made again.
run_undisturbed() {
    for _ in 1 2 3; do
        run_once "$1" >"$scratch/run"
        if ! is_disturbed; then
            cat "$scratch/run" >>"$scratch/runs.$1.$players"
            return
        fi
        echo "  (a run of $1 is discarded: it lost $(cut -d' ' -f7 "$scratch/run")% of its core)"
    done
}

# Takes how many runs, then the servers. They take turns, so that a slow minute falls on all alike.
measure() {
    runs=$1
    shift
    for name_of in "$@"; do : >"$scratch/runs.$name_of.$players"; done
    for _ in $(seq "$runs"); do
        for name_of in "$@"; do run_undisturbed "$name_of"; done
    done
    for name_of in "$@"; do
        [ -s "$scratch/runs.$name_of.$players" ] || die "every run of $name_of was disturbed; the machine is too busy"
    done
}

# Takes a server's name and a column.
median() {
    # shellcheck disable=SC2086 # one line for each column
    field=$(printf '%s\n' $columns | grep -nx "$2" | cut -d: -f1)
    cut -d' ' -f"$field" "$scratch/runs.$1.$players" | sort -n |
        awk '{ sorted[NR] = $1 } END { print sorted[int((NR + 1) / 2)] }'
}

holds_rate() {
    awk "BEGIN { exit $(median "$1" rate) < 29.5 }"
}

print_table() {
    layout='  %-14s%10s%9s%10s%9s%11s%10s%9s\n'
    # shellcheck disable=SC2059
    printf "$layout" "$players players" 'CPU us/s' 'RSS MiB' 'down B/s' 'p99 ms' 'updates/s' 'GB a day' 'noise %'
    for name_of in "$@"; do
        # shellcheck disable=SC2046,SC2059 # one word for each column
        printf "$layout" "$name_of" $(for column in $columns; do median "$name_of" "$column"; done)
    done
}
