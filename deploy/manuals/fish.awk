function value_flags(c, o) {
    if (argument[c, o] == "") return ""
    if (argument[c, o] == "FILE") return " -r -F"
    if (argument[c, o] == "DIR") return " -x -a '(__fish_complete_directories)'"
    return has_choices(c, o) ? " -x -a " quoted(choices_of(c, o)) : " -x"
}

END {
    print "complete -c " call[1] " -f"
    print "complete -c " call[1] " -l help -d 'print a summary'"
    print "complete -c " call[1] " -l version -d 'print the version'"
    for (c = 1; c <= commands; c++) {
        start = "complete -c " call[1]
        within = c == 1 ? start : start " -n '__fish_seen_subcommand_from " command_of(c) "'"
        first = within " -n 'not __fish_seen_subcommand_from " words_of(c) "'"
        for (w = 1; w <= words[c]; w++) print first " -a " word[c, w] " -d " quoted(meaning[c, w])
        if (takes_paths(c)) print within " -F"
        for (o = 1; o <= options[c]; o++)
            print within " -l " name[c, o] value_flags(c, o) " -d " quoted(help[c, o])
    }
}
