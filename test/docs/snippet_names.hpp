#pragma once

// What the manual's C++ blocks take a reader's program to have.

#include <cstdio>

#if defined(__HIP__)

#include <hiptune/device_histogram.hpp>

extern void* storage;
extern const unsigned char* pixels;
extern std::size_t size;
extern unsigned* counts[3];
extern unsigned levels[3];
extern int lower[3], upper[3];
extern hipStream_t stream;

#else

#include <hiptune/fft.hpp>
#include <hiptune/histogram.hpp>
#include <hiptune/tuned.hpp>

#include <iostream>
#include <vector>

/// Each block runs as a member function of a class that derives from this one.
struct readers_program {
    hiptune::device gpu = hiptune::device::open();
    std::vector<hiptune::buffer> buffers;

    template <class T>
    T* zeros() {
        buffers.emplace_back(gpu, std::size_t{2} << 20).fill(0);
        return buffers.back().data<T>();
    }

    void *stream = nullptr, *input = zeros<void>(), *output = zeros<void>(), *spectrum = zeros<void>();
    float *samples = zeros<float>(), *signal = zeros<float>(), *window = zeros<float>();
    float *xs = zeros<float>(), *ys = zeros<float>(), *weights = zeros<float>();
    double* sums = zeros<double>();
    unsigned char* image = zeros<unsigned char>();
    unsigned* counts = zeros<unsigned>();
    unsigned *red = zeros<unsigned>(), *green = zeros<unsigned>(), *blue = zeros<unsigned>();
    std::size_t size = 1000, width = 16, height = 16, pitch = 64;
};

#endif
