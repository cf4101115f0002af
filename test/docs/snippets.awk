# Writes one kind of the manual's C and C++ blocks to the file `out`, as a program that runs each of them in turn.
# A block becomes a function's body, and the compiler's messages name the page and its line. The kinds are:
#   cpp       C++. One block may have a main function, which runs if the program has arguments.
#   c         C.
#   prim      the header-only histogram, which only hipcc and nvcc compile.
#   exported  C that calls an exported file.

function kind_of(text) {
    return text ~ /prim::/ ? "prim" : text ~ /_DECLARATIONS_ONLY/ ? "exported" : language
}

# The emulator is slow, so batches are cut down.
function shrunk(line) {
    gsub(/\.batch = [0-9]+/, ".batch = 2", line)
    gsub(/with_batch\([0-9]+/, "with_batch(1", line)
    gsub(/\.batch_dims = \{\{\.length = [0-9]+/, ".batch_dims = {{.length = 2", line)
    gsub(/\.shape = \{[0-9]+/, ".shape = {1", line)
    return line
}

BEGIN {
    print "#include \"snippet_names." (kind ~ /^(c|exported)$/ ? "h" : "hpp") "\"" >out
    if (kind == "c") calls = "allocate_names();\n"
}

/^```(c|cpp)$/ {
    language = substr($0, 4)
    lines = directives = ""
    start = FNR + 1
    next
}

language && /^```/ {
    if (kind_of(directives lines) == kind) {
        name = "snippet_" ++count
        body = "\n#line " start " \"" FILENAME "\"\n" lines
        if (lines ~ /\nint main\(/) {
            print directives "namespace whole_program {" body "}" >out
            calls = "if (argc > 1) return whole_program::main(argc, argv);\n" calls
        } else if (kind == "cpp") {
            print directives "struct " name " : readers_program { void run() {" body "} };" >out
            calls = calls "puts(\"" FILENAME ":" start "\"); " name "{}.run();\n"
        } else {
            print directives "void " name "(void) {" body "}" >out
            calls = calls name "();\n"
        }
    }
    language = ""
}

language && /^#/ { directives = directives $0 "\n"; $0 = "" }
language { lines = lines shrunk($0) "\n" }

END { print "int main(int argc, char** argv) {\nsetbuf(stdout, NULL);\n" calls "return 0;\n}" >out }
