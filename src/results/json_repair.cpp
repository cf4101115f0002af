#include "results/json_repair.hpp"

#include "base/fail.hpp"
#include "base/strings.hpp"
#include "results/number_spelling.hpp"

#include <hiptune/value.hpp>

#include <algorithm>

namespace hiptune::results {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool is_blank(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }
bool is_one_of(char c, std::string_view marks) { return marks.find(c) != nowhere; }

/// Skips whitespace, and then skips `word` and returns true if it comes next.
bool take(std::string_view& text, std::string_view word) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    if (!text.starts_with(word)) return false;
    text.remove_prefix(word.size());
    return true;
}

/// Log lines may contain braces and JSON of their own, so the document is recognized by its first key.
std::size_t find_document(std::string_view text) {
    for (std::size_t at = text.find('{'); at != nowhere; at = text.find('{', at + 1)) {
        std::string_view rest = text.substr(at + 1);
        if (take(rest, "\"context\"") ? take(rest, ":") && take(rest, "{")
                                      : take(rest, "\"benchmarks\"") && take(rest, ":") && take(rest, "["))
            return at;
    }
    return nowhere;
}

bool starts_with_escape(std::string_view text) {
    if (text.size() < 2 || text[1] != 'u') return text.size() >= 2 && is_one_of(text[1], "\"\\/bfnrt");
    return text.size() >= 6 && text.substr(2, 4).find_first_not_of("0123456789abcdefABCDEF") == nowhere;
}

class repairer {
public:
    repairer(std::string_view text, std::size_t start) : text_(text), at_(start), out_(line_of(start) - 1, '\n') {
        out_.reserve(text.size() - start);
    }

    repaired_json run() {
        do {
            if (!step()) return {out_.append(text_.substr(at_)), {}};
        } while (at_ < text_.size() && !open_.empty());

        if (log_lines_ > 0)
            warnings_.push_back(fmt::format("{} line(s) between its rows are not JSON and were skipped, from "
                                            "line {} on",
                                            log_lines_, line_of(first_log_line_)));
        if (!open_.empty()) return closed_after_last_row();
        if (const std::size_t next = find_document(text_.substr(at_)); next != nowhere)
            refuse("line {}: a second run starts here: give each run a file of its own", line_of(at_ + next));
        return {std::move(out_), std::move(warnings_)};
    }

private:
    [[nodiscard]] std::size_t line_of(std::size_t offset) const {
        return 1 + std::ranges::count(text_.substr(0, offset), '\n');
    }

    [[nodiscard]] bool is_between_rows() const { return in_rows_ && open_.size() == 2; }

    /// Copies one token. Returns false at a structural error, which must not be mistaken for a file that was cut
    /// off.
    bool step() {
        const char c = text_[at_];
        if (is_blank(c)) {
            out_ += text_[at_++];
            return true;
        }
        if (is_between_rows() && rows_have_keys_ && is_one_of(c, "\":")) return skip_key();
        if (is_between_rows() && !is_one_of(c, "{},:]\"") && skip_log_line()) return true;
        if (c == '"') {
            copy_string();
        } else if (!is_one_of(c, "{}[],:")) {
            copy_word();
        } else if (!copy_mark(c)) {
            return false;
        }
        previous_ = out_.size() - 1;
        return true;
    }

    /// Kernel Tuner's cache is an object with a key for each row, and may have more rows than an object may have
    /// keys. Each row repeats what its key says, so the object is turned into a list.
    bool skip_key() {
        const std::size_t length = out_.size();
        if (text_[at_] == ':')
            ++at_;
        else
            copy_string();
        out_.resize(length);
        return true;
    }

    void open_top_level_value(char mark) {
        in_rows_ = mark == '[' && (last_string_ == "benchmarks" || last_string_ == "specializations" ||
                                   last_string_ == "results" || last_string_ == "cache");
        rows_have_keys_ = rows_have_keys_ && text_[at_] == '{';
        if (in_rows_) end_of_rows_ = out_.size() + 1;
    }

    bool copy_mark(char mark) {
        if (mark == '{' && open_.size() == 1) rows_have_keys_ = last_string_ == "cache";
        if (rows_have_keys_ && open_.size() == (mark == '{' ? 1 : 2) && is_one_of(mark, "{}"))
            mark = mark == '{' ? '[' : ']';
        if (mark == '{' || mark == '[') {
            if (open_.ends_with('{') && out_[previous_] != ':') return false;
            if (open_.size() == 1) open_top_level_value(mark);
            open_ += mark;
        } else if (mark == '}' || mark == ']') {
            if (open_.back() != (mark == '}' ? '{' : '[')) return false;
            if (out_[previous_] == ',') out_[previous_] = ' ';
            open_.pop_back();
            if (mark == '}' && is_between_rows()) {
                ++rows_;
                end_of_rows_ = out_.size() + 1;
            }
        }
        out_ += mark;
        ++at_;
        return true;
    }

