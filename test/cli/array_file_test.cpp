#include "cli/array_file.hpp"
#include "system/files.hpp"
#include "test/support/test_device.hpp"

#include <random>

namespace hiptune::test {
namespace {

std::string npy(const std::string& header, const std::string& data) {
    return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header + data;
}

std::string data_of(const cli::array_file& array) {
    return {reinterpret_cast<const char*>(array.data.data()), array.data.size()};
}

TEST(array_file, big_endian_and_fortran_order_come_out_plain) {
    const cli::array_file array = cli::parse_array(
        npy("{'descr': '>u2', 'fortran_order': True, 'shape': (2, 3), }", "AaDdBbEeCcFf"), "a.npy");
    EXPECT_EQ(array.type, "u2");
    EXPECT_EQ(data_of(array), "aAbBcCdDeEfF");
    EXPECT_EQ(data_of(cli::parse_array("raw bytes", "a.bin")), "raw bytes");
}

TEST(array_file, what_is_written_reads_back) {
    const temporary_folder folder;
    const cli::array_file written{"c8", {3, 2}, std::vector(48, std::byte{7})};
    cli::write_array(folder / "a.npy", written);
    const cli::array_file read = cli::read_array(folder / "a.npy");
    EXPECT_EQ(read.type, written.type);
    EXPECT_EQ(read.shape, written.shape);
    EXPECT_EQ(read.data, written.data);
    EXPECT_EQ((read_file(folder / "a.npy").size() - 48) % 64, 0U);
}

TEST(array_file, a_damaged_file_names_its_fault) {
    const auto refused = [](const std::string& contents, std::string_view reason) {
        return fails_with([&] { cli::parse_array(contents, "a.npy"); }, reason);
    };
    EXPECT_TRUE(refused("", "does not start as a .npy file"));
    EXPECT_TRUE(refused(npy("{'descr': '|O', 'fortran_order': False, 'shape': (1,)}", "x"), "not a plain number"));
    EXPECT_TRUE(refused(npy("{'descr': '<i4', 'fortran_order': False, 'shape': (3,)}", "xxxx"),
                        "needs 12 bytes of data and it has 4"));
    EXPECT_TRUE(
        refused(npy("{'descr': '<i4', 'fortran_order': False, 'shape': (4611686018427387904, 4)}", ""), "needs"));
}

TEST(array_file, random_damage_gives_an_error_or_the_same_amount_of_data) {
    std::mt19937 random(11);
    const std::string whole =
        npy("{'descr': '>c8', 'fortran_order': True, 'shape': (2, 3), }", std::string(48, 'x'));
    for (int i = 0; i < 3000; ++i) {
        std::string damaged = i % 10 == 0 ? whole.substr(0, random() % whole.size()) : whole;
        if (!damaged.empty()) damaged[random() % damaged.size()] = static_cast<char>(random());
        try {
            EXPECT_EQ(cli::parse_array(damaged, "a.npy").data.size(), 48U);
        } catch (const error& cause) {
            EXPECT_TRUE(contains(cause.what(), "a.npy: "));
        }
    }
}

} // namespace
} // namespace hiptune::test
