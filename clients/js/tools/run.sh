#!/bin/sh
# Runs TypeScript files in Node, which cannot read them itself before version 22.
# Usage: run.sh [--test] FILE...
set -eu

options=--enable-source-maps
if [ "$1" = --test ]; then
    options="$options --test --test-concurrency=2 --test-reporter=spec"
    shift
fi
rm -rf build/run
esbuild "$@" --bundle --platform=node --format=esm --packages=external --sourcemap \
    --outdir=build/run --entry-names='[name]' --log-level=warning
# shellcheck disable=SC2086 # the options are several words
exec node $options build/run/*.js
