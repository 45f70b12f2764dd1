#!/bin/sh
# Builds the page into a folder.
# Usage: build.sh FOLDER [ESBUILD_OPTION...]
set -eu

mkdir -p "$1"
out=$(cd "$1" && pwd)
shift
cd "$(dirname "$0")/.."
cp static/* "$out"
../node_modules/.bin/esbuild game=src/main.ts admin=src/admin/main.ts --bundle --format=esm --target=es2022 \
    --conditions=riposte-source --outdir="$out" --log-level=warning --log-override:empty-glob=silent "$@"
