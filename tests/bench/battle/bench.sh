# shellcheck shell=sh disable=SC2154,SC2034 # run.sh shares its variables
"$build/tests/bench/battle/battle"