    /// Skips a line that a benchmark printed, or that the shell printed when the benchmark crashed. A line that
    /// contains a row is not skipped.
    bool skip_log_line() {
        if (at_ < row_line_end_) return false;
        const std::string_view line = text_.substr(at_, text_.find('\n', at_) - at_);
        if (line.find("\"name\"") != nowhere) {
            row_line_end_ = at_ + line.size();
            return false;
        }
        if (log_lines_++ == 0) first_log_line_ = at_;
        at_ += line.size();
        return true;
    }

    /// Google Benchmark did not escape quotes before version 1.5, so a quote ends a string only if what follows it
    /// is valid after a JSON string.
    [[nodiscard]] bool is_closing_quote() const {
        const std::size_t next = text_.find_first_not_of(" \t", at_ + 1);
        return text_[at_] == '"' && (next == nowhere || is_one_of(text_[next], ",:}]\r\n"));
    }

    void copy_string() {
        const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
        const std::size_t start = ++at_;
        std::size_t line_ends = 0;
        out_ += '"';
        while (at_ < text_.size() && (text_[at_] != '"' || !is_closing_quote())) {
            const char c = text_[at_];
            std::size_t length = 1;
            if (is_ascii(c) && c >= ' ' && c != '\\' && c != '"') {
                out_ += c;
            } else if (c == '\\' && starts_with_escape(text_.substr(at_))) {
                out_ += text_.substr(at_, length = 2);
            } else {
                while (!is_ascii(c) && at_ + length < text_.size() && !is_ascii(text_[at_ + length])) ++length;
                const std::string quoted = value(text_.substr(at_, length)).json();
                out_.append(quoted, 1, quoted.size() - 2);
                line_ends += c == '\n' ? 1 : 0;
            }
            at_ += length;
        }
        last_string_ = text_.substr(start, at_ - start);
        at_ = std::min(at_ + 1, text_.size());
        out_ += '"';
        // The string's line breaks are repeated after it, so that a later error keeps its line number.
        out_.append(line_ends, '\n');
    }

    void copy_word() {
        const std::size_t start = at_;
        // In an object a key follows each comma, so one between digits is part of the number.
        const auto is_inside_number = [&] {
            return open_.back() == '{' && is_one_of(text_[at_], ", ") && is_digit(text_[at_ - 1]) &&
                   at_ + 1 < text_.size() && is_digit(text_[at_ + 1]);
        };
        for (++at_; at_ < text_.size(); ++at_)
            if (!is_digit(text_[at_]) && is_one_of(text_[at_], "{}[],:\" \t\r\n") && !is_inside_number()) break;
        const std::string_view word = text_.substr(start, at_ - start);
        // A time such as 1,234 is refused, because it is a thousand times larger in one locale than in another.
        if (last_string_ == "real_time" && at_ < text_.size() && is_ambiguous_number(word))
            refuse("line {}: the comma of {} may be a decimal point or not: write the time without it",
                   line_of(start), word);
        out_ += json_spelling(word);
    }

    /// A file with no whole row still has a context, which tells when and where the run failed.
    repaired_json closed_after_last_row() {
        const std::string where =
            fmt::format("it is cut off in line {}, {}", line_of(text_.size() - 1),
                        rows_ == 0 ? "before its first whole row" : fmt::format("after {} whole row(s)", rows_));
        if (end_of_rows_ == 0) refuse("{}", where);
        out_.resize(end_of_rows_);
        return {out_ + "]}", std::move(warnings_), where};
    }

    std::string_view text_;
    std::size_t at_;
    std::string out_;
    std::vector<std::string> warnings_;
    std::string open_;         ///< The brackets that are open.
    std::size_t previous_ = 0; ///< Where the last token ends in the output.
    std::string_view last_string_;
    bool in_rows_ = false;
    bool rows_have_keys_ = false;
    std::size_t rows_ = 0;
    std::size_t end_of_rows_ = 0; ///< Where the last whole row ends in the output.
    std::size_t log_lines_ = 0;
    std::size_t first_log_line_ = 0;
    std::size_t row_line_end_ = 0; ///< The end of a line that holds a row, so that it is searched only once.
};

} // namespace

repaired_json repair_json(std::string_view text) {
    if (trim(text).empty()) refuse("the file is empty");
    std::size_t start = find_document(text);
    // Another program may have put a key of its own first.
    if (start == nowhere && trim(text).starts_with('{')) start = text.find('{');
    if (start == nowhere)
        refuse(
            "it holds no Google Benchmark JSON: write that with --benchmark_out=FILE --benchmark_out_format=json");
    return repairer(text, start).run();
}

} // namespace hiptune::results
