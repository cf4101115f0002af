#include "algorithms/histogram/input_files.hpp"

#include "algorithms/array_file.hpp"
#include "algorithms/histogram/flags.hpp"
#include "base/choice.hpp"
#include "base/strings.hpp"

namespace hiptune::algorithms {
namespace {

/// In the order of sample_type. NumPy has no bfloat16, which comes last.
constexpr std::array<std::string_view, 11> sample_codes{"i1", "u1", "i2", "u2", "i4", "u4",
                                                        "i8", "f2", "f4", "f8", "u8"};

/// Sets `type` to that of a .npy file, which must agree with it if it is set already.
array_file read_typed(const std::string& path, std::optional<sample_type>& type, std::string_view contents,
                      std::string_view flag) {
    array_file array = read_array(path);
    if (array.type.empty()) return array;
    if (std::ranges::count(sample_codes, array.type) == 0)
        refuse("{} holds NumPy's {}, which is not a sample type", path, array.type);
    const auto stored = parse_choice<sample_type>(array.type, sample_codes, "type");
    if (type.value_or(stored) != stored)
        refuse("{} holds {} {}: use {} {}", path, histogram::name_of(stored), contents, flag,
               histogram::name_of(stored));
    type = stored;
    return array;
}

void require_whole_pixels(const std::string& path, const array_file& array, unsigned channels, sample_type type) {
    if (array.shape.size() > 1 && array.shape.back() % channels != 0)
        refuse("{} has rows of {} samples, which is not a whole number of pixels of {}", path, array.shape.back(),
               channels);
    if (array.data.size() % (std::size_t{channels} * histogram::bytes_of(type)) != 0)
        refuse("{} has {} bytes, which is not a whole number of pixels of {} {}", path, grouped(array.data.size()),
               channels, histogram::name_of(type));
}

/// Returns the shape of the file's points, without the axis that holds their coordinates.
std::vector<std::size_t> shape_of_points(const std::string& path, const array_file& array,
                                         const histogram_problem& problem) {
    std::vector<std::size_t> shape = array.shape;
    if (problem.joint != joint_layout::interleaved || shape.size() < 2) return shape;
    if (shape.back() != problem.channels)
        refuse("{} has rows of {} samples, and a point has {} coordinates. Store one point in each row, with "
               "--channels if some columns are not axes, or give one --input file for each axis",
               path, shape.back(), problem.channels);
    shape.pop_back();
    return shape;
}

/// A flat array pairs with any shape. Two others of equal size are probably transposes, which must not be paired.
void require_same_shape(const std::string& path, const std::vector<std::size_t>& shape,
                        const std::string& other_path, const std::vector<std::size_t>& other_shape) {
    const auto is_flat = [](const std::vector<std::size_t>& lengths) {
        return std::ranges::count_if(lengths, [](std::size_t length) { return length != 1; }) <= 1;
    };
    if (!is_flat(shape) && !is_flat(other_shape) && shape != other_shape)
        refuse("{} has {} points, but {} has {}", path, join(shape, " x "), other_path, join(other_shape, " x "));
}

/// Reads the files of samples, and completes the request from them.
std::vector<array_file> read_sample_files(const std::vector<std::string>& paths, histogram_request& request) {
    std::vector<array_file> arrays = {};
    for (const std::string& path : paths) {
        std::optional<sample_type> own = arrays.empty() ? request.type : std::nullopt;
        arrays.push_back(read_typed(path, own, "samples", "--type"));
        if (own && request.type && own != request.type)
            refuse("{} holds {} samples, but all coordinates must have the type {}", path, histogram::name_of(*own),
                   histogram::name_of(*request.type));
        if (own) request.type = own;
        if (arrays.back().data.size() != arrays.front().data.size())
            refuse("{} and {} must have the same number of samples", paths.front(), path);
    }
    if (paths.size() == 1) return arrays;
    if (request.joint.value_or(joint_layout::planar) != joint_layout::planar)
        refuse("several --input files are the axes of a joint histogram: use --joint planar");
    request.joint = joint_layout::planar;
    if (request.channels == 0 && request.axes.empty()) request.channels = static_cast<unsigned>(paths.size());
    return arrays;
}

} // namespace

histogram_data read_histogram_files(const histogram_files& files, histogram_request request,
                                    histogram_problem& problem) {
    std::vector<array_file> arrays = read_sample_files(files.samples, request);
    histogram_data data;
    std::vector<std::size_t> weights_shape;
    if (!files.weights.empty()) {
        array_file weights = read_typed(files.weights, request.weight_type, "weights", "--weight_type");
        data.weights = std::move(weights.data);
        weights_shape = std::move(weights.shape);
        if (!request.weight_type) refuse("{} is a raw array, so give its type with --weight_type", files.weights);
    } else if (request.weight_type) {
        refuse("give the weights with --weights, or leave out --weight_type");
    }
    if (request.range.value_or(false) && request.levels.empty())
        refuse("a range histogram of your own samples needs its edges, with --levels");
    // One file holds interleaved coordinates.
    if (!request.axes.empty() && !request.joint) request.joint = joint_layout::interleaved;
    problem = request.problem();

    const bool is_planar = problem.joint == joint_layout::planar;
    if (is_planar && arrays.size() != problem.channels)
        refuse("{} planar axes need as many --input files, not {}", problem.channels, arrays.size());
    std::vector<std::vector<std::byte>> contents;
    for (std::size_t i = 0; i < arrays.size(); ++i) {
        const std::vector<std::size_t> shape = shape_of_points(files.samples[i], arrays[i], problem);
        require_same_shape(files.samples[i], shape, files.weights, weights_shape);
        for (std::size_t earlier = 0; earlier < i; ++earlier)
            require_same_shape(files.samples[earlier], arrays[earlier].shape, files.samples[i], shape);
        require_whole_pixels(files.samples[i], arrays[i], is_planar ? 1 : problem.channels, problem.type);
        contents.push_back(std::move(arrays[i].data));
    }
    data.samples = interleaved(std::move(contents), histogram::bytes_of(problem.type));
    const std::size_t pixels = data.samples.size() / problem.channels / histogram::bytes_of(problem.type);
    if (problem.weight_type && data.weights.size() != pixels * histogram::bytes_of(*problem.weight_type))
        refuse("{} must hold one {} for each of the {} points, but it has {} bytes", files.weights,
               histogram::name_of(*problem.weight_type), grouped(pixels), grouped(data.weights.size()));
    return data;
}

histogram_data read_again(const histogram_files& files, const histogram_problem& problem) {
    const auto contents = [](const std::string& path) { return read_array(path).data; };
    return {interleaved(mapped(files.samples, contents), histogram::bytes_of(problem.type)),
            files.weights.empty() ? std::vector<std::byte>{} : contents(files.weights)};
}

} // namespace hiptune::algorithms
