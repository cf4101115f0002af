#include "fft/distributed/schedule.hpp"

#include "base/fail.hpp"
#include "base/strings.hpp"
#include "fft/distributed/distribution.hpp"

#include <algorithm>
#include <cmath>

namespace hiptune::distributed {
namespace {

/// A device does not run more streams than this concurrently, so any further bricks share them.
constexpr std::size_t max_brick_streams_per_device = 8;

/// The rows of the four-step matrix: the largest divisor of the length that is not above its square root.
std::size_t rows_for(std::size_t length) {
    auto rows = static_cast<std::size_t>(std::sqrt(length));
    while (length % rows != 0) --rows;
    return rows;
}

class scheduler {
public:
    explicit scheduler(const split_problem& problem)
        : whole_(problem.whole()), input_(views_of(problem.bricks(side_kind::input))),
          output_(views_of(problem.bricks(side_kind::output))) {
        steps_.work_precision = std::max(whole_->precision, fft_precision::single);
        steps_.is_four_step =
            whole_.rank() == 1 && whole_->batch < steps_.brick_streams.size() && rows_for(whole_.points()) > 1;
    }

    schedule make() {
        if (steps_.is_four_step) {
            fold();
        } else {
            const distribution input = distribution_of(input_, whole_.input());
            const distribution output = distribution_of(output_, whole_.output());
            before_ = whole_field(whole_.input()).upper;
            for (const planned_stage& each : plan_stages(whole_, steps_.brick_streams.size(), input, output))
                add_stage(each);
        }
        add_exchange(output_, whole_.output().real);
        for (share& each : steps_.stages.front().shares) each.problem.load_callback = whole_->load_callback;
        for (share& each : steps_.stages.back().shares) {
            each.problem.scale = whole_->scale;
            each.problem.store_callback = whole_->store_callback;
        }
        return steps_;
    }

private:
    /// A device's n-th input brick and its n-th output brick use the same stream, because in place they share a
    /// buffer.
    std::vector<view> views_of(const std::vector<placed_brick>& bricks) {
        std::map<int, std::size_t> seen;
        std::vector<view> views;
        for (const placed_brick& each : bricks) {
            const auto [brick_stream, is_new] = brick_streams_.try_emplace(
                {each.device, seen[each.device]++ % max_brick_streams_per_device}, brick_streams_.size());
            if (is_new) steps_.brick_streams.push_back({each.device});
            std::vector<std::int64_t> strides = each.shape.batch_strides;
            strides.insert(strides.end(), each.shape.strides.begin(), each.shape.strides.end());
            views.push_back({brick_stream->second, views.size(), each.region, strides});
        }
        return views;
    }

    [[nodiscard]] distribution distribution_of(const std::vector<view>& views, const fft::tensor& field) const {
        std::vector<box> boxes(steps_.brick_streams.size());
        for (const view& each : views) boxes[each.brick_stream] = each.region;
        if (views.size() != boxes.size() || std::ranges::count(boxes, box{}) > 0) return {};
        return {boxes, whole_field(field).upper};
    }

    /// Input element j1 * columns + j2 is (j1, j2) of the matrix, and (k1, k2) of the matrix is output element
    /// k1 + rows * k2. A real transform is computed as a complex one.
    void fold() {
        const std::size_t rows = rows_for(whole_.points());
        const std::size_t columns = whole_.points() / rows;
        const auto fold_all = [&](std::vector<view>& views, bool is_half, std::size_t width, bool transposed) {
            for (const view& each : std::exchange(views, {}))
                for (const view& line : is_half ? with_mirror_image(each, whole_.points()) : std::vector{each})
                    std::ranges::copy(as_matrix(line, width, transposed), std::back_inserter(views));
        };
        fold_all(input_, whole_->transform == fft_transform::real_inverse, columns, false);
        fold_all(output_, false, rows, true);
        before_ = {whole_->batch, rows, columns};
        for (const std::size_t axis : {1, 2})
            add_stage({{axis}, spread(before_, steps_.brick_streams.size(), axis, {})});
    }

