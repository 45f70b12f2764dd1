function offer(kind) {
    return (kind ~ /^-[df]/ ? "compopt -o filenames 2>/dev/null; " : "") \
           "mapfile -t COMPREPLY < <(compgen " kind " -- \"$current\")"
}

function value_offer(c, o) {
    if (argument[c, o] == "FILE") return offer("-f")
    if (argument[c, o] == "DIR") return offer("-d")
    return has_choices(c, o) ? offer("-W " quoted(choices_of(c, o))) : ":"
}

function print_command(c, pattern,    o, names) {
    print "    " pattern ")\n        case $previous,$current in"
    for (o = 1; o <= options[c]; o++) {
        names = names " --" name[c, o]
        if (argument[c, o]) print "        --" name[c, o] ",*) " value_offer(c, o) " ;;"
    }
    print "        *,-*) " offer("-W " quoted("--help --version" names)) " ;;"
    if (words[c]) print "        *) " offer("-W " quoted(words_of(c))) " ;;"
    else if (takes_paths(c)) print "        *) " offer("-f") " ;;"
    print "        esac\n        ;;"
}

END {
    completer = "_" replaced(call[1], "-", "_")
    print completer "() {"
    print "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}"
    print "    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}"
    print "    [[ $current != = ]] || current="
    print "    COMPREPLY=()\n    case $COMP_CWORD,${COMP_WORDS[1]} in"
    for (c = 2; c <= commands; c++) print_command(c, "[2-9]," command_of(c) " | ??," command_of(c))
    print_command(1, "*")
    print "    esac\n}\ncomplete -F " completer " " call[1]
}
