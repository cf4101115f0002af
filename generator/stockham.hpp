#pragma once

// The Stockham generator: what to compute and how to go about it in, source text and launch shape out.

#include <complex>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace hiptune::generator {

enum class precision { half, single, double_ };

/// Which way neighbouring threads run on the input and on the output: along a transform (r) or across
/// transforms (c).
enum class tiling { sbrr, sbcc, sbrc, sbcr };

/// How many of a butterfly's twiddles are read from the table; the rest are products of those.
enum class twiddle_policy {
    table,  ///< All.
    mixed,  ///< The first three and every fourth.
    powers, ///< The powers of two.
};

/// In elements of the side's own type, real or complex.
struct buffer_layout {
    bool planar = false;
    bool paired = true; ///< Two neighbouring scalars are aligned well enough to move in one access.
    std::int64_t stride = 1;
    std::int64_t distance = 0;
};

struct kernel_spec {
    unsigned length = 1;
    precision storage = precision::single;
    bool real = false;
    bool inverse = false;
    tiling tiles = tiling::sbrr;
    buffer_layout input;
    buffer_layout output;
    bool scaled = false;
    /// If not 0, output j of transform c is multiplied by this root of unity to the power j c, which must stay
    /// below it.
    std::uint64_t large_twiddle = 0;
    std::string load_callback;
    std::string store_callback;

    /// An even real transform is done as a complex one of half the length.
    [[nodiscard]] bool packs_reals() const { return real && length % 2 == 0; }
    [[nodiscard]] unsigned factored_length() const { return packs_reals() ? length / 2 : length; }
    [[nodiscard]] bool real_input() const { return real && !inverse; }
    [[nodiscard]] bool real_output() const { return real && inverse; }
    [[nodiscard]] unsigned input_length() const { return real_output() ? length / 2 + 1 : length; }
    [[nodiscard]] unsigned output_length() const { return real_input() ? length / 2 + 1 : length; }
    [[nodiscard]] bool reads_columns() const { return tiles == tiling::sbcc || tiles == tiling::sbcr; }
    [[nodiscard]] bool writes_columns() const { return tiles == tiling::sbcc || tiles == tiling::sbrc; }
    /// Half is only stored; it is computed as float.
    [[nodiscard]] unsigned computed_scalar_bytes() const { return storage == precision::double_ ? 8 : 4; }
    [[nodiscard]] unsigned stored_scalar_bytes() const {
        return storage == precision::half ? 2 : computed_scalar_bytes();
    }
};

struct kernel_config {
    std::vector<unsigned> factors;
    unsigned threads_per_transform = 1;
    unsigned transforms_per_block = 1;
    bool half_lds = false;  ///< Real parts, then imaginary parts, cross a shared buffer of half the size.
    bool direct_reg = true; ///< The outer passes use global memory themselves, with no staging.
    bool padding = true;    ///< Spread shared memory to avoid bank conflicts.
    twiddle_policy twiddles = twiddle_policy::powers;
    unsigned min_blocks = 1; ///< The occupancy that the compiler must leave registers for.
    bool streaming = false;  ///< Tell the caches that the data will not be used again.
    unsigned prefetch = 0;   ///< If not 0, each block asks L2 for the input of the block this far ahead.

    [[nodiscard]] unsigned threads() const { return threads_per_transform * transforms_per_block; }
    bool operator==(const kernel_config&) const = default;
};

struct block_limits {
    unsigned threads;
    unsigned threads_per_multiprocessor;
    std::size_t shared_bytes;
};

inline constexpr unsigned max_radix = 64;
inline constexpr unsigned max_values_per_thread = 128;

/// Its parameters are (input, imaginary input, output, imaginary output, twiddles, u64 first transform,
/// u64 transform count, scale, load callback's pointer, store callback's pointer). Block b starts at transform
/// first + b transforms_per_block.
struct generated_kernel {
    std::string name;
    std::string source;
    unsigned threads;
    std::size_t shared_bytes;
};

/// Throws, with the reason, if the config cannot compute the spec within the limits.
void validate(const kernel_spec& spec, const kernel_config& config, const block_limits& limits);

/// The functions below take a config that is valid but for, perhaps, its shared memory.
std::size_t shared_bytes(const kernel_spec& spec, const kernel_config& config);
bool fits_shared_memory(const kernel_spec& spec, const kernel_config& config, std::size_t limit);
generated_kernel generate(const kernel_spec& spec, const kernel_config& config);
std::vector<std::complex<long double>> twiddle_table(const kernel_spec& spec, const kernel_config& config);

/// Prefetching works on input that lies in one stretch.
bool can_prefetch(const kernel_spec& spec);

} // namespace hiptune::generator
