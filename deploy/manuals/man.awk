function roff(text) { return "\\&" replaced(replaced(text, "\\", "\\e"), "-", "\\-") }

function print_entry(term, text) { print ".TP\n" term "\n" roff(text) }

function print_option(o,    text) {
    if (heading[1, o]) print ".SS " heading[1, o]
    text = toupper(substr(help[1, o], 1, 1)) substr(help[1, o], 2) "."
    if (least[1, o] != "") text = text " From " least[1, o] " to " most[1, o] "."
    if (otherwise[1, o] != "") text = text " The default is " otherwise[1, o] "."
    print_entry("\\fB" roff("--" name[1, o]) "\\fR" \
                (argument[1, o] ? " \\fI" roff(argument[1, o]) "\\fR" : ""), text)
}

function print_description(    i, line) {
    for (i = 1; i < lines[1]; i++) {
        line = about[1, i]
        if (is_listed(line)) print_entry("\\fB" roff(term_of(line)) "\\fR", text_of(line))
        else print line == "" ? ".PP" : roff(line)
    }
}

END {
    page = replaced(call[1], " ", "-")
    for (i = 1; about[1, i] != ""; i++) summary = summary " " about[1, i]
    sub(/\.( .*)?$/, "", summary)

    print ".TH " toupper(page) " 1 " ENVIRON["MANUAL_DATE"] " \"" version "\" Riposte"
    print ".SH NAME\n" page " \\- " tolower(substr(summary, 2, 1)) substr(summary, 3)
    print ".SH SYNOPSIS\n.B " roff(call[1]) "\n" roff(usage[1])
    print ".SH DESCRIPTION"
    print_description()
    print ".SH OPTIONS"
    print_entry("\\fB\\-\\-help\\fR, \\fB\\-\\-version\\fR", "Print a summary, or the version.")
    for (o = 1; o <= options[1]; o++) print_option(o)
    if (name[1, 1] == "config") {
        print ".SH ENVIRONMENT"
        print roff("Each option is also a key of the configuration file, and a variable:")
        print roff("--max-connections is RIPOSTE_SERVE_MAX_CONNECTIONS.")
        print roff("An option outranks a variable, and a variable the file.")
    }
    print ".SH EXIT STATUS\n0 on success, 1 on failure, and 2 on a wrong call."
    print ".SH SEE ALSO\n.BR riposte (1),\n.BR riposte\\-serve (1),"
    print ".BR riposte\\-admin (1),\n.BR riposte\\-bot (1)\n.PP\nThe manual is in"
    print ".IR /usr/share/doc/riposte ."
}
