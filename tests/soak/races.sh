#!/bin/sh
# Runs the suites that exercise threads, and a minute's soak of a hub and a node, on a server built
# with ThreadSanitizer. Reports go to files, so that one counts even if a test kills its server.
# Usage: races.sh SANITISED_BUILD_FOLDER E2E_PROGRAM
set -eu
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$1" && pwd)
SUITES='@(crashes|suspending|disk|cluster_*|passwords|tokens|privacy|careers|characters|shop|reload|puzzle_solutions|recording|forgetting|console_backup)/*'

reports=$build/reports
rm -rf "$reports"
mkdir "$reports"
export TSAN_OPTIONS="log_path='$reports/report'"

status=0
RIPOSTE_TESTED_SERVER=$build/riposte "$here/../support/run_criterion.sh" "$2" --filter "$SUITES" ||
    status=1
python3 -B "$here/soak.py" "$build" 1 --cluster || status=1
if grep -rh '^SUMMARY' "$reports" | sort | uniq -c | grep . >&2; then
    echo "races: the reports are in $reports" >&2
    exit 1
fi
echo 'races: ThreadSanitizer reported nothing'
exit $status
