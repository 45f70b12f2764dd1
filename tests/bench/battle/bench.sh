# shellcheck shell=sh disable=SC2154 # run.sh shares its variables
"$build/tests/bench/battle/battle" >"$scratch/summary"
report 'actions a second' "$(summary actions_per_second)" '>= 1000000'
report 'actions in a battle' "$(summary actions_per_battle)"
report 'events for an action' "$(summary events_per_action)"
