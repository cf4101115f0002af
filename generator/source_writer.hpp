#pragma once

#include "base/strings.hpp"

namespace hiptune::generator {

/// Collects indented lines of generated code.
class source_writer {
public:
    template <class... Arguments>
    void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        text_.append(4 * depth_, ' ');
        text_ += fmt::format(format, std::forward<Arguments>(arguments)...);
        text_ += '\n';
    }

    /// Writes a line that ends in an opening brace, and indents until the matching close().
    template <class... Arguments>
    void open(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        line("{} {{", fmt::format(format, std::forward<Arguments>(arguments)...));
        ++depth_;
    }

    void close(std::size_t levels = 1) {
        for (; levels > 0; --levels) {
            --depth_;
            line("}}");
        }
    }

    /// Closes a struct or an initializer.
    void close_declaration() {
        --depth_;
        line("}};");
    }

    /// Writes another writer's lines at this one's indentation.
    void append(const source_writer& other) {
        for (const std::string& each : split(other.text_, '\n'))
            if (!each.empty()) line("{}", each);
    }

    void blank() { text_ += '\n'; }
    void verbatim(std::string_view text) { text_ += text; }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
    std::size_t depth_ = 0;
};

} // namespace hiptune::generator
