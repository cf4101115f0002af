// A raw array has no header, so any file could be read as one. This file keeps that from happening to text, images,
// archives and other libraries' files, whose bytes are not the samples that they hold.

#include "algorithms/array_file.hpp"
#include "base/fail.hpp"
#include "base/strings.hpp"

#include <algorithm>
#include <array>

namespace hiptune::algorithms {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view text_endings = ".csv .tsv .txt .json .jsonl";

constexpr std::string_view unpack = "unpack it first";
constexpr std::string_view from_image = "convert it with numpy.save('a.npy', PIL.Image.open(FILE))";
constexpr std::string_view from_sound = "convert it with numpy.save('a.npy', soundfile.read(FILE)[0])";
constexpr std::string_view from_other = "load the array in Python, and write it with numpy.save";

struct signature {
    std::string_view bytes;
    std::string_view format;
    std::string_view remedy;
    std::size_t offset = 0;
};

/// Each signature is long enough that real samples are unlikely to start with it.
constexpr std::array signatures{
    signature{"PK\x03\x04", "a ZIP archive, such as NumPy's .npz", "unzip it, and give one of its .npy files"},
    signature{"\x1F\x8B\x08", "compressed with gzip", "unpack it with gunzip"},
    signature{"1AY&SY", "compressed with bzip2", unpack, 4},
    signature{"\xFD\x37zXZ", "compressed with xz", unpack},
    signature{"\x28\xB5\x2F\xFD", "compressed with zstd", unpack},
    signature{"ustar", "a tar archive", unpack, 257},
    signature{"\x89PNG", "a PNG image", from_image},
    signature{"\xFF\xD8\xFF\xE0", "a JPEG image", from_image},
    signature{"\xFF\xD8\xFF\xE1", "a JPEG image", from_image},
    signature{"\xFF\xD8\xFF\xDB", "a JPEG image", from_image},
    signature{"\xFF\xD8\xFF\xEE", "a JPEG image", from_image},
    signature{"GIF8", "a GIF image", from_image},
    signature{"II*\0"sv, "a TIFF image", from_image},
    signature{"MM\0*"sv, "a TIFF image", from_image},
    signature{"II+\0\x08\0"sv, "a TIFF image", from_image},
    signature{"WEBP", "a WebP image", from_image, 8},
    signature{"\x76\x2F\x31\x01", "an OpenEXR image", from_other},
    signature{"DICM", "a DICOM image", from_other, 128},
    signature{"SIMPLE  =", "a FITS file", from_other},
    signature{"WAVE", "a WAV file", from_sound, 8},
    signature{"AIFF", "an AIFF file", from_sound, 8},
    signature{"fLaC", "a FLAC file", from_sound},
    signature{"OggS", "an Ogg file", from_sound},
    signature{"ID3\x03", "an MP3 file", from_sound},
    signature{"ID3\x04", "an MP3 file", from_sound},
    signature{"ftyp", "an MP4 or HEIF file", from_other, 4},
    signature{"MATLAB ", "a MAT file", "convert it with numpy.save('a.npy', scipy.io.loadmat(FILE)[NAME])"},
    signature{"\x89HDF", "an HDF5 file", "convert it with numpy.save('a.npy', h5py.File(FILE)[NAME])"},
    signature{"CDF\x01", "a netCDF file", from_other},
    signature{"CDF\x02", "a netCDF file", from_other},
    signature{"PAR1", "a Parquet file", from_other},
    signature{"ARROW1", "an Arrow file", from_other},
    signature{"\x80\x04\x95", "a Python pickle", from_other},
    signature{"\x80\x05\x95", "a Python pickle", from_other},
    signature{"\0\0\0\0{\""sv, "a safetensors file", from_other, 4},
    signature{"\xD0\xCF\x11\xE0", "an Excel workbook or another Office file", from_other},
};

bool has_ending(std::string_view name, std::string_view endings) {
    return std::ranges::any_of(
        split(endings, ' '), [lower = lower_case(name)](const std::string& each) { return lower.ends_with(each); });
}

bool has_at(std::string_view contents, std::size_t offset, std::string_view bytes) {
    return contents.substr(std::min(offset, contents.size())).starts_with(bytes);
}

/// BMP and Netpbm images start with only two fixed bytes, so what follows them must fit too.
bool is_uncompressed_image(std::string_view contents) {
    if (contents.starts_with("BM")) return has_at(contents, 6, "\0\0\0\0"sv) && has_at(contents, 15, "\0\0\0"sv);
    return contents.find('P') == 0 && contents.find_first_of("456Ff") == 1 && contents.find_first_of(" \n") == 2 &&
           contents.find_first_of("#123456789", 3) == 3;
}

/// Whether the file starts like numbers that were written out as text. 8-bit samples can all be printable too, so
/// under a name that does not announce text it must also have digits, and lines or separators.
bool is_text(std::string_view contents, std::string_view name) {
    std::string start(contents.substr(0, 65536));
    const bool is_named_text = has_ending(name, text_endings);
    const bool is_utf16 = start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF");
    if (is_utf16) start.erase(0, 2);
    if (start.starts_with("\xEF\xBB\xBF")) start.erase(0, 3);
    if (is_utf16 || is_named_text) std::erase(start, '\0');
    const auto is_control = [](unsigned char c) {
        return c < ' ' && c != '\t' && c != '\n' && c != '\r' && c != 0x1A;
    };
    const auto is_ascii = [](unsigned char c) { return c < 0x80; };
    if (std::ranges::any_of(start, is_control) ||
        static_cast<std::size_t>(std::ranges::count_if(start, is_ascii)) < start.size() * 3 / 4)
        return false;
    const auto has_any = [&](std::string_view set) { return start.find_first_of(set) != std::string::npos; };
    const bool is_one_row =
        has_any(",; \t") && start.find_first_not_of("0123456789+-.eE,; \t") == std::string::npos;
    const bool is_json =
        start.starts_with("{\"") ||
        (start.starts_with('[') && start.find_first_not_of("0123456789+-.eE, []") == std::string::npos);
    return is_named_text || (has_any("0123456789") && (has_any("\n\r") || is_one_row || is_json));
}

} // namespace

void require_raw_array(std::string_view contents, std::string_view name) {
    if (has_ending(name, ".raw .bin")) return;
    const auto reject = [&](std::string_view format, std::string_view remedy) {
        refuse("{} is {}, and not a .npy file or a raw array: {}. If its bytes really are the samples, give it a "
               "name that ends in .raw",
               name, format, remedy);
    };
    for (const signature& each : signatures)
        if (has_at(contents, each.offset, each.bytes)) reject(each.format, each.remedy);
    if (is_uncompressed_image(contents)) reject("a BMP or Netpbm image", from_image);
    if (is_text(contents, name))
        reject("text, such as CSV or JSON",
               "convert it with numpy.save('a.npy', numpy.loadtxt(FILE, delimiter=',', dtype=TYPE)) or the like");
}

void warn_of_misleading_name(std::string_view name) {
    if (has_ending(name, text_endings) || has_ending(name, ".npz .gz .mat .h5 .hdf5 .wav .png .tif .tiff"))
        warn(
            fmt::format("{} is written as a raw array, whatever its name suggests. End the name in .npy for a file "
                        "that NumPy can load",
                        name));
}

} // namespace hiptune::algorithms
