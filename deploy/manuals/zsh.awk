function value_action(c, o) {
    if (argument[c, o] == "FILE") return "_files"
    if (argument[c, o] == "DIR") return "_files -/"
    return has_choices(c, o) ? "(" choices_of(c, o) ")" : " "
}

function option_spec(c, o,    spec) {
    spec = "*--" name[c, o] (argument[c, o] ? "=" : "") "[" replaced(help[c, o], "]", "\\]") "]"
    if (argument[c, o]) spec = spec ":" replaced(argument[c, o], ":", "\\:") ":" value_action(c, o)
    return quoted(spec)
}

function print_arguments(c,    o) {
    printf "    _arguments '--help[print a summary]' '--version[print the version]'"
    for (o = 1; o <= options[c]; o++) printf " \\\n        %s", option_spec(c, o)
    if (words[c]) printf " \\\n        '1:command:(%s)' '*: : '", words_of(c)
    else if (takes_paths(c)) printf " \\\n        '*:path:_files'"
    print ""
}

END {
    print "#compdef " call[1] "\n\ncase $((CURRENT > 2)),$words[2] in"
    for (c = 2; c <= commands; c++) {
        print "1," command_of(c) ")\n    shift words\n    ((CURRENT--))"
        print_arguments(c)
        print "    ;;"
    }
    print "*)"
    print_arguments(1)
    print "    ;;\nesac"
}
