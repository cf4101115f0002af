# Prints the lines of a page's indented and `sh` blocks, with continued lines joined and comments dropped.
/^ *```/ { fenced = !fenced; is_shell = fenced && /```(sh|bash)$/; next }
NF && (is_shell || (!fenced && /^    /)) {
    sub(/^ +/, ""); sub(/ +# .*/, "")
    line = line $0
    if (sub(/\\$/, "", line)) next
    gsub(/ && cmake /, "\ncmake ", line)
    print line
    line = ""
}
