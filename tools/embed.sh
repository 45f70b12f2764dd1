#!/bin/sh
# Prints C that defines `const rp_files SYMBOL` with the given files, named by their paths after ROOT.
# Usage: embed.sh SYMBOL ROOT FILE...
set -eu
symbol=$1
root=$2
shift 2

echo '#include "base/files.h"'
index=0
for file; do
    echo "static const uint8_t file_${index}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    index=$((index + 1))
done

echo 'static const rp_file files[] = {'
index=0
for file; do
    echo "{\"${file##*"$root"/}\", {file_$index, sizeof file_$index - 1}},"
    index=$((index + 1))
done
echo '};'
echo "const rp_files $symbol = {files, $index};"
