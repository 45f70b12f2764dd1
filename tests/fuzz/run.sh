#!/bin/sh
# Fuzzes the target that FOLDER is named after, and keeps its corpus, log and faults there.
# Usage: run.sh FUZZER FOLDER SECONDS
set -eu

fuzzer=$1 folder=$2 seconds=$3
target=$(basename "$folder")
kept=$(dirname "$0")/inputs/$target
[ -d "$kept" ] || kept=$folder/seeds
rm -rf "$folder/seeds"
mkdir -p "$folder/found" "$folder/tmp"

# With as many edges as a whole server has, the entropic schedule takes three quarters of the time.
# And a long run of mutations mostly builds on one that has already spoilt the input.
status=0
TMPDIR=$folder/tmp UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1 \
    "$fuzzer" --target="$target" --sow="$folder" -dict="$folder/dictionary" \
    -max_total_time="$seconds" -max_len=32768 -timeout=30 -entropic=0 -mutate_depth=2 \
    -artifact_prefix="$folder/" "$folder/found" "$folder/seeds" "$kept" 2>"$folder/log" || status=$?
rm -rf "$folder/tmp"

if [ $status = 0 ]; then
    awk -v target="$target" '$2 == "DONE" { print target ": " substr($1, 2) " runs, " $4 " edges, no fault" }' "$folder/log"
else
    grep -Ev '^(#[0-9]+	|INFO:|Dictionary:|Base64:|	NEW_FUNC)' "$folder/log" >&2
    exit 1
fi
