#include "algorithms/fft/calibration/calibration_state.hpp"

#include "autotune/supervisor/journal.hpp"
#include "autotune/supervisor/worker_process.hpp"
#include "base/digest.hpp"
#include "base/fail.hpp"
#include "base/files.hpp"
#include "base/ranges.hpp"

#include <algorithm>
#include <cstdio>
#include <numeric>

namespace hiptune::algorithms {
namespace {

constexpr std::string_view state_name = "calibration.state";
constexpr std::string_view format_name = "hiptune-calibration";
constexpr int format_version = 1;

std::string folder_for(const calibration_request& request) {
    if (!request.sweeps_folder.empty()) return request.sweeps_folder;
    return fmt::format("{}/calibration_{}", autotune::default_journal_folder(),
                       digest({request.target.name, request.target.target, tuned_folder()}));
}

} // namespace

calibration_state::calibration_state(const calibration_request& request, value setup,
                                     std::vector<double> round_seconds)
    : folder_(folder_for(request)), keeps_results_(!request.sweeps_folder.empty()), setup_(std::move(setup)),
      round_seconds_(std::move(round_seconds)) {
    make_folders(folder_);
    lock_ = lock_folder(folder_);
    if (request.sweep.resume && file_exists(path(state_name))) {
        try {
            read();
        } catch (const error& cause) {
            refuse("cannot resume from {}: {}. Leave out --resume to start again", path(state_name), cause.what());
        }
        return;
    }
    if (request.sweep.resume) warn("there is no interrupted calibration to resume, so a new one is started");
    if (file_exists(path(state_name)))
        warn("an interrupted calibration is discarded, because --resume was not given");
    for (std::size_t each = 0; each < round_seconds_.size(); ++each) autotune::remove_journal(journal_path(each));
    set_seconds_left(round_seconds_.front());
    save();
}

void calibration_state::read() {
    const value file = value::parse(read_file(path(state_name)));
    if (file.get("format", {}) != format_name || file.get("version", {}) != format_version)
        refuse("it is not a calibration's state of version {}", format_version);
    for (const auto& [key, content] : setup_.fields())
        if (const value earlier = file.at("setup").get(key, {}); earlier != content)
            refuse("its {} is {}, and now it is {}", key, earlier.json(), content.json());
    started_ = mapped(file.at("started").items(), [](const value& each) -> std::size_t { return each.count(); });
    if (started_.empty() || started_.size() > round_seconds_.size()) refuse("its list of rounds is damaged");
    const double all_seconds = std::reduce(round_seconds_.begin(), round_seconds_.end());
    set_seconds_left(std::clamp(file.at("seconds_left").number(), -all_seconds, all_seconds));
}

void calibration_state::save() const {
    const value file = value::record({{"format", format_name},
                                      {"version", format_version},
                                      {"setup", setup_},
                                      {"started", value::list_of(started_)},
                                      {"seconds_left", seconds_left()}});
    write_in_cache(folder_, [&] { write_file(path(state_name), file.json() + '\n'); });
}

double calibration_state::seconds_left() const {
    return std::chrono::duration<double>(deadline_ - std::chrono::steady_clock::now()).count();
}

void calibration_state::set_seconds_left(double seconds) { deadline_ = autotune::seconds_from_now(seconds); }

std::string calibration_state::path(std::string_view name) const { return fmt::format("{}/{}", folder_, name); }

std::string calibration_state::results_path(std::size_t round) const {
    return path(round + 1 < round_seconds_.size() ? fmt::format("sweep_fft_calibration_{}.json", round + 1)
                                                  : "held_out.json");
}

std::string calibration_state::journal_path(std::size_t round) const { return results_path(round) + ".journal"; }

bool calibration_state::start_problem(std::size_t index, std::size_t least) {
    if (index < started_.back()) return true;
    if (index >= least && seconds_left() <= 0) return false;
    started_.back() = index + 1;
    save();
    return true;
}

void calibration_state::finish_round(std::string_view results) {
    const std::size_t finished = round();
    write_in_cache(folder_, [&] { write_file(results_path(finished), results); });
    if (finished + 1 == round_seconds_.size()) return;
    started_.push_back(0);
    // A round ends after its deadline, when the problems that it has begun are finished. The next makes up for it.
    const double planned = round_seconds_[round()];
    set_seconds_left(std::max(planned + seconds_left(), 0.7 * planned));
    save();
    autotune::remove_journal(journal_path(finished));
}

void calibration_state::discard() const {
    std::remove(path(state_name).c_str());
    for (std::size_t each = 0; each < round_seconds_.size(); ++each) {
        autotune::remove_journal(journal_path(each));
        if (!keeps_results_) std::remove(results_path(each).c_str());
    }
}

} // namespace hiptune::algorithms
