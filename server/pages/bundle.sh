#!/bin/sh
# Builds the pages, and writes C that holds each file both plain and gzipped.
# Usage: bundle.sh OUTPUT DEPFILE SCRATCH_FOLDER
set -eu
top=$(cd "$(dirname "$0")/../.." && pwd)
clients=$top/clients
folder=$3/built

if [ ! -d "$clients/node_modules" ]; then
    echo "the pages need their packages: run 'npm ci' in $clients, or set -Dpages=disabled" >&2
    exit 1
fi

rm -rf "$folder"
"$clients/web/tools/build.sh" "$folder" --minify
for file in "$folder"/*; do
    gzip -9 -n <"$file" >"$file.gz"
done
"$top/tools/embed.sh" rp_page_files built "$folder"/* >"$1"

# Folders are listed too, so that a new file is noticed.
{
    printf '%s: ' "$1"
    find "$clients/web/src" "$clients/web/static" "$clients/web/tools/build.sh" "$clients/js/src" \
        "$clients/package-lock.json" "$top/tools/embed.sh" | sed 's/[ #]/\\&/g' | tr '\n' ' '
    echo
} >"$2"
