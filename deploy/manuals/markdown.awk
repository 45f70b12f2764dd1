function value_of(o) {
    if (argument[1, o] == "") return "`true` or `false`"
    if (has_choices(1, o)) return "`" replaced(argument[1, o], "|", "`, `") "`"
    return "`" argument[1, o] "`" (least[1, o] == "" ? "" : ", " least[1, o] " to " most[1, o])
}

END {
    print "| Setting | Value | Default | Meaning |\n| --- | --- | --- | --- |"
    for (o = 1; o <= options[1]; o++) {
        if (heading[1, o]) print "| **" heading[1, o] "** | | | |"
        print "| `" name[1, o] "` | " value_of(o) " | " \
              (otherwise[1, o] == "" ? "" : "`" otherwise[1, o] "` ") "| " help[1, o] " |"
    }
}
