#include <bit>
#include <cmath>
#include <random>

#include <gtest/gtest.h>

#include "pmsim/formats/trace_writer.hpp"

#include "core/text.hpp"
#include "formats/table/table_reader.hpp"

namespace pmsim::test {
namespace {

/// Any finite float, or half of the time one of a size that a game has.
float random_float(std::mt19937& random) {
    const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
    if (std::isfinite(value) && random() % 2 == 0) return value;
    return static_cast<float>(static_cast<std::int32_t>(random())) / 1e6F;
}

std::string random_name(std::mt19937& random) {
    const std::vector<std::string_view> pieces = split("a/7/ /'/\t/,/;/a\tb/\"/\n/\r/=/+/-/@/#/|/\\/{/}/é/\x01", '/');
    std::string name;
    for (auto size = random() % 5; size > 0; --size) name += pieces[random() % pieces.size()];
    return name;
}

Frame random_frame(std::mt19937& random, const std::string& ground) {
    Frame frame;
    frame.number = random();
    frame.time = static_cast<double>(random()) / 3000;
    for (Vec3* vector : {&frame.origin, &frame.base_velocity, &frame.punch}) {
        *vector = {random_float(random), random_float(random), random_float(random)};
    }
    frame.velocity = {random_float(random), 0, random_float(random)};
    frame.view = {random_float(random), random_float(random)};
    frame.on_ground = random() % 2 == 0;
    frame.buttons.set(Button::jump, random() % 2 == 0);
    frame.buttons.set(Button::duck, random() % 2 == 0);
    frame.ground = ground;
    return frame;
}

void expect_row(const TableReader& reader, const Frame& frame) {
    for (std::size_t i = 0; i < common_columns().size(); ++i) {
        const Column& column = common_columns()[i];
        if (column.type == Column::Type::count || column.type == Column::Type::seconds) {
            EXPECT_EQ(reader.number(i), column.number(frame)) << reader.raw();
        } else if (column.number != nullptr) {
            EXPECT_EQ(reader.row().number<float>(i), static_cast<float>(column.number(frame))) << reader.raw();
        }
    }
    EXPECT_EQ(reader.text(*reader.find_column("ground")), frame.ground);
    EXPECT_EQ(reader.text(*reader.find_column("buttons")),
              (std::array{"", "jump", "duck", "jump|duck"}[frame.buttons.bits()]));
}

class RoundTrip : public testing::TestWithParam<Format> {};

TEST_P(RoundTrip, ATraceReadsBackToTheSameBits) {
    std::mt19937 random(1);
    std::vector<std::string> names(600);
    std::vector<Frame> frames;
    std::string bytes;
    TraceWriter writer([&](std::string_view more) { bytes += more; }, GetParam(), "goldsrc",
                       {common_columns().begin(), common_columns().end()});
    for (std::string& name : names) {
        name = random_name(random);
        writer.write(frames.emplace_back(random_frame(random, name)));
    }
    writer.finish();

    TableReader reader(bytes_of(bytes), "t");
    EXPECT_EQ(reader.layout().format, GetParam());
    for (const Frame& frame : frames) {
        ASSERT_TRUE(reader.next());
        expect_row(reader, frame);
    }
    EXPECT_FALSE(reader.next());
}

INSTANTIATE_TEST_SUITE_P(EachFormat, RoundTrip, testing::Values(Format::csv, Format::json, Format::jsonl));

}  // namespace
}  // namespace pmsim::test
