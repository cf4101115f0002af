#include "algorithms/registry.hpp"
#include "cli/commands.hpp"

namespace hiptune::cli {

void add_run_command(const flag_parser& program) {
    const flag_parser parent =
        program.command("run", "Run the tuned kernel on your data", algorithms::registry().front().run.example);
    const auto chosen = std::make_shared<std::pair<std::string, int>>("auto", 0);
    for (const algorithms::algorithm& each : algorithms::registry()) {
        if (each.run.add_flags == nullptr) continue;
        const flag_parser flags = parent.command(each.name, each.run.description, each.run.example);
        add_device_flags(flags, chosen->first, chosen->second);
        flags.action([chosen, run = each.run.add_flags(flags)] {
            run([&] { return device::open(chosen->first, chosen->second); });
            return 0;
        });
    }
}

} // namespace hiptune::cli
