# shellcheck shell=sh disable=SC2154,SC2034 # run.sh shares its variables
"$build/tests/bench/puzzle/puzzle" >"$scratch/summary"
report 'pieces' "$(summary pieces)"
report 'turn-and-undo pairs a second' "$(summary pairs_per_second)" '>= 1000000'
report 'events in a turn' "$(summary events_per_turn)"
report 'undo at turn 5, ns' "$(summary early_undo_ns)"
report 'undo at turn 5,000, ns' "$(summary late_undo_ns)"
report 'late against early' "$(summary undo_ratio)" '<= 1.2'
