// Tunes a tiled transpose. hiptune defines tile, rows and pad as macros, then compiles, checks and times each
// config.

#include <hiptune/autotune/tune_kernel.hpp>

#include <cmath>

using namespace hiptune;
using namespace hiptune::autotune;

constexpr const char* source = R"(
__global__ void transpose(const unsigned* in, unsigned* out, unsigned n) {
    __shared__ unsigned part[tile][tile + pad];
    const size_t left = blockIdx.x * tile, top = blockIdx.y * tile, x = threadIdx.x;
    for (unsigned y = threadIdx.y; y < tile; y += rows)
        if (top + y < n && left + x < n) part[y][x] = in[(top + y) * n + left + x];
    __syncthreads();
    for (unsigned y = threadIdx.y; y < tile; y += rows)
        if (left + y < n && top + x < n) out[(left + y) * n + top + x] = part[x][y];
})";

std::optional<kernel_launch> transpose(const value& config, const problem_context& context) {
    const unsigned tile = config.at("tile").count();
    const unsigned rows = config.at("rows").count();
    if (rows > tile || tile * rows > 1024) return std::nullopt;
    const auto n = static_cast<unsigned>(std::sqrt(context.elements(sizeof(unsigned))));
    const unsigned blocks = (n + tile - 1) / tile;
    // Every element holds its own index, so the expected output is a formula.
    const auto in = input("in", 1UL * n * n, [](std::size_t i) { return unsigned(i); });
    const auto out = output("out", 1UL * n * n, [n](std::size_t i) { return unsigned(i % n * n + i / n); });
    return kernel_launch{{"transpose", source}, {{blocks, blocks}, {tile, rows}}, {in, out, n}};
}

int main(int argc, char** argv) {
    return tune_kernel_main(argc, argv, "transpose",
                            {{"tile", {32, 16, 64}}, {"rows", {8, 4, 32}}, {"pad", {1, 0}}}, transpose);
}
