# shellcheck shell=sh disable=SC2154,SC2034 # run.sh shares its variables
# How the cost grows with the players, up to 3,000 on one core. It draws the chart for the manual.

# shellcheck source=tests/bench/peers/measure.sh
. "$here/peers/measure.sh"

seconds=5
servers='floor-udp udp tcp'
if has_colyseus; then servers="$servers colyseus"; fi
: >"$scratch/points"
for players in 500 1000 2000 3000; do
    # shellcheck disable=SC2086 # one word for each server
    {
        measure "${RUNS:-1}" $servers
        print_table $servers
    }
    # More players would tell nothing new of another server that has fallen behind.
    remaining=
    for name_of in $servers; do
        echo "$name_of $players $(median "$name_of" cpu) $(median "$name_of" rate)" \
            "$(json_number turns_per_player_second <"$scratch/summary.$name_of")" >>"$scratch/points"
        if [ "$name_of" = udp ] || holds_rate "$name_of"; then remaining="$remaining $name_of"; fi
    done
    servers=$remaining
done
report 'updates a second for 3,000 on UDP' "$(median udp rate)" '>= 29.5'
report 'inputs a second that the bots managed' \
    "$(json_number turns_per_player_second <"$scratch/summary.udp")" '>= 29.5'
awk -f "$here/crowds/chart.awk" "$scratch/points" >"$build/cost.svg"
echo "  The chart is $build/cost.svg"
