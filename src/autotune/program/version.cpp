#include "autotune/program/version.hpp"

namespace hiptune::autotune {

std::string_view hiptune_version() { return HIPTUNE_VERSION; }

std::string_view hiptune_commit() { return HIPTUNE_COMMIT; }

} // namespace hiptune::autotune
