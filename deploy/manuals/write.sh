#!/bin/sh
# Prints a manual page, shell completion or a Markdown table, from a program's own option table.
# Usage: write.sh man|markdown PROGRAM [COMMAND]
#        write.sh bash|zsh|fish|commands PROGRAM
set -eu
here=$(dirname "$0")
format=$1 program=$2
shift 2

# Takes the command, if any. See read.awk.
describe() {
    echo "@command $(basename "$program")${1:+ $1}"
    "$program" "$@" --help | sed '/^Options:$/,$d'
    echo '@options'
    "$program" "$@" --help=table
}

list_commands() {
    "$program" --help | sed -n '/^Commands, each with a --help/,/^$/s/^  \([a-z]*\).*/\1/p'
}

case $format in
commands)
    list_commands
    exit
    ;;
man | markdown) description=$(describe "$@") ;;
*) description=$(describe && for command in $(list_commands); do describe "$command"; done) ;;
esac
printf '%s\n' "$description" |
    awk -v version="$("$program" --version)" -f "$here/read.awk" -f "$here/$format.awk"
