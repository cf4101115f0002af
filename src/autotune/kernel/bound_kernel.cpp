#include "autotune/kernel/bound_kernel.hpp"

#include "base/fail.hpp"
#include "base/strings.hpp"
#include "runtime/source_options.hpp"

#include <algorithm>

namespace hiptune::autotune {
namespace {

using role = kernel_argument::role;

/// A launch passes untyped bytes, so a wrong argument would otherwise be read as garbage. This text follows the
/// user's. It stores a number for each parameter, and then a 0: the parameter's size times 16, plus 1 for a
/// pointer, 2 for a floating-point number and 3 for an integer, plus 4 or 8 if it points to float or double. Every
/// name has a prefix, because the user's macros are still defined.
constexpr std::string_view signature_text = R"(
template <class hiptune_t> struct hiptune_kind {{ static constexpr unsigned hiptune_code = __is_class(hiptune_t) || __is_union(hiptune_t) ? 0 : 3; }};
template <class hiptune_t> struct hiptune_kind<hiptune_t*> {{ static constexpr unsigned hiptune_code = 1; }};
template <class hiptune_t> struct hiptune_kind<const hiptune_t*> : hiptune_kind<hiptune_t*> {{}};
template <> struct hiptune_kind<float*> {{ static constexpr unsigned hiptune_code = 5; }};
template <> struct hiptune_kind<double*> {{ static constexpr unsigned hiptune_code = 9; }};
template <> struct hiptune_kind<float> {{ static constexpr unsigned hiptune_code = 2; }};
template <> struct hiptune_kind<double> {{ static constexpr unsigned hiptune_code = 2; }};
template <class... hiptune_t> struct hiptune_codes {{
    unsigned hiptune_all[sizeof...(hiptune_t) + 1] = {{(16 * unsigned(sizeof(hiptune_t)) + hiptune_kind<hiptune_t>::hiptune_code)..., 0}};
}};
template <class... hiptune_t> __device__ hiptune_codes<hiptune_t...> hiptune_codes_of(void (*)(hiptune_t...));
{}__device__ decltype(hiptune_codes_of(&{})) hiptune_signature{{}};
)";

constexpr std::array<std::string_view, 4> kind_names{"a struct", "a pointer", "a floating-point number",
                                                     "an integer"};

void check_argument(const kernel_argument& argument, unsigned code, std::size_t position,
                    const std::string& kernel_name) {
    const unsigned kind = code % 4;
    const std::size_t bytes = argument.use == role::scalar ? argument.bytes() : sizeof(void*);
    const unsigned given_kind = argument.use != role::scalar ? 1
                                : argument.count > 1         ? 0
                                : argument.kind == 'f'       ? 2
                                                             : 3;
    const std::string subject =
        fmt::format("argument {}{}", position + 1, argument.name.empty() ? "" : " (" + argument.name + ")");
    if (const unsigned pointee_bytes = code & 12U;
        pointee_bytes != 0 && given_kind == 1 && argument.kind == 'f' && argument.value_bytes != pointee_bytes)
        refuse("{} has floating-point values of {} bytes, but that parameter of {} points to {}", subject,
               argument.value_bytes, kernel_name, pointee_bytes == 4 ? "float" : "double");
    // A struct, such as a half or a float4, can be given as any numbers of its size.
    if (bytes == code / 16 && (kind == given_kind || (kind == 0 && given_kind != 1))) return;
    const auto describe = [](unsigned which, std::size_t size) {
        return which == 1 ? std::string(kind_names[1]) : fmt::format("{} of {} bytes", kind_names.at(which), size);
    };
    refuse("{} is {}, but that parameter of {} is {}", subject, describe(given_kind, bytes), kernel_name,
           describe(kind, code / 16));
}

void check_arguments(const device_comparer& comparer, const kernel& code, const kernel_launch& launch) {
    const std::span<std::byte> symbol = code.symbol("hiptune_signature");
    std::vector<unsigned> codes(symbol.size() / sizeof(unsigned));
    comparer.copy(codes.data(), symbol.data(), symbol.size());
    comparer.owner.synchronize(comparer.stream);
    const auto passed =
        static_cast<std::size_t>(std::ranges::count_if(launch.arguments, &kernel_argument::is_passed));
    if (passed + 1 != codes.size())
        refuse("{} arguments are given, but {} has {} parameters{}", passed, launch.source.name, codes.size() - 1,
               passed >= codes.size() && std::ranges::any_of(launch.arguments,
                                                             [](const kernel_argument& each) {
                                                                 return each.is_symbol && each.is_passed;
                                                             })
                   ? ". An argument that only fills a __constant__ variable must be a Symbol"
                   : "");
    std::size_t position = 0;
    for (const kernel_argument& each : launch.arguments) {
        if (!each.is_passed) continue;
        check_argument(each, codes[position], position, launch.source.name);
        ++position;
    }
}

} // namespace

kernel_source source_of(const kernel_launch& launch) {
    kernel_source source = launch.source;
    // This refuses a name that is no name before it is put into the text.
    static_cast<void>(runtime::source_options(source));
    source.text += "\n\n" + fmt::format(signature_text, runtime::line_directive("the kernel's name"), source.name);
    source.symbols.emplace_back("hiptune_signature");
    for (const kernel_argument& each : launch.arguments)
        if (each.is_symbol) source.symbols.push_back(each.name);
    return source;
}

bound_kernel::bound_kernel(const device_comparer& comparer, const kernel_launch& launch,
                           const std::deque<guarded_array>& arrays, const std::string& place)
    : comparer_(comparer), kernel_(comparer.owner, source_of(launch)), shape_(launch.shape) {
    within(place, [&] { check_arguments(comparer, kernel_, launch); });
    auto next = arrays.begin();
    for (const kernel_argument& each : launch.arguments) {
        const guarded_array* array = each.use == role::scalar || next == arrays.end() ? nullptr : &*next++;
        if (each.use != role::scalar &&
            (array == nullptr || array->argument().name != each.name || array->argument().bytes() != each.bytes()))
            refuse("the array {} is not that of the default config: every config needs the same arrays", each.name);
        // A config may leave out a symbol with #if, and then cannot read it either.
        if (const std::span<std::byte> symbol = each.is_symbol ? kernel_.symbol(each.name) : std::span<std::byte>();
            !symbol.empty()) {
            within(place, [&] { kernel_.set_symbol(each.name, contents_of(each), comparer.stream); });
            if (array != nullptr && each.use != role::input) changing_symbols_.emplace_back(symbol, array);
        }
        if (!each.is_passed) continue;
        const void* const address = array != nullptr ? array->data() : nullptr;
        const std::span pointer = std::as_bytes(std::span(&address, 1));
        values_.push_back(array != nullptr ? std::vector(pointer.begin(), pointer.end()) : contents_of(each));
    }
}

void bound_kernel::restore_symbols() const {
    for (const auto& [symbol, array] : changing_symbols_)
        comparer_.copy(symbol.data(), array->data(), array->argument().bytes());
}

void bound_kernel::run() const {
    auto addresses = mapped(
        values_, [](const std::vector<std::byte>& each) -> void* { return const_cast<std::byte*>(each.data()); });
    addresses.push_back(nullptr);
    kernel_.launch_packed(shape_, comparer_.stream, addresses.data());
}

} // namespace hiptune::autotune
