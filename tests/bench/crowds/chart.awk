# Takes lines of a server, its players, its microseconds per player-second, its update rate and
# perhaps its bots' rate of inputs, and draws the share of a core against the players.

function x(players) { return 60 + players / 3000 * 440 }
function y(percent) { return 290 - percent * 2.6 }

function label(at_x, at_y, anchor, colour, words) {
    printf "<text x='%.0f' y='%.0f' text-anchor='%s' fill='%s'>%s</text>\n", at_x, at_y, anchor, colour, words
}

BEGIN {
    split("colyseus tcp udp floor-udp", order)
    title["colyseus"] = "Colyseus"; colour["colyseus"] = "#c2410c"
    title["tcp"] = "Riposte, TCP"; colour["tcp"] = "#7c3aed"
    title["udp"] = "Riposte, UDP"; colour["udp"] = "#1d4ed8"
    title["floor-udp"] = "floor, UDP"; colour["floor-udp"] = "#6b7280"
}

{
    share = $2 * $3 / 10000
    line[$1] = line[$1] sprintf(" %.0f,%.0f", x($2), y(share))
    dots[$1] = dots[$1] sprintf("<circle cx='%.0f' cy='%.0f' r='4' stroke='%s' fill='%s'/>\n", x($2), y(share),
        colour[$1], $4 >= 29.5 && (NF < 5 || $5 >= 29.5) ? colour[$1] : "white")
}

END {
    print "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 640 335' font-family='sans-serif' font-size='13'>"
    print "<title>The share of one core that a server takes, against its players</title>"
    print "<rect width='640' height='335' fill='white'/>"
    for (percent = 0; percent <= 100; percent += 25) {
        printf "<path d='M60 %.0fH500' stroke='#e5e7eb'/>\n", y(percent)
        label(52, y(percent) + 4, "end", "#374151", percent "%")
    }
    for (players = 0; players <= 3000; players += 1000) label(x(players), 308, "middle", "#374151", players)
    label(280, 328, "middle", "#374151", "players (hollow: under 29.5 updates or inputs a second)")
    label(60, 18, "start", "#374151", "share of one core")
    for (i = 1; i <= 4; i++) {
        name = order[i]
        if (!(name in line)) continue
        printf "<polyline points='%s' fill='none' stroke='%s' stroke-width='2'/>\n%s", line[name], colour[name], dots[name]
        label(520, 40 + 22 * i, "start", colour[name], title[name])
    }
    print "</svg>"
}
