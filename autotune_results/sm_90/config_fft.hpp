// Written by `hiptune pick`; run it again rather than editing this.
//
//     using best = config<find(problem{"gfx90a"}.set("value_type", class_of<int>).set("bins", 100))>;
//
// find() takes the nearest problem. A type that was not tuned takes one of its size, and then the nearest size; a
// type may also be set by its name. An architecture that was not tuned borrows from another, its vendor's first.
#pragma once

#include <string_view>
#include <type_traits>

namespace hiptune::tuned::fft {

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
    std::string_view shape{};
    std::string_view precision{};
    std::string_view transform{};
    std::string_view placement{};
    std::string_view layout{};
    std::string_view size_class{};

    /// Sets a field by its name. A name that no tuned problem has is passed over.
    template <class T>
    constexpr problem& set([[maybe_unused]] std::string_view key, [[maybe_unused]] T content) {
        if (key == "shape") assign(this->shape, content);
        if (key == "precision") assign(this->precision, content);
        if (key == "transform") assign(this->transform, content);
        if (key == "placement") assign(this->placement, content);
        if (key == "layout") assign(this->layout, content);
        if (key == "size_class") assign(this->size_class, content);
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
    {"sm_90", "1000", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1009", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1024x1024", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1024", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1024", "double", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1048576", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "127", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "128x128x128", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "128x128x128", "double", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "16384", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "2048", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "2197", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "2431", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "256x256", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "256", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "4096", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "4096", "double", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "512x512", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "512", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "64x64x64", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "64", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "65536", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "8192", "double", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1024", "half", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "16384", "half", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "256", "half", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "4096", "half", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "100x100x100", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "100x100", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1000000", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "100000", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "10000", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "10007", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1000", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1000", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1000", "single", "real_inverse", "out_of_place", "rows", "large"},
    {"sm_90", "1001", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1001", "single", "real_inverse", "out_of_place", "rows", "large"},
    {"sm_90", "1009", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "100", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "100", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "100", "single", "real_inverse", "out_of_place", "rows", "large"},
    {"sm_90", "1024x1024", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1024x1024", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1024", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1024", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1048576", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1048576", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1048576", "single", "real_inverse", "out_of_place", "rows", "large"},
    {"sm_90", "1080x1920", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1080x1920", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "11011", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1200", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "12288", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "127", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "128x128x128", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "128x128x128", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "128x128x128", "single", "real_inverse", "out_of_place", "rows", "large"},
    {"sm_90", "128x128", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "128x128", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "128", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "131072", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1331", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "14641", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1536", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "15625", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "16x16x16", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "16x16", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "16384", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "16384", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "16384", "single", "real_inverse", "out_of_place", "rows", "large"},
    {"sm_90", "16777216", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "16", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "1920", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "192", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "200x200x200", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "20000", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "2039", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "2048x2048", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "2048", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "2048", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "2097152", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "2187", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "2431", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "243", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "25000", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "256x256x256", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "256x256x256", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "256x256", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "256x256", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "256x256", "single", "real_inverse", "out_of_place", "rows", "large"},
    {"sm_90", "256", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "256", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "257", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "25", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "262144", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "3000", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "3072", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "32x32x32", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "32x32", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "32768", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "32768", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "32", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "336", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "3757", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "384", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "400", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "400", "single", "real_inverse", "out_of_place", "rows", "large"},
    {"sm_90", "4093", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "4095", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "4096x4096", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "4096", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "4096", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "4096", "single", "real_inverse", "out_of_place", "rows", "large"},
    {"sm_90", "4194304", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "44100", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "44100", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "47", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "480x640", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "48000", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "48000", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "48000", "single", "real_inverse", "out_of_place", "rows", "large"},
    {"sm_90", "4913", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "509", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "512x512", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "512x512", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "512", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "512", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "512", "single", "real_inverse", "out_of_place", "rows", "large"},
    {"sm_90", "524288", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "6144", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "625", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "64x64x64", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "64x64x64", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "64x64", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "64x64", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "64", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "65536", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "65536", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "65537", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "6561", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "720x1280", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "7293", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "768", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "8191", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "8192", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "8192", "single", "real_forward", "out_of_place", "rows", "large"},
    {"sm_90", "8388608", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "867", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "8", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "96x96x96", "single", "complex_forward", "out_of_place", "rows", "large"},
    {"sm_90", "97", "single", "complex_forward", "out_of_place", "rows", "large"},
};
inline constexpr int problem_count = 152;

template <int Index>
struct config;

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1000 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<0> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {5,5,8,5};
        static constexpr long long tpt = 200;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1009 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<1> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view method = "rader";
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {7,12,12};
        static constexpr long long tpt = 160;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1024,1024 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<2> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 5120;
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {8,8,16};
        static constexpr long long tpt = 64;
        static constexpr long long tpb = 2;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {32,32};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 4;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1024 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<3> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {4,16,16};
        static constexpr long long tpt = 64;
        static constexpr long long tpb = 2;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1024 precision=double transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<4> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {2,16,16};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 4;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1048576 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<5> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 6656;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcr";
        static constexpr long long factors[] = {32,32};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 4;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {32,32};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 4;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=127 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<6> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view method = "rader";
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {7,18};
        static constexpr long long tpt = 9;
        static constexpr long long tpb = 14;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=128,128,128 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<7> {
    static constexpr std::string_view plan = "cluster";
    static constexpr long long cluster = 8;
    struct kernels_0 {
        static constexpr long long axis = 2;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {8,16};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 5;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
    struct kernels_1 {
        static constexpr long long axis = 1;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {8,16};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 5;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
    struct kernels_2 {
        static constexpr long long axis = 0;
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {8,16};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=128,128,128 precision=double transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<8> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 10752;
    struct kernels_0 {
        static constexpr long long axis = 2;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,4};
        static constexpr long long tpt = 4;
        static constexpr long long tpb = 128;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr long long axis = 1;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,8};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 65;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_2 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,8};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=16384 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<9> {
    static constexpr std::string_view plan = "cluster";
    static constexpr long long cluster = 8;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcr";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 5;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
    struct kernels_1 {
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {8,8};
        static constexpr long long tpt = 4;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 5;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=2048 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<10> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,16,8};
        static constexpr long long tpt = 128;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=2197 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<11> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {13,13,13};
        static constexpr long long tpt = 169;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=2431 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<12> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {13,11,17};
        static constexpr long long tpt = 221;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 112;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=256,256 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<13> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 8704;
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=256 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<14> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {8,4,8};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=4096 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<15> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,16,16};
        static constexpr long long tpt = 256;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 66;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=4096 precision=double transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<16> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {8,16,16};
        static constexpr long long tpt = 128;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=512,512 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<17> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 9216;
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,2,16};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 4;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,32};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=512 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<18> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {8,8,8};
        static constexpr long long tpt = 64;
        static constexpr long long tpb = 4;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=64,64,64 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<19> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 10240;
    struct kernels_0 {
        static constexpr long long axis = 2;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,4};
        static constexpr long long tpt = 4;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr long long axis = 1;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,4};
        static constexpr long long tpt = 4;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_2 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {8,8};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=64 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<20> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {4,4,4};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=65536 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<21> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 9728;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcr";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=8192 precision=double transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<22> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {32,32,8};
        static constexpr long long tpt = 256;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 33;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1024 precision=half transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<23> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,16,4};
        static constexpr long long tpt = 64;
        static constexpr long long tpb = 4;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=16384 precision=half transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<24> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {32,32,16};
        static constexpr long long tpt = 512;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 66;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=256 precision=half transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<25> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,2,8};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=4096 precision=half transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<26> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,16,16};
        static constexpr long long tpt = 256;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=100,100,100 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<27> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 11264;
    struct kernels_0 {
        static constexpr long long axis = 2;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {25,4};
        static constexpr long long tpt = 2;
        static constexpr long long tpb = 100;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr long long axis = 1;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {25,4};
        static constexpr long long tpt = 2;
        static constexpr long long tpb = 100;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_2 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {10,10};
        static constexpr long long tpt = 10;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=100,100 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<28> {
    static constexpr std::string_view plan = "in_block";
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {10,10};
        static constexpr long long tpt = 10;
        static constexpr long long tpb = 100;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 54;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {10,10};
        static constexpr long long tpt = 10;
        static constexpr long long tpb = 100;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1000000 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<29> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 8704;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcr";
        static constexpr long long factors[] = {40,40};
        static constexpr long long tpt = 40;
        static constexpr long long tpb = 12;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {25,25};
        static constexpr long long tpt = 25;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=100000 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<30> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 10752;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcr";
        static constexpr long long factors[] = {4,5,25};
        static constexpr long long tpt = 20;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {20,10};
        static constexpr long long tpt = 10;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=10000 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<31> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {25,20,20};
        static constexpr long long tpt = 500;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 54;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=10007 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<32> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view method = "bluestein";
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {42,12,40};
        static constexpr long long tpt = 512;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1000 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<33> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {40,25};
        static constexpr long long tpt = 40;
        static constexpr long long tpb = 3;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1000 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<34> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {25,20};
        static constexpr long long tpt = 25;
        static constexpr long long tpb = 5;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1000 precision=single transform=real_inverse placement=out_of_place layout=rows size_class=large"
template <>
struct config<35> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {20,25};
        static constexpr long long tpt = 20;
        static constexpr long long tpb = 6;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1001 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<36> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {13,7,11};
        static constexpr long long tpt = 77;
        static constexpr long long tpb = 3;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1001 precision=single transform=real_inverse placement=out_of_place layout=rows size_class=large"
template <>
struct config<37> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {13,11,7};
        static constexpr long long tpt = 77;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 6;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1009 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<38> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view method = "rader";
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {63,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 4;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=100 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<39> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {4,5,5};
        static constexpr long long tpt = 20;
        static constexpr long long tpb = 12;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=100 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<40> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {5,2,5};
        static constexpr long long tpt = 10;
        static constexpr long long tpb = 12;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 10;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=100 precision=single transform=real_inverse placement=out_of_place layout=rows size_class=large"
template <>
struct config<41> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {10,5};
        static constexpr long long tpt = 2;
        static constexpr long long tpb = 128;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 84;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1024,1024 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<42> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 6656;
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,4,16};
        static constexpr long long tpt = 64;
        static constexpr long long tpb = 4;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {32,32};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1024,1024 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<43> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 6144;
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,2,16};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 22;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {32,32};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1024 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<44> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {8,8,8,2};
        static constexpr long long tpt = 128;
        static constexpr long long tpb = 2;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1024 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<45> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {8,4,16};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1048576 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<46> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 6656;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcr";
        static constexpr long long factors[] = {32,32};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 16;
    };
    struct kernels_1 {
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {32,32};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1048576 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<47> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 12800;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcr";
        static constexpr long long factors[] = {32,32};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {32,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1048576 precision=single transform=real_inverse placement=out_of_place layout=rows size_class=large"
template <>
struct config<48> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 9728;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {32,32};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbrc";
        static constexpr long long factors[] = {32,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1080,1920 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<49> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 5120;
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {24,4,20};
        static constexpr long long tpt = 96;
        static constexpr long long tpb = 2;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {24,45};
        static constexpr long long tpt = 24;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1080,1920 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<50> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 5120;
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {4,15,16};
        static constexpr long long tpt = 64;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 21;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {30,36};
        static constexpr long long tpt = 36;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=11011 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<51> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {13,11,11,7};
        static constexpr long long tpt = 1001;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 49;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1200 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<52> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {12,10,10};
        static constexpr long long tpt = 120;
        static constexpr long long tpb = 2;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=12288 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<53> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,48,16};
        static constexpr long long tpt = 256;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 44;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=127 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<54> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view method = "rader";
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {7,18};
        static constexpr long long tpt = 4;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=128,128,128 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<55> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 10240;
    struct kernels_0 {
        static constexpr long long axis = 2;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,8};
        static constexpr long long tpt = 3;
        static constexpr long long tpb = 128;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 19;
    };
    struct kernels_1 {
        static constexpr long long axis = 1;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,8};
        static constexpr long long tpt = 4;
        static constexpr long long tpb = 128;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_2 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,8};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=128,128,128 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<56> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 12288;
    struct kernels_0 {
        static constexpr long long axis = 2;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {8,8};
        static constexpr long long tpt = 4;
        static constexpr long long tpb = 128;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 33;
    };
    struct kernels_1 {
        static constexpr long long axis = 1;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,8};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 65;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_2 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,8};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=128,128,128 precision=single transform=real_inverse placement=out_of_place layout=rows size_class=large"
