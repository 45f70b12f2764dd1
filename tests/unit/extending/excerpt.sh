#!/bin/sh
# Prints the blocks of C in a page of the manual whose first line names the file FILE.
set -eu
page=$1
file=$2
awk -v title="/* $file */" '$0 == title { copying = 1 } /^```/ { copying = 0 } copying' "$page" |
    sed 's|"server/game/nim/nim.h"|"manual_nim.h"|'
