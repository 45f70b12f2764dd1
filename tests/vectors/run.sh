#!/bin/sh
# Runs its arguments if there is reference data. Meson reports the status 77 as a skip.
if [ -z "${RIPOSTE_VECTORS:-}" ]; then
    echo 'Skipped: RIPOSTE_VECTORS names no folder of reference data.'
    exit 77
fi
exec "$@"
