#!/bin/sh
# Holds the boundaries of docs/architecture.md, by reading every #include and import.
set -eu
cd "$(dirname "$0")/.."

# A folder may use itself and those on the lines above it, and so no two use each other. A file
# belongs to the longest of these that its path begins with.
layers='
proto/motion
base
proto
server/game/common server/packs server/pages clients/c clients/js/src
server/game/arena server/game/battle server/game/puzzle clients/admin clients/bot clients/web/src/kit
server/content clients/web/src/stage.ts clients/web/src/admin
server/metrics server/hints server/sim clients/web/src/music clients/web/src/turns
server/store server/net clients/web/src/arena clients/web/src/battle clients/web/src/puzzle
server/room server/sites clients/web/src/shell
server/accounts server/cluster clients/web/src
server/progress server/replays
server/admin
server/lobby
server/commands
'

# All that the rules may include besides each other: nothing with a clock, a file or a socket.
pure='^(base/(buffer|list|memory)|proto/(motion/.*|protocol|refusal|view)'
pure="$pure|assert|math|std(atomic|bool|def|int|lib)|string|sodium/crypto_(generichash|stream_chacha20))[.]h\$"

grep -rEo --include='*.[ch]' --include='*.def' --include='*.ts' --exclude-dir=node_modules \
    "^#include [\"<][^\">]+|(from |import[ (])[\"'][.][^\"']+" \
    base proto server clients/c clients/admin clients/bot clients/js/src clients/web/src |
    LAYERS=$layers awk -v pure="$pure" '
function folder_of(path,    name, found) {
    for (name in rank)
        if (index(path "/", name "/") == 1 && length(name) > length(found)) found = name
    return found
}
function resolve(file, path) {
    if (path !~ /^[.]/) return path
    sub(/[^\/]*$/, "", file)
    path = file path
    while (sub(/\/[.]\//, "/", path) || sub(/[^\/.]+\/[.][.]\//, "", path)) continue
    return path
}
function object(why) {
    printf "%s uses %s, but %s\n", file, used, why
    status = 1
}
BEGIN {
    lines = split(ENVIRON["LAYERS"], line, "\n")
    for (i = 1; i <= lines; i++)
        for (n = split(line[i], names, " "); n > 0; n--) rank[names[n]] = i
}
{
    file = used = $0
    sub(/:.*/, "", file)
    sub(/.*["<\047]/, "", used)
    used = resolve(file, used)
    from = folder_of(file)
    to = folder_of(used)
    checked++
    if (from == "") object("its folder is in no layer")
    else if (from ~ /^server\/game|motion$/ && to !~ /^server\/game/ && used !~ pure) object("the rules are pure")
    else if (to == "" || to == from) next
    else if (rank[to] >= rank[from]) object(to " is not below " from)
    else if (from ~ /^clients/ && to ~ /^server/ || from ~ /^server/ && to ~ /^clients/) object("clients and the server share only proto and base")
    else if (from ~ /^clients\/web/ && to ~ /^clients\/js/) object("the game has only the package of the SDK")
    else if (to ~ /^server\/game\/(arena|battle|puzzle)/ && from !~ /^server\/(content|sim|progress)$/) object(from " knows no mode by name")
}
END {
    printf "%d uses checked\n", checked
    exit status || !checked
}'
