# shellcheck shell=sh disable=SC2154,SC2034 # run.sh shares its variables
# How the cost grows with the players, up to 3,000 on one core. It draws the chart for the manual.

# shellcheck source=tests/bench/peers/measure.sh
. "$here/peers/measure.sh"

runs=${RUNS:-1}
peer=
if has_colyseus; then peer=colyseus; fi
: >"$scratch/points"
for players in 250 1000 2000 3000; do
    # By then it has fallen far behind, and takes minutes to seat them.
    [ $players -le 2000 ] || peer=
    servers="floor-udp udp tcp $peer"
    # shellcheck disable=SC2086 # one word for each server
    {
        measure $servers
        print_table $servers
    }
    for name_of in $servers; do
        echo "$name_of $players $(median "$name_of" cpu) $(median "$name_of" rate)" >>"$scratch/points"
    done
done
report 'updates a second for 3,000 on UDP' "$(median udp rate)" '>= 29.5'
awk -f "$here/crowds/chart.awk" "$scratch/points" >"$build/cost.svg"
echo "  The chart is $build/cost.svg"
