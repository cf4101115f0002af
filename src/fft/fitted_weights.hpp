#pragma once

// Written by hiptune-fft-fit; run scripts/refit.sh rather than editing this.

#include <array>

namespace hiptune::fft {

inline constexpr std::array<double, 98> fitted_weights{
    +0.083, // instructions
    +0.015, // many instructions
    -0.149, // loads and stores
    +0.099, // many loads and stores
    -0.058, // memory's excess
    -0.052, // registers somewhat tight
    +0.143, // registers tight
    +0.058, // registers tighter
    -0.107, // registers short
    +0.091, // tight, Rader
    +0.001, // tight, Bluestein
    -0.072, // tight, real
    -0.045, // tight, real inverse
    -0.054, // tight, double
    -0.012, // tight, guarded
    +0.036, // tight, staged
    +0.050, // tight, half_lds
    -0.018, // tight, fused
    -0.128, // tight, on the chip
    -0.003, // tight, small L1
    -0.001, // tight, long code
    +0.043, // many registers
    -0.004, // very many registers
    +0.054, // large radix
    -0.022, // long code
    +0.187, // very long code
    -0.084, // few blocks
    +0.051, // one block
    -0.136, // few warps
    +0.135, // few warps, busy
    +0.007, // one-warp blocks
    -0.077, // uneven schedulers
    +0.051, // idle lanes
    +0.017, // guarded stages
    +0.034, // small L1
    +0.088, // small L1, tables
    -0.014, // small L1, split reads
    +0.107, // tables crowd L1
    -0.078, // tables crowd L1, streaming
    +0.042, // convolution, wide last radix
    -0.035, // real, fused
    -0.039, // real, fused, one axis
    +0.034, // few warps, fused
    +0.089, // small tiles, fused
    +0.018, // table loads
    -0.003, // twiddles loaded
    -0.121, // split reads
    +0.069, // split writes
    -0.041, // split writes, squared
    +0.005, // split sectors, streaming
    +0.074, // split sectors, fused
    +0.013, // narrow columns
    +0.030, // narrow columns, fused
    +0.034, // narrow columns, streaming
    -0.017, // short rows
    +0.100, // very short rows
    +0.087, // short rows, memory-bound
    -0.019, // prefetch
    +0.036, // prefetch, few blocks
    +0.068, // prefetch, fused
    -0.015, // prefetch, cluster
    +0.045, // streaming
    -0.072, // streaming, fused
    +0.001, // half_lds
    +0.007, // half_lds, fused
    +0.017, // staged
    -0.026, // staged, few blocks
    +0.119, // no padding
    -0.038, // Rader
    -0.006, // Bluestein
    +0.091, // Bluestein, fused
    +0.340, // Bluestein, cluster
    +0.030, // real, joined
    +0.041, // real, on the chip
    +0.097, // large twiddle
    +0.010, // idle threads
    +0.167, // idle threads, cluster
    +0.012, // partial tiles, joined
    -0.022, // on the chip
    +0.042, // on the chip, fused
    +0.015, // cluster
    +0.051, // cluster's size
    +0.030, // cluster, few blocks
    +0.181, // cluster, odd tiles
    +0.351, // cluster, scattered stores
    +0.112, // fused
    +0.077, // fused thrice
    -0.066, // fused, few blocks
    -0.011, // fused, double
    -0.132, // fused, short lag
    -0.001, // fused, long lag
    -0.250, // fused, full L2
    +0.020, // ring
    -0.066, // ring, discarded
    +0.001, // columns across lines
    -0.014, // columns across lines, fused
    -0.010, // slab
    +0.081, // writes rows from columns
};

inline constexpr std::array<double, 12> fitted_delay_weights{
    +0.383, // a launch
    -0.151, // an overlapped launch
    +0.029, // counters
    +0.493, // clusters
    -0.491, // a thread's code
    -0.012, // exchanges
    -0.645, // waits for a table
    +0.179, // spills
    +0.119, // uneven memory
    -0.012, // uneven narrow runs
    -0.078, // uneven instructions
    -0.052, // uneven loads and stores
};

} // namespace hiptune::fft
