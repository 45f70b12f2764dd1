#!/bin/sh
# Runs a Criterion program. Most tests spend their time waiting, so four run at once. Criterion may
# then lose a test's time limit, but each wait has its own, and meson has one for the whole.
# Criterion exits 0 when it has found no test at all, so the count is checked too.
set -eu
log=$(mktemp)
trap 'rm -f "$log"' EXIT

status=0
"$@" --jobs "${RIPOSTE_JOBS:-4}" >"$log" 2>&1 || status=$?
cat "$log"
if [ "$status" != 0 ]; then
    # A leak is found once its test has ended, so Criterion's last line counts that test as passing.
    echo "$1 failed with status $status" >&2
    exit "$status"
fi
if ! grep -q 'Synthesis: Tested: [1-9]' "$log"; then
    echo "$1 ran no test" >&2
    exit 1
fi
