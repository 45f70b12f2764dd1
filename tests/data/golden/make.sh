#!/bin/sh
# Makes this version's golden data folder, by playing matches on the server in BUILD_DIR. Once a
# version is released, its folder stays as it is; tests/e2e/replays/golden.c takes up every one.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
build=${1:-$here/../../../build/test}

ninja -C "$build"
version=$("$build/riposte" --version)
RIPOSTE_GOLDEN_FOLDER="$here/${version##* }" \
    "$build/tests/e2e/e2e" --filter 'golden/a_folder_made_today_*'