template <>
struct config<57> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 6656;
    struct kernels_0 {
        static constexpr long long axis = 0;
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,8};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr long long axis = 1;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,8};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 65;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_2 {
        static constexpr long long axis = 2;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {8,8};
        static constexpr long long tpt = 4;
        static constexpr long long tpb = 128;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=128,128 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<58> {
    static constexpr std::string_view plan = "in_block";
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,8};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 128;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 33;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {8,16};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 128;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=128,128 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<59> {
    static constexpr std::string_view plan = "in_block";
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,4};
        static constexpr long long tpt = 4;
        static constexpr long long tpb = 128;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 65;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,8};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 65;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=128 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<60> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {8,16};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=131072 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<61> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 13824;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcr";
        static constexpr long long factors[] = {32,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1331 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<62> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {11,11,11};
        static constexpr long long tpt = 121;
        static constexpr long long tpb = 2;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=14641 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<63> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {11,11,11,11};
        static constexpr long long tpt = 352;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 37;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1536 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<64> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,8,12};
        static constexpr long long tpt = 128;
        static constexpr long long tpb = 2;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=15625 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<65> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {25,25,25};
        static constexpr long long tpt = 625;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 34;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=16,16,16 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<66> {
    static constexpr std::string_view plan = "in_block";
    struct kernels_0 {
        static constexpr long long axis = 2;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16};
        static constexpr long long tpt = 1;
        static constexpr long long tpb = 256;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
    struct kernels_1 {
        static constexpr long long axis = 1;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16};
        static constexpr long long tpt = 1;
        static constexpr long long tpb = 256;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
    struct kernels_2 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16};
        static constexpr long long tpt = 1;
        static constexpr long long tpb = 256;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=16,16 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<67> {
    static constexpr std::string_view plan = "in_block";
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {4,4};
        static constexpr long long tpt = 2;
        static constexpr long long tpb = 128;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16};
        static constexpr long long tpt = 1;
        static constexpr long long tpb = 128;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=16384 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<68> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {32,32,16};
        static constexpr long long tpt = 512;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 33;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=16384 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<69> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,32,16};
        static constexpr long long tpt = 256;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 66;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=16384 precision=single transform=real_inverse placement=out_of_place layout=rows size_class=large"