    void add_stage(const planned_stage& planned) {
        const bool real = whole_.is_real() && !steps_.is_four_step && planned.axes.back() == whole_.rank();
        stage next{planned.axes, {}, real && !whole_.is_inverse(), real && whole_.is_inverse()};
        const coordinates after = real ? whole_field(whole_.output()).upper : before_;
        fft_problem local{.lengths = {},
                          .transform =
                              whole_.is_inverse() ? fft_transform::complex_inverse : fft_transform::complex_forward,
                          .precision = steps_.work_precision};
        if (real) local.transform = whole_->transform;
        for (const std::size_t axis : planned.axes)
            local.lengths.push_back(next.real_output ? after[axis] : before_[axis]);

        std::vector<view> inputs;
        std::vector<view> outputs;
        for (const box& piece : planned.cut.boxes) {
            const std::size_t brick_stream = inputs.size();
            // The box may come from the other array of a real transform, whose last length is n and not n / 2 + 1,
            // or the reverse.
            const auto work_view = [&](const coordinates& extents, bool is_real) {
                box region = piece;
                if (planned.cut.is_whole.back()) region.upper.back() = extents.back();
                std::size_t& bytes = steps_.brick_streams[brick_stream].work_bytes;
                bytes = std::max(bytes, steps_.work_bytes(region, is_real));
                return packed_view(brick_stream, region, planned.axes);
            };
            const box& region = inputs.emplace_back(work_view(before_, next.real_input)).region;
            outputs.push_back(work_view(after, next.real_output));
            local.batch = region.elements();
            for (const std::size_t axis : planned.axes) local.batch /= before_[axis];
            next.shares.push_back({region, local});
        }
        add_exchange(inputs, steps_.stages.empty() && whole_.input().real);
        steps_.stages.push_back(next);
        input_ = outputs;
        before_ = after;
    }

    void add_exchange(const std::vector<view>& destinations, bool real) {
        exchange& next = steps_.exchanges.emplace_back(exchange{{}, real});
        std::vector<std::size_t> sent(steps_.brick_streams.size());
        std::vector<std::size_t> received(steps_.brick_streams.size());
        for (const view& from : input_)
            for (const view& to : destinations) {
                const std::optional<box> shared = from.region.shared_with(to.region);
                if (!shared) continue;
                next.transfers.push_back(
                    {from.within(*shared), to.within(*shared), sent[from.brick_stream], received[to.brick_stream]});
                if (next.transfers.back().is_local()) continue;
                const std::size_t bytes = steps_.work_bytes(*shared, real);
                brick_stream_needs& sender = steps_.brick_streams[from.brick_stream];
                brick_stream_needs& receiver = steps_.brick_streams[to.brick_stream];
                sender.send_bytes = std::max(sender.send_bytes, sent[from.brick_stream] += bytes);
                receiver.receive_bytes = std::max(receiver.receive_bytes, received[to.brick_stream] += bytes);
            }
    }

    const fft::checked_problem& whole_;
    schedule steps_{};
    std::map<std::pair<int, std::size_t>, std::size_t> brick_streams_;
    std::vector<view> input_; ///< The sources of the next exchange.
    std::vector<view> output_;
    coordinates before_; ///< The field's extents before the next stage.
};

} // namespace

schedule make_schedule(const split_problem& problem) { return scheduler(problem).make(); }

std::string describe(const schedule& steps) {
    std::string text;
    for (std::size_t index = 0; index < steps.exchanges.size(); ++index) {
        std::size_t bytes = 0;
        for (const transfer& each : steps.exchanges[index].transfers)
            if (!each.is_local()) bytes += steps.work_bytes(each.from.region, steps.exchanges[index].real);
        if (bytes > 0) text += fmt::format("exchange of {} bytes\n", grouped(bytes));
        if (index == steps.stages.size()) break;
        const std::vector<share>& shares = steps.stages[index].shares;
        std::vector<std::string> counts;
        counts.reserve(shares.size());
        for (std::size_t brick_stream = 0; brick_stream < shares.size(); ++brick_stream)
            counts.push_back(fmt::format("{} on device {}", shares[brick_stream].problem.batch,
                                         steps.brick_streams[brick_stream].device));
        text +=
            fmt::format("transforms of {}: {}\n", join(shares.front().problem.lengths, " x "), join(counts, ", "));
    }
    return text;
}

} // namespace hiptune::distributed
