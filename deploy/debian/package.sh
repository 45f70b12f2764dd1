#!/bin/sh
# Makes the Debian package out of a finished build, and prints its path. `./dev package` runs this.
# Usage: package.sh BUILD_FOLDER OUTPUT_FOLDER
set -eu
umask 022
top=$(cd "$(dirname "$0")/../.." && pwd)
deploy=$top/deploy
build=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Where dpkg-shlibdeps expects it.
root=$scratch/debian/riposte

version=$("$build/riposte" --version | cut -d' ' -f2)
architecture=$(dpkg --print-architecture)
libraries=usr/lib/$(dpkg-architecture -q DEB_HOST_MULTIARCH)
maintainer="${DEBFULLNAME:-The Riposte project} <${DEBEMAIL:-riposte@example.invalid}>"
: "${SOURCE_DATE_EPOCH:=$(git -C "$top" log -1 --format=%ct 2>/dev/null || date +%s)}"
MANUAL_DATE=$(date -u -d "@$SOURCE_DATE_EPOCH" +%F)
export SOURCE_DATE_EPOCH MANUAL_DATE

# Takes a folder of the package, then files.
put() {
    folder=$root/$1
    shift
    install -D -m 644 -t "$folder" "$@"
}

# Takes a file of the package, and writes standard input there.
put_text() {
    install -D -m 644 /dev/stdin "$root/$1"
}

installed() {
    find "$scratch/installed" -name "$1"
}

# Any build will do, whatever its prefix, so that the package needs none of its own.
put_programs() {
    meson install -C "$build" --no-rebuild --quiet --destdir "$scratch/installed"
    for program in riposte riposte-admin riposte-bot; do
        install -D -t "$root/usr/bin" "$(installed $program)"
    done
    put "$libraries" "$(installed libriposte.so.1)"
    ln -s libriposte.so.1 "$root/$libraries/libriposte.so"
    strip --strip-unneeded -R .comment "$root"/usr/bin/* "$root/$libraries/libriposte.so.1"
    put usr/include "$(installed riposte.h)"
    sed -e 's|^prefix=.*|prefix=/usr|' -e "s|^libdir=.*|libdir=\${prefix}/${libraries#usr/}|" \
        "$(installed riposte.pc)" | put_text "$libraries/pkgconfig/riposte.pc"
}

# Takes a file of the package, then arguments for write.sh.
put_manual() {
    file=$1
    shift
    "$deploy/manuals/write.sh" "$@" >"$scratch/manual"
    put_text "$file" <"$scratch/manual"
}

put_manuals() {
    for program in riposte riposte-admin riposte-bot; do
        put_manual "usr/share/man/man1/$program.1" man "$build/$program"
        put_manual "usr/share/bash-completion/completions/$program" bash "$build/$program"
        put_manual "usr/share/zsh/vendor-completions/_$program" zsh "$build/$program"
        put_manual "usr/share/fish/vendor_completions.d/$program.fish" fish "$build/$program"
    done
    for command in $("$deploy/manuals/write.sh" commands "$build/riposte"); do
        put_manual "usr/share/man/man1/riposte-$command.1" man "$build/riposte" "$command"
    done

    put usr/share/doc/riposte "$top"/docs/*.md
    put_text usr/share/doc/riposte/copyright <"$top/LICENSE"
    printf 'riposte (%s) stable; urgency=medium\n\n  * Release %s.\n\n -- %s  %s\n' "$version" \
        "$version" "$maintainer" "$(date -u -R -d "@$SOURCE_DATE_EPOCH")" |
        put_text usr/share/doc/riposte/changelog
    gzip -9 -n "$root"/usr/share/man/man1/* "$root/usr/share/doc/riposte/changelog"
}

put_settings() {
    put etc/riposte "$deploy"/debian/etc/*
    put lib/systemd/system "$deploy"/systemd/*
    put usr/share/riposte/proxy "$deploy"/proxy/*
    put usr/share/riposte/monitoring "$deploy"/monitoring/*
    put usr/share/riposte/schema "$top"/schema/*.json
}

put_control() {
    install -D -t "$root/DEBIAN" "$deploy/debian/postinst" "$deploy/debian/prerm" "$deploy/debian/postrm"
    echo 'activate-noawait ldconfig' >"$root/DEBIAN/triggers"
    echo "libriposte 1 riposte (>= $version)" >"$root/DEBIAN/shlibs"
    (cd "$root" && find etc -type f | sort | sed 's|^|/|') >"$root/DEBIAN/conffiles"
    (cd "$root" && find lib usr -type f | sort | xargs md5sum) >"$root/DEBIAN/md5sums"

    : >"$scratch/debian/control"
    needs=$(cd "$scratch" && dpkg-shlibdeps -O --warnings=0 "$root"/usr/bin/* "$root/$libraries"/*.so.1)
    sed -e "s/@VERSION@/$version/" -e "s/@ARCHITECTURE@/$architecture/" \
        -e "s!@MAINTAINER@!$maintainer!" -e "s!@LIBRARIES@!${needs#*=}!" \
        -e "s/@SIZE@/$(du -sk --apparent-size "$root" | cut -f1)/" \
        "$deploy/debian/control" >"$root/DEBIAN/control"
}

put_programs
put_manuals
put_settings
put_control
package=$2/riposte_${version}_$architecture.deb
dpkg-deb --root-owner-group -Zgzip -z6 --build "$root" "$package" >/dev/null
echo "$package"
