# Reads what write.sh gathers, for each format's END to print. For each command c, from 1:
#   call[c], usage[c], and about[c, 1 .. lines[c]]
#   word[c, 1 .. words[c]], the fixed words that may follow it, and meaning[c, w]
#   name, argument, help, otherwise, least, most and heading, each [c, 1 .. options[c]]
BEGIN { FS = "\t" }

function add_words(text, their_meaning,    parts, count, i) {
    count = split(text, parts, /[ ,|]+/)
    for (i = 1; i <= count; i++) {
        if (parts[i] !~ /^[a-z][a-z-]*$/) continue
        word[commands, ++words[commands]] = parts[i]
        meaning[commands, words[commands]] = their_meaning
    }
}

# A line of a list in the help has two columns.
function term_of(line) { return match(substr(line, 3), /  +/) ? substr(line, 3, RSTART - 1) : "" }
function text_of(line) { return substr(line, match(substr(line, 3), /  +/) + RLENGTH + 2) }
function is_listed(line) { return line ~ /^  [a-z]/ && term_of(line) != "" }

function has_choices(c, o) { return argument[c, o] ~ /^[a-z].*\|/ }
function choices_of(c, o,    text) { text = argument[c, o]; gsub(/\|/, " ", text); return text }
function command_of(c) { return substr(call[c], length(call[1]) + 2) }
function takes_paths(c) { return usage[c] ~ /DIR|FILE|SCENARIO/ }

function words_of(c,    text, w) {
    for (w = 1; w <= words[c]; w++) text = text (w > 1 ? " " : "") word[c, w]
    return text
}

# gsub's handling of backslashes differs from one awk to the next.
function replaced(text, old, new,    done, at) {
    while ((at = index(text, old)) > 0) {
        done = done substr(text, 1, at - 1) new
        text = substr(text, at + length(old))
    }
    return done text
}

function quoted(text) { return "'" replaced(text, "'", "'\\''") "'" }

/^@command / { call[++commands] = substr($0, 10); in_options = 0; next }
/^@options$/ { in_options = 1; next }

in_options {
    o = ++options[commands]
    name[commands, o] = $1; argument[commands, o] = $2; help[commands, o] = $3
    otherwise[commands, o] = $4; least[commands, o] = $5; most[commands, o] = $6
    heading[commands, o] = $7
    next
}

/^Usage: / {
    usage[commands] = substr($0, length("Usage: " call[commands]) + 2)
    add_words(usage[commands], "")
    next
}

$0 != "" || lines[commands] { about[commands, ++lines[commands]] = $0 }

is_listed($0) {
    term = term_of($0)
    sub(/[^,] .*/, substr(term, match(term, /[^,] /), 1), term)
    add_words(term, text_of($0))
}
