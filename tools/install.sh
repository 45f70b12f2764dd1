#!/bin/sh
# Installs the programs and the C library of a finished build under any prefix, without configuring
# it again. `./dev install` runs this.
# Usage: install.sh BUILD_FOLDER [PREFIX]
set -eu
prefix=${2:-$HOME/.local}
mkdir -p "$prefix/bin" "$prefix/include" "$prefix/lib/pkgconfig"
prefix=$(cd "$prefix" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Takes a folder of the prefix, and a pattern. A program that is running is replaced, not changed.
put() {
    find "$scratch" -name "$2" -exec mv -f {} "$prefix/$1" \;
}

meson install -C "$1" --no-rebuild --quiet --destdir "$scratch"
put include riposte.h
put lib 'libriposte.*'
# With the run path, a client finds the library in a prefix that the system does not search.
# shellcheck disable=SC2016 # the variables are pkg-config's
{
    printf 'prefix=%s\nlibdir=${prefix}/lib\n' "$(echo "$prefix" | sed 's/ /\\ /g')"
    find "$scratch" -name riposte.pc -exec \
        sed -e '/^prefix=/d' -e '/^libdir=/d' -e '/^Libs:/s/$/ -Wl,-rpath,${libdir}/' {} \;
} >"$prefix/lib/pkgconfig/riposte.pc"
for program in riposte riposte-admin riposte-bot; do put bin $program; done
echo "Installed riposte, riposte-admin, riposte-bot and the C library under $prefix."
