// One Jacobi step of the heat equation. stencil.json tunes block_size_x, block_size_y and rows.

__global__ void stencil(float* out, const float* __restrict__ in, int width, int height) {
    const int x = blockIdx.x * block_size_x + threadIdx.x;
    const int top = (blockIdx.y * block_size_y + threadIdx.y) * rows;
    if (x >= width) return;
    const int left = max(x - 1, 0), right = min(x + 1, width - 1);
#pragma unroll
    for (int row = 0; row < rows; ++row) {
        const int y = top + row;
        if (y >= height) return;
        const int above = max(y - 1, 0), below = min(y + 1, height - 1);
        out[y * width + x] =
            0.25f * (in[y * width + left] + in[y * width + right] + in[above * width + x] + in[below * width + x]);
    }
}
