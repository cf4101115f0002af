#pragma once

#include <hiptune/device.hpp>

namespace hiptune::exporting {

/// Returns the architectures that can be described without a device.
std::vector<std::string_view> known_architectures();

/// Describes a common GPU model of the architecture. Throws if the architecture is not known.
device_info describe_architecture(std::string_view arch);

} // namespace hiptune::exporting
