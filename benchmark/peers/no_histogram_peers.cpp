#include "benchmark/peers/histogram_peers.hpp"

namespace hiptune::benchmarks {

std::vector<contender> histogram_peers(const match_input& /*input*/, const value& /*key*/,
                                       const device_info& /*target*/) {
    return {};
}

} // namespace hiptune::benchmarks
