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
# ASan records no stack for each allocation, and uses freed memory again sooner, which is then still
# in the cache. Running a fault's input again shows the stacks.
status=0
ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=32 TMPDIR=$folder/tmp UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1 \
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
