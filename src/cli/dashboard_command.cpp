#include "base/fail.hpp"
#include "cli/commands.hpp"
#include "dashboard/site.hpp"

namespace hiptune::cli {
namespace {

struct dashboard_options {
    std::string folder;
    std::string out;
    results::gate_options gate;
};

} // namespace

void add_dashboard_command(const flag_parser& program) {
    const auto options = std::make_shared<dashboard_options>();
    const flag_parser flags =
        program.command("dashboard", "Write a static site of regressions, histories, peers and sweeps",
                        "hiptune dashboard history --out site");
    flags.text("folder", "DIR", "Result files, in it and below it", options->folder);
    flags.text("--out", "SITE", "The site's folder; its index.html opens offline", options->out);
    add_nights_flag(flags, options->gate);
    add_gate_flags(flags, options->gate);
    flags.action([options] {
        if (options->folder.empty() || options->out.empty())
            refuse("name the results and the site, as in hiptune dashboard history --out site");
        fmt::print("{}\n", dashboard::write_site(options->folder, options->out, options->gate));
        return 0;
    });
}

} // namespace hiptune::cli