template <>
struct config<70> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,16,32};
        static constexpr long long tpt = 256;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 66;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=16777216 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<71> {
    static constexpr std::string_view plan = "passes";
    static constexpr bool reorders_last = true;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,8,32};
        static constexpr long long tpt = 128;
        static constexpr long long tpb = 4;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 33;
    };
    struct kernels_1 {
        static constexpr std::string_view tiling = "sbrc";
        static constexpr long long factors[] = {16,16,16};
        static constexpr long long tpt = 256;
        static constexpr long long tpb = 4;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 33;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=16 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<72> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {2,4,2};
        static constexpr long long tpt = 2;
        static constexpr long long tpb = 128;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=1920 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<73> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {24,4,20};
        static constexpr long long tpt = 96;
        static constexpr long long tpb = 2;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=192 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<74> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {2,6,16};
        static constexpr long long tpt = 12;
        static constexpr long long tpb = 21;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=200,200,200 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<75> {
    static constexpr std::string_view plan = "cluster";
    static constexpr long long cluster = 2;
    struct kernels_0 {
        static constexpr long long axis = 2;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {10,20};
        static constexpr long long tpt = 10;
        static constexpr long long tpb = 100;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 27;
    };
    struct kernels_1 {
        static constexpr long long axis = 1;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {10,20};
        static constexpr long long tpt = 10;
        static constexpr long long tpb = 100;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
    struct kernels_2 {
        static constexpr long long axis = 0;
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {8,25};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "table";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=20000 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<76> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {10,40,50};
        static constexpr long long tpt = 512;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 27;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=2039 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<77> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view method = "bluestein";
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {64,64};
        static constexpr long long tpt = 64;
        static constexpr long long tpb = 2;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=2048,2048 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<78> {
    static constexpr std::string_view plan = "passes";
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {4,2,16,16};
        static constexpr long long tpt = 128;
        static constexpr long long tpb = 2;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,8,16};
        static constexpr long long tpt = 128;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 33;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=2048 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<79> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,16,8};
        static constexpr long long tpt = 128;
        static constexpr long long tpb = 2;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=2048 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<80> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,4,16};
        static constexpr long long tpt = 64;
        static constexpr long long tpb = 4;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=2097152 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<81> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 6656;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcr";
        static constexpr long long factors[] = {16,4,32};
        static constexpr long long tpt = 64;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {32,32};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=2187 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<82> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {9,9,9,3};
        static constexpr long long tpt = 243;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=2431 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<83> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {17,13,11};
        static constexpr long long tpt = 187;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=243 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<84> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {9,9,3};
        static constexpr long long tpt = 27;
        static constexpr long long tpb = 4;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 9;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=25000 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<85> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {50,10,50};
        static constexpr long long tpt = 500;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 21;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=256,256,256 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<86> {
    static constexpr std::string_view plan = "cluster";
    static constexpr long long cluster = 8;
    struct kernels_0 {
        static constexpr long long axis = 2;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 66;
    };
    struct kernels_1 {
        static constexpr long long axis = 1;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
    struct kernels_2 {
        static constexpr long long axis = 0;
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 66;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=256,256,256 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<87> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 12800;
    struct kernels_0 {
        static constexpr long long axis = 2;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,8};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr long long axis = 1;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_2 {
        static constexpr long long axis = 0;
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 66;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=256,256 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<88> {
    static constexpr std::string_view plan = "cluster";
    static constexpr long long cluster = 8;
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 66;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=256,256 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<89> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 9728;
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,8};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "table";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "table";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=256,256 precision=single transform=real_inverse placement=out_of_place layout=rows size_class=large"
template <>
struct config<90> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 9728;
    static constexpr bool padded = true;
    struct kernels_0 {
        static constexpr long long axis = 0;
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "table";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr long long axis = 1;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,8};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "table";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=256 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<91> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {2,8,8,2};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=256 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<92> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {8,16};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=257 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<93> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view method = "rader";
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 5;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=25 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<94> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {5,5};
        static constexpr long long tpt = 2;
        static constexpr long long tpb = 128;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=262144 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<95> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 9728;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcr";
        static constexpr long long factors[] = {32,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {32,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=3000 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<96> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {20,15,10};
        static constexpr long long tpt = 200;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=3072 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<97> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {24,16,8};
        static constexpr long long tpt = 192;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=32,32,32 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<98> {
    static constexpr std::string_view plan = "cluster";
    static constexpr long long cluster = 4;
    struct kernels_0 {
        static constexpr long long axis = 2;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {32};
        static constexpr long long tpt = 1;
        static constexpr long long tpb = 256;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 66;
    };
    struct kernels_1 {
        static constexpr long long axis = 1;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {32};
        static constexpr long long tpt = 1;
        static constexpr long long tpb = 256;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
    struct kernels_2 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {32};
        static constexpr long long tpt = 1;
        static constexpr long long tpb = 256;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=32,32 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<99> {
    static constexpr std::string_view plan = "in_block";
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,2};
        static constexpr long long tpt = 2;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {4,8};
        static constexpr long long tpt = 4;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=32768 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<100> {
    static constexpr std::string_view plan = "cluster";
    static constexpr long long cluster = 8;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcr";
        static constexpr long long factors[] = {8,16};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
    struct kernels_1 {
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=32768 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<101> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,32,32};
        static constexpr long long tpt = 512;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 33;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=32 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<102> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {8,2,2};
        static constexpr long long tpt = 4;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=336 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<103> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {7,4,12};
        static constexpr long long tpt = 28;
        static constexpr long long tpb = 9;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=3757 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<104> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {17,13,17};
        static constexpr long long tpt = 221;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=384 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<105> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {8,4,12};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=400 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<106> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {10,10,2};
        static constexpr long long tpt = 20;
        static constexpr long long tpb = 12;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=400 precision=single transform=real_inverse placement=out_of_place layout=rows size_class=large"
template <>
struct config<107> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {10,10,2};
        static constexpr long long tpt = 20;
        static constexpr long long tpb = 12;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=4093 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<108> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view method = "rader";
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {31,4,33};
        static constexpr long long tpt = 160;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=4095 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<109> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {15,13,3,7};
        static constexpr long long tpt = 315;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=4096,4096 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<110> {
    static constexpr std::string_view plan = "cluster";
    static constexpr long long cluster = 8;
    static constexpr long long slab = 16;
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {2,16,8,16};
        static constexpr long long tpt = 256;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {64};
        static constexpr long long tpt = 1;
        static constexpr long long tpb = 128;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
    struct kernels_2 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {64};
        static constexpr long long tpt = 1;
        static constexpr long long tpb = 128;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=4096 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<111> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,16,2,8};
        static constexpr long long tpt = 256;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=4096 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<112> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,16,8};
        static constexpr long long tpt = 128;
        static constexpr long long tpb = 2;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=4096 precision=single transform=real_inverse placement=out_of_place layout=rows size_class=large"
template <>
struct config<113> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,16,8};
        static constexpr long long tpt = 128;
        static constexpr long long tpb = 2;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=4194304 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<114> {
    static constexpr std::string_view plan = "passes";
    static constexpr bool reorders_last = true;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {8,16,16};
        static constexpr long long tpt = 128;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 33;
    };
    struct kernels_1 {
        static constexpr std::string_view tiling = "sbrc";
        static constexpr long long factors[] = {8,16,16};
        static constexpr long long tpt = 128;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 33;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=44100 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<115> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 10240;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcr";
        static constexpr long long factors[] = {14,14};
        static constexpr long long tpt = 14;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {15,15};
        static constexpr long long tpt = 15;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=44100 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<116> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {18,35,35};
        static constexpr long long tpt = 630;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 59;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=47 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<117> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {47};
        static constexpr long long tpt = 1;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=480,640 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<118> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 10240;
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {8,4,20};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,30};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=48000 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<119> {
    static constexpr std::string_view plan = "cluster";
    static constexpr long long cluster = 8;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcr";
        static constexpr long long factors[] = {20,20};
        static constexpr long long tpt = 10;
        static constexpr long long tpb = 15;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
    struct kernels_1 {
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {6,20};
        static constexpr long long tpt = 3;
        static constexpr long long tpb = 50;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=48000 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<120> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {50,10,48};
        static constexpr long long tpt = 500;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 22;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=48000 precision=single transform=real_inverse placement=out_of_place layout=rows size_class=large"
template <>
struct config<121> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {48,10,50};
        static constexpr long long tpt = 512;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 22;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=4913 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<122> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {17,17,17};
        static constexpr long long tpt = 289;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=509 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<123> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view method = "bluestein";
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {32,32};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 2;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 8;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=512,512 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<124> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 10752;
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {32,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "table";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {32,16};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "table";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=512,512 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<125> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 7168;
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "table";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,32};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "table";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=512 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<126> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {2,16,16};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=512 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<127> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=512 precision=single transform=real_inverse placement=out_of_place layout=rows size_class=large"
template <>
struct config<128> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=524288 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<129> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 9728;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcr";
        static constexpr long long factors[] = {8,4,32};
        static constexpr long long tpt = 32;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "table";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,32};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "table";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=6144 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<130> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {24,8,32};
        static constexpr long long tpt = 256;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 88;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=625 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<131> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {5,5,5,5};
        static constexpr long long tpt = 125;
        static constexpr long long tpb = 2;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 5;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=64,64,64 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<132> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 10752;
    struct kernels_0 {
        static constexpr long long axis = 2;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,4};
        static constexpr long long tpt = 2;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr long long axis = 1;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,4};
        static constexpr long long tpt = 2;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_2 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,4};
        static constexpr long long tpt = 4;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=64,64,64 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<133> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 8192;
    struct kernels_0 {
        static constexpr long long axis = 2;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {8,4};
        static constexpr long long tpt = 4;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 5;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr long long axis = 1;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {8,8};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 33;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 5;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_2 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {8,8};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 5;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=64,64 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<134> {
    static constexpr std::string_view plan = "in_block";
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,4};
        static constexpr long long tpt = 4;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {8,8};
        static constexpr long long tpt = 4;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=64,64 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<135> {
    static constexpr std::string_view plan = "in_block";
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {8,4};
        static constexpr long long tpt = 4;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {8,8};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 33;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=64 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<136> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {8,8};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 18;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=65536 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<137> {
    static constexpr std::string_view plan = "cluster";
    static constexpr long long cluster = 8;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcr";
        static constexpr long long factors[] = {32,16};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 66;
    };
    struct kernels_1 {
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {32,4};
        static constexpr long long tpt = 2;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=65536 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<138> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 9728;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcr";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "table";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,8};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "table";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=65537 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<139> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 4608;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,32};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view method = "bluestein";
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,16};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
    struct kernels_2 {
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,32};
        static constexpr long long tpt = 16;
        static constexpr long long tpb = 16;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=6561 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<140> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {27,9,27};
        static constexpr long long tpt = 243;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 83;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=720,1280 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<141> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 8192;
    struct kernels_0 {
        static constexpr long long axis = 1;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {40,32};
        static constexpr long long tpt = 40;
        static constexpr long long tpb = 3;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "table";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {10,3,24};
        static constexpr long long tpt = 15;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "table";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=7293 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<142> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {17,11,39};
        static constexpr long long tpt = 192;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 74;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=768 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<143> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,4,12};
        static constexpr long long tpt = 64;
        static constexpr long long tpb = 4;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 3;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=8191 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<144> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view method = "rader";
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {13,18,35};
        static constexpr long long tpt = 256;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 66;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=8192 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<145> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {32,8,32};
        static constexpr long long tpt = 256;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 66;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=8192 precision=single transform=real_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<146> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,2,8,16};
        static constexpr long long tpt = 256;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 132;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=8388608 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<147> {
    static constexpr std::string_view plan = "passes";
    static constexpr bool reorders_last = true;
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,8,16};
        static constexpr long long tpt = 128;
        static constexpr long long tpb = 8;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 33;
    };
    struct kernels_1 {
        static constexpr std::string_view tiling = "sbrc";
        static constexpr long long factors[] = {16,16,16};
        static constexpr long long tpt = 256;
        static constexpr long long tpb = 4;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 1;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 33;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=867 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<148> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {17,3,17};
        static constexpr long long tpt = 51;
        static constexpr long long tpb = 1;
        static constexpr bool half_lds = true;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 10;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=8 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<149> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {2,4};
        static constexpr long long tpt = 1;
        static constexpr long long tpb = 256;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "mixed";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=96,96,96 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<150> {
    static constexpr std::string_view plan = "fused";
    static constexpr long long lag = 12800;
    struct kernels_0 {
        static constexpr long long axis = 2;
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {16,6};
        static constexpr long long tpt = 6;
        static constexpr long long tpb = 96;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_1 {
        static constexpr long long axis = 1;
        static constexpr std::string_view join = "shared";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {16,6};
        static constexpr long long tpt = 6;
        static constexpr long long tpb = 96;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
    struct kernels_2 {
        static constexpr long long axis = 0;
        static constexpr std::string_view join = "l2";
        static constexpr std::string_view tiling = "sbcc";
        static constexpr long long factors[] = {12,8};
        static constexpr long long tpt = 8;
        static constexpr long long tpb = 64;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = true;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 2;
        static constexpr bool streaming = true;
        static constexpr long long prefetch = 0;
    };
};

// Based on "NVIDIA H100 80GB HBM3: algo=fft shape=97 precision=single transform=complex_forward placement=out_of_place layout=rows size_class=large"
template <>
struct config<151> {
    static constexpr std::string_view plan = "one_kernel";
    struct kernels_0 {
        static constexpr std::string_view method = "rader";
        static constexpr std::string_view tiling = "sbrr";
        static constexpr long long factors[] = {12,8};
        static constexpr long long tpt = 4;
        static constexpr long long tpb = 32;
        static constexpr bool half_lds = false;
        static constexpr bool direct_reg = false;
        static constexpr bool padding = true;
        static constexpr std::string_view twiddles = "powers";
        static constexpr long long min_blocks = 4;
        static constexpr bool streaming = false;
        static constexpr long long prefetch = 0;
    };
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
    // What was timed on the emulator says nothing of a GPU.
    if (tuned == "cpu") return 3e6;
    unsigned shared = 0;
    while (shared < wanted.size() && shared < tuned.size() && wanted[shared] == tuned[shared]) ++shared;
    // Three letters tell the vendor, and more only break a tie.
    return shared < 3 ? 2e6 : 1e6 - 1e-5 * shared;
}

constexpr int find(const problem& wanted) {
    int best = 0;
    double least = 1e300;
    for (int i = 0; i < problem_count; ++i) {
        const problem& tuned = problems[i];
        double distance = arch_gap(wanted.arch, tuned.arch);
        distance += gap(wanted.shape, tuned.shape);
        distance += gap(wanted.precision, tuned.precision);
        distance += gap(wanted.transform, tuned.transform);
        distance += gap(wanted.placement, tuned.placement);
        distance += gap(wanted.layout, tuned.layout);
        distance += gap(wanted.size_class, tuned.size_class);
        if (distance < least) {
            best = i;
            least = distance;
        }
    }
    return best;
}

} // namespace hiptune::tuned::fft
