# Writes each fenced block of the pages to a file blocks/PAGE:LINE.LANGUAGE, where LINE is that of its first line.
/^ *```/ {
    if (file) {
        close(file)
        file = ""
    } else {
        page = FILENAME; sub(/.*\//, "", page)
        language = $0; sub(/^ *```/, "", language)
        file = "blocks/" page ":" (FNR + 1) "." language
    }
    next
}
file { print >file }
