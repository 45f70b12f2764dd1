#!/bin/sh
# Provides the servers and tools that tests run, and prints the path of each.
#
#   tools/unpack.sh nginx caddy promtool nats-server
#
# Installing their Debian packages would start them as services, so each program is only copied out
# of its package, into build/tools. That needs no root, and happens once. One that is already on the
# PATH is used as it is.
set -eu

tools=$(cd "$(dirname "$0")/.." && pwd)/build/tools

die() {
    printf 'unpack: %s\n' "$*" >&2
    exit 1
}

# The packages that may hold a program, in the order to try them.
packages_of() {
    case $1 in
    nginx | caddy | nats-server) echo "$1" ;;
    promtool) echo promtool prometheus ;;
    *) die "there is no recipe for '$1'" ;;
    esac
}

# Takes a list of packages, then options for apt-get.
download_any() {
    candidates=$1
    shift
    for package in $candidates; do
        (cd "$scratch" && apt-get -qq "$@" download "$package") 2>>"$scratch/log" && return
    done
    return 1
}

# The system's lists may be stale or missing, and only root can update those.
download_with_fresh_lists() {
    mkdir -p "$scratch/lists/partial"
    set -- "$1" -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch"
    (shift && apt-get -qq "$@" update) 2>>"$scratch/log" && download_any "$@"
}

unpack() (
    packages=$(packages_of "$1")
    command -v apt-get >/dev/null || die "install $1, so that it is on the PATH, and try again"
    mkdir -p "$tools"
    scratch=$(mktemp -d "$tools/.unpacking.XXXXXX")
    trap 'rm -rf "$scratch"' EXIT

    printf 'unpack: fetching %s with apt-get\n' "$1" >&2
    if ! download_any "$packages" && ! download_with_fresh_lists "$packages"; then
        cat "$scratch/log" >&2
        die "no package with $1 could be downloaded"
    fi
    dpkg-deb --fsys-tarfile "$scratch"/*.deb | tar -x -C "$scratch" --wildcards "./usr/*bin/$1"
    mv "$scratch"/usr/*bin/"$1" "$tools/$1"
)

[ $# -gt 0 ] || die 'name a program: nginx, caddy, promtool or nats-server'
for program; do
    if [ ! -x "$tools/$program" ]; then
        command -v "$program" && continue
        unpack "$program"
    fi
    echo "$tools/$program"
done
