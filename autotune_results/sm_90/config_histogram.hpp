// Written by `hiptune pick`; run it again rather than editing this.
//
//     using best = config<find(problem{"gfx90a"}.set("value_type", class_of<int>).set("bins", 100))>;
//
// find() returns the index of the nearest tuned problem. For a type that was not tuned, it prefers a type of the
// same size, and then the nearest size. A type can also be set by its name. For an architecture that was not tuned,
// it uses another one, from the same vendor if there is one.
#pragma once

#include <string_view>
#include <type_traits>

namespace hiptune::tuned::histogram {

inline constexpr int format_version = 1;

struct type_class {
    unsigned bytes;
    bool floating;
    bool is_unsigned;
    std::string_view name;
};

template <class T>
inline constexpr type_class class_of =
    std::is_empty_v<T> ? type_class{} : type_class{sizeof(T), !std::is_integral_v<T>, std::is_unsigned_v<T>, {}};

struct problem {
    std::string_view arch;
    type_class value_type{};
    long long channels{};
    long long active_channels{};
    long long bins{};
    std::string_view binning{};
    std::string_view size_class{};
    std::string_view weights{};
    std::string_view joint{};

    /// Sets a field by its name. A name that no tuned problem has is ignored.
    template <class T>
    constexpr problem& set([[maybe_unused]] std::string_view key, [[maybe_unused]] T content) {
        if (key == "value_type") assign(this->value_type, content);
        if (key == "channels") assign(this->channels, content);
        if (key == "active_channels") assign(this->active_channels, content);
        if (key == "bins") assign(this->bins, content);
        if (key == "binning") assign(this->binning, content);
        if (key == "size_class") assign(this->size_class, content);
        if (key == "weights") assign(this->weights, content);
        if (key == "joint") assign(this->joint, content);
        return *this;
    }

private:
    template <class Field, class T>
    static constexpr void assign(Field& field, T content) {
        if constexpr (std::is_convertible_v<T, Field>) field = static_cast<Field>(content);
        else if constexpr (std::is_same_v<Field, type_class> && std::is_convertible_v<T, std::string_view>)
            field.name = content;
    }
};

inline constexpr problem problems[] = {
    {"sm_90", {4, true, false, "float"}, 1, 1, 100, "range", "large", "", ""},
    {"sm_90", {4, false, false, "int"}, 1, 1, 100, "range", "large", "", ""},
    {"sm_90", {4, true, false, "float"}, 1, 1, 1000, "range", "large", "", ""},
    {"sm_90", {4, false, false, "int"}, 1, 1, 1000, "range", "large", "", ""},
    {"sm_90", {8, true, false, "double"}, 1, 1, 10, "", "large", "", ""},
    {"sm_90", {4, true, false, "float"}, 1, 1, 10, "", "large", "", ""},
    {"sm_90", {4, false, false, "int"}, 1, 1, 10, "", "large", "", ""},
    {"sm_90", {8, false, false, "int64_t"}, 1, 1, 10, "", "large", "", ""},
    {"sm_90", {2, false, false, "short"}, 1, 1, 10, "", "large", "", ""},
    {"sm_90", {8, true, false, "double"}, 1, 1, 100, "", "large", "", ""},
    {"sm_90", {4, true, false, "float"}, 1, 1, 100, "", "large", "", ""},
    {"sm_90", {4, false, false, "int"}, 1, 1, 100, "", "large", "", ""},
    {"sm_90", {8, false, false, "int64_t"}, 1, 1, 100, "", "large", "", ""},
    {"sm_90", {2, false, false, "short"}, 1, 1, 100, "", "large", "", ""},
    {"sm_90", {4, false, false, "int"}, 1, 1, 100, "", "medium", "", ""},
    {"sm_90", {4, false, false, "int"}, 1, 1, 100, "", "small", "", ""},
    {"sm_90", {8, true, false, "double"}, 1, 1, 1000, "", "large", "", ""},
    {"sm_90", {4, true, false, "float"}, 1, 1, 1000, "", "large", "", ""},
    {"sm_90", {4, false, false, "int"}, 1, 1, 1000, "", "large", "", ""},
    {"sm_90", {8, false, false, "int64_t"}, 1, 1, 1000, "", "large", "", ""},
    {"sm_90", {2, false, false, "short"}, 1, 1, 1000, "", "large", "", ""},
    {"sm_90", {4, true, false, "float"}, 1, 1, 1000, "", "medium", "", ""},
    {"sm_90", {4, true, false, "float"}, 1, 1, 1000, "", "small", "", ""},
    {"sm_90", {8, true, false, "double"}, 1, 1, 10000, "", "large", "", ""},
    {"sm_90", {4, true, false, "float"}, 1, 1, 10000, "", "large", "", ""},
    {"sm_90", {4, false, false, "int"}, 1, 1, 10000, "", "large", "", ""},
    {"sm_90", {8, false, false, "int64_t"}, 1, 1, 10000, "", "large", "", ""},
    {"sm_90", {2, false, false, "short"}, 1, 1, 10000, "", "large", "", ""},
    {"sm_90", {4, false, false, "int"}, 1, 1, 100000, "", "large", "", ""},
    {"sm_90", {4, false, false, "int"}, 1, 1, 1000000, "", "large", "", ""},
    {"sm_90", {4, true, false, "float"}, 1, 1, 1024, "", "large", "float", ""},
    {"sm_90", {1, false, false, "int8_t"}, 1, 1, 127, "", "large", "", ""},
    {"sm_90", {4, false, false, "int"}, 1, 1, 131072, "", "large", "", ""},
    {"sm_90", {1, false, false, "int8_t"}, 1, 1, 16, "", "large", "", ""},
    {"sm_90", {4, true, false, "float"}, 1, 1, 16384, "", "large", "float", ""},
    {"sm_90", {4, true, false, "float"}, 1, 1, 256, "", "large", "float", ""},
    {"sm_90", {1, false, true, "uint8_t"}, 1, 1, 256, "", "large", "", ""},
    {"sm_90", {1, false, true, "uint8_t"}, 1, 1, 256, "", "medium", "", ""},
    {"sm_90", {1, false, true, "uint8_t"}, 1, 1, 256, "", "small", "", ""},
    {"sm_90", {4, false, false, "int"}, 1, 1, 262144, "", "large", "", ""},
    {"sm_90", {4, false, false, "int"}, 1, 1, 4000000, "", "large", "", ""},
    {"sm_90", {4, false, false, "int"}, 1, 1, 65536, "", "large", "", ""},
    {"sm_90", {2, false, true, "uint16_t"}, 1, 1, 65536, "", "large", "", ""},
    {"sm_90", {2, false, true, "uint16_t"}, 1, 1, 65536, "", "medium", "", ""},
    {"sm_90", {4, true, false, "float"}, 2, 2, 128, "", "large", "", "planar"},
    {"sm_90", {4, true, false, "float"}, 2, 2, 16, "", "large", "", "planar"},
    {"sm_90", {4, true, false, "float"}, 2, 2, 32, "", "large", "", "planar"},
    {"sm_90", {4, false, false, "int"}, 4, 3, 10, "", "large", "", ""},
    {"sm_90", {4, false, false, "int"}, 4, 3, 100, "", "large", "", ""},
    {"sm_90", {4, false, false, "int"}, 4, 3, 1000, "", "large", "", ""},
    {"sm_90", {4, false, false, "int"}, 4, 3, 10000, "", "large", "", ""},
    {"sm_90", {1, false, true, "uint8_t"}, 3, 3, 256, "", "large", "", ""},
    {"sm_90", {1, false, true, "uint8_t"}, 4, 3, 256, "", "large", "", ""},
    {"sm_90", {4, true, false, "float"}, 4, 4, 10, "", "large", "", ""},
    {"sm_90", {4, true, false, "float"}, 4, 4, 100, "", "large", "", ""},
    {"sm_90", {4, true, false, "float"}, 4, 4, 1000, "", "large", "", ""},
    {"sm_90", {4, true, false, "float"}, 4, 4, 10000, "", "large", "", ""},
};
inline constexpr int problem_count = 57;

template <int Index>
struct config;

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=float channels=1 active_channels=1 bins=100 binning=range size_class=large"
template <>
struct config<0> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 32;
    static constexpr long long max_slices = 8;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
    static constexpr long long lookup_cells = 2048;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int channels=1 active_channels=1 bins=100 binning=range size_class=large"
template <>
struct config<1> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 32;
    static constexpr long long max_slices = 8;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
    static constexpr long long lookup_cells = 2048;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=float channels=1 active_channels=1 bins=1000 binning=range size_class=large"
template <>
struct config<2> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 16;
    static constexpr long long max_slices = 8;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
    static constexpr long long lookup_cells = 16384;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int channels=1 active_channels=1 bins=1000 binning=range size_class=large"
template <>
struct config<3> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 16;
    static constexpr long long max_slices = 8;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
    static constexpr long long lookup_cells = 16384;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=double channels=1 active_channels=1 bins=10 size_class=large"
template <>
struct config<4> {
    static constexpr long long bs = 256;
    static constexpr long long ipt = 8;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 16;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=float channels=1 active_channels=1 bins=10 size_class=large"
template <>
struct config<5> {
    static constexpr long long bs = 256;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 8;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 16;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int channels=1 active_channels=1 bins=10 size_class=large"
template <>
struct config<6> {
    static constexpr long long bs = 256;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 16;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int64_t channels=1 active_channels=1 bins=10 size_class=large"
template <>
struct config<7> {
    static constexpr long long bs = 256;
    static constexpr long long ipt = 8;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 16;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=short channels=1 active_channels=1 bins=10 size_class=large"
template <>
struct config<8> {
    static constexpr long long bs = 256;
    static constexpr long long ipt = 32;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 8;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 16;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=double channels=1 active_channels=1 bins=100 size_class=large"
template <>
struct config<9> {
    static constexpr long long bs = 512;
    static constexpr long long ipt = 8;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 8;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 4;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=float channels=1 active_channels=1 bins=100 size_class=large"
template <>
struct config<10> {
    static constexpr long long bs = 256;
    static constexpr long long ipt = 32;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int channels=1 active_channels=1 bins=100 size_class=large"
template <>
struct config<11> {
    static constexpr long long bs = 512;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 4;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 4;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int64_t channels=1 active_channels=1 bins=100 size_class=large"
template <>
struct config<12> {
    static constexpr long long bs = 512;
    static constexpr long long ipt = 8;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 8;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 4;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=short channels=1 active_channels=1 bins=100 size_class=large"
template <>
struct config<13> {
    static constexpr long long bs = 256;
    static constexpr long long ipt = 64;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 4;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int channels=1 active_channels=1 bins=100 size_class=medium"
template <>
struct config<14> {
    static constexpr long long bs = 256;
    static constexpr long long ipt = 32;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int channels=1 active_channels=1 bins=100 size_class=small"
template <>
struct config<15> {
    static constexpr long long bs = 256;
    static constexpr long long ipt = 4;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=double channels=1 active_channels=1 bins=1000 size_class=large"
template <>
struct config<16> {
    static constexpr long long bs = 512;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 264;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=float channels=1 active_channels=1 bins=1000 size_class=large"
template <>
struct config<17> {
    static constexpr long long bs = 512;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 2;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int channels=1 active_channels=1 bins=1000 size_class=large"
template <>
struct config<18> {
    static constexpr long long bs = 512;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int64_t channels=1 active_channels=1 bins=1000 size_class=large"
template <>
struct config<19> {
    static constexpr long long bs = 512;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 264;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=short channels=1 active_channels=1 bins=1000 size_class=large"
template <>
struct config<20> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 32;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 16;
    static constexpr long long max_slices = 8;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=float channels=1 active_channels=1 bins=1000 size_class=medium"
template <>
struct config<21> {
    static constexpr long long bs = 512;
    static constexpr long long ipt = 32;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=float channels=1 active_channels=1 bins=1000 size_class=small"
template <>
struct config<22> {
    static constexpr long long bs = 512;
    static constexpr long long ipt = 4;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=double channels=1 active_channels=1 bins=10000 size_class=large"
template <>
struct config<23> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 8;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=float channels=1 active_channels=1 bins=10000 size_class=large"
template <>
struct config<24> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 132;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int channels=1 active_channels=1 bins=10000 size_class=large"
template <>
struct config<25> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int64_t channels=1 active_channels=1 bins=10000 size_class=large"
template <>
struct config<26> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 8;
    static constexpr long long max_grid_size = 132;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=short channels=1 active_channels=1 bins=10000 size_class=large"
template <>
struct config<27> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 32;
    static constexpr long long max_grid_size = 132;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int channels=1 active_channels=1 bins=100000 size_class=large"
template <>
struct config<28> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 1048576;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
    static constexpr long long packed_bits = 16;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int channels=1 active_channels=1 bins=1000000 size_class=large"
template <>
struct config<29> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 1048576;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
    static constexpr long long packed_bits = 5;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=float channels=1 active_channels=1 bins=1024 weights=float size_class=large"
template <>
struct config<30> {
    static constexpr long long bs = 512;
    static constexpr long long ipt = 8;
    static constexpr long long max_grid_size = 264;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 4;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int8_t channels=1 active_channels=1 bins=127 size_class=large"
template <>
struct config<31> {
    static constexpr long long bs = 512;
    static constexpr long long ipt = 64;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 32;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int channels=1 active_channels=1 bins=131072 size_class=large"
template <>
struct config<32> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 1048576;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
    static constexpr long long packed_bits = 10;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int8_t channels=1 active_channels=1 bins=16 size_class=large"
template <>
struct config<33> {
    static constexpr long long bs = 512;
    static constexpr long long ipt = 64;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 32;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=float channels=1 active_channels=1 bins=16384 weights=float size_class=large"
template <>
struct config<34> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 8;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=float channels=1 active_channels=1 bins=256 weights=float size_class=large"
template <>
struct config<35> {
    static constexpr long long bs = 512;
    static constexpr long long ipt = 8;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 8;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=uint8_t channels=1 active_channels=1 bins=256 size_class=large"
template <>
struct config<36> {
    static constexpr long long bs = 512;
    static constexpr long long ipt = 64;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 32;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=uint8_t channels=1 active_channels=1 bins=256 size_class=medium"
template <>
struct config<37> {
    static constexpr long long bs = 256;
    static constexpr long long ipt = 128;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=uint8_t channels=1 active_channels=1 bins=256 size_class=small"
template <>
struct config<38> {
    static constexpr long long bs = 256;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int channels=1 active_channels=1 bins=262144 size_class=large"
template <>
struct config<39> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 1048576;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
    static constexpr long long packed_bits = 6;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int channels=1 active_channels=1 bins=4000000 size_class=large"
template <>
struct config<40> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 1048576;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
    static constexpr long long packed_bits = 4;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int channels=1 active_channels=1 bins=65536 size_class=large"
template <>
struct config<41> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=uint16_t channels=1 active_channels=1 bins=65536 size_class=large"
template <>
struct config<42> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 32;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 1048576;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 8;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 1;
    static constexpr long long packed_bits = 16;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=uint16_t channels=1 active_channels=1 bins=65536 size_class=medium"
template <>
struct config<43> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 32;
    static constexpr long long max_grid_size = 99;
    static constexpr long long shared_impl_max_bins = 1048576;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
    static constexpr long long packed_bits = 16;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=float channels=2 active_channels=2 bins=128 joint=planar size_class=large"
template <>
struct config<44> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 8;
    static constexpr long long max_grid_size = 132;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=float channels=2 active_channels=2 bins=16 joint=planar size_class=large"
template <>
struct config<45> {
    static constexpr long long bs = 512;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 2;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=float channels=2 active_channels=2 bins=32 joint=planar size_class=large"
template <>
struct config<46> {
    static constexpr long long bs = 512;
    static constexpr long long ipt = 8;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int channels=4 active_channels=3 bins=10 size_class=large"
template <>
struct config<47> {
    static constexpr long long bs = 256;
    static constexpr long long ipt = 4;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 4;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 16;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int channels=4 active_channels=3 bins=100 size_class=large"
template <>
struct config<48> {
    static constexpr long long bs = 256;
    static constexpr long long ipt = 4;
    static constexpr long long max_grid_size = 2048;
    static constexpr long long shared_impl_max_bins = 2048;
    static constexpr long long shared_impl_histograms = 2;
    static constexpr long long max_slices = 1;
    static constexpr long long cache_slots = 0;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int channels=4 active_channels=3 bins=1000 size_class=large"
template <>
struct config<49> {
    static constexpr long long bs = 512;
    static constexpr long long ipt = 4;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=int channels=4 active_channels=3 bins=10000 size_class=large"
template <>
struct config<50> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 4;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 6;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=uint8_t channels=3 active_channels=3 bins=256 size_class=large"
template <>
struct config<51> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 132;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 32;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=uint8_t channels=4 active_channels=3 bins=256 size_class=large"
template <>
struct config<52> {
    static constexpr long long bs = 512;
    static constexpr long long ipt = 16;
    static constexpr long long max_grid_size = 264;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 16;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=float channels=4 active_channels=4 bins=10 size_class=large"
template <>
struct config<53> {
    static constexpr long long bs = 256;
    static constexpr long long ipt = 8;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 4;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 4;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=float channels=4 active_channels=4 bins=100 size_class=large"
template <>
struct config<54> {
    static constexpr long long bs = 256;
    static constexpr long long ipt = 4;
    static constexpr long long max_grid_size = 2048;
    static constexpr long long shared_impl_max_bins = 2048;
    static constexpr long long shared_impl_histograms = 2;
    static constexpr long long max_slices = 1;
    static constexpr long long cache_slots = 0;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=float channels=4 active_channels=4 bins=1000 size_class=large"
template <>
struct config<55> {
    static constexpr long long bs = 512;
    static constexpr long long ipt = 4;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 24;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = false;
    static constexpr long long waves = 1;
};

// Based on "NVIDIA H100 80GB HBM3: algo=histogram value_type=float channels=4 active_channels=4 bins=10000 size_class=large"
template <>
struct config<56> {
    static constexpr long long bs = 1024;
    static constexpr long long ipt = 4;
    static constexpr long long max_grid_size = 65536;
    static constexpr long long shared_impl_max_bins = 65536;
    static constexpr long long shared_impl_histograms = 1;
    static constexpr long long max_slices = 8;
    static constexpr long long cache_slots = 4096;
    static constexpr bool spread = true;
    static constexpr long long waves = 1;
};

constexpr double gap(std::string_view a, std::string_view b) { return a == b ? 0 : 1e3; }
constexpr double gap(long long a, long long b) {
    const double low = static_cast<double>(a < b ? a : b), high = static_cast<double>(a < b ? b : a);
    return a == b ? 0 : (low > 0 ? 1 - low / high : 1);
}
constexpr double gap(type_class a, type_class b) {
    if (!a.name.empty()) return gap(a.name, b.name);
    return (a.is_unsigned == b.is_unsigned ? 0 : 1e-3) + (a.floating == b.floating ? 0 : 0.1) + 100 * gap(a.bytes, b.bytes);
}
constexpr double arch_gap(std::string_view wanted, std::string_view tuned) {
    wanted = wanted.substr(0, wanted.find(':'));
    if (wanted == tuned) return 0;
    // Times from the cpu backend say nothing about a GPU, so they are the last choice.
    if (tuned == "cpu") return 3e6;
    unsigned shared = 0;
    while (shared < wanted.size() && shared < tuned.size() && wanted[shared] == tuned[shared]) ++shared;
    // The first three letters identify the vendor. A longer common prefix only breaks ties.
    return shared < 3 ? 2e6 : 1e6 - 1e-5 * shared;
}

constexpr int find(const problem& wanted) {
    int best = 0;
    double least = 1e300;
    for (int i = 0; i < problem_count; ++i) {
        const problem& tuned = problems[i];
        double distance = arch_gap(wanted.arch, tuned.arch);
        distance += gap(wanted.value_type, tuned.value_type);
        distance += gap(wanted.channels, tuned.channels);
        distance += gap(wanted.active_channels, tuned.active_channels);
        distance += gap(wanted.bins, tuned.bins);
        distance += gap(wanted.binning, tuned.binning);
        distance += gap(wanted.size_class, tuned.size_class);
        distance += gap(wanted.weights, tuned.weights);
        distance += gap(wanted.joint, tuned.joint);
        if (distance < least) {
            best = i;
            least = distance;
        }
    }
    return best;
}

} // namespace hiptune::tuned::histogram
