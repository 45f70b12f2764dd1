#!/bin/sh
# Runs a Criterion program one test at a time, since parallel tests can lose their time limits.
# Criterion exits 0 when it has found no test at all, so the count is checked too.
set -eu
log=$(mktemp)
trap 'rm -f "$log"' EXIT

status=0
"$@" --jobs 1 >"$log" 2>&1 || status=$?
cat "$log"
[ "$status" = 0 ] || exit "$status"
if ! grep -q 'Synthesis: Tested: [1-9]' "$log"; then
    echo "$1 ran no test" >&2
    exit 1
fi
