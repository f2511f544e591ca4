#include <gtest/gtest.h>

#include "pmsim/core/columns.hpp"
#include "pmsim/core/settings.hpp"

namespace pmsim::test {
namespace {

TEST(Tables, EventsAreListedInTheOrderOfTheirValues) {
    for (std::size_t i = 0; i < event_table.size(); ++i) EXPECT_EQ(static_cast<std::size_t>(event_table[i].event), i);
}

TEST(Tables, SpeedLeavesOutTheVerticalPart) {
    EXPECT_EQ(find_column(common_columns(), "speed")->number({.velocity = {3, -4, 100}}), 5);
}

TEST(Tables, AValueNotGivenIsItsDefault) {
    const Settings settings{{.name = "gravity", .initial = 800}, {.name = "friction", .initial = 4}};
    Values values;
    values.set("gravity", 1);
    values.set("gravity", 600);
    EXPECT_EQ(values.number_or_default(settings, "gravity"), 600);
    EXPECT_EQ(values.number_or_default(settings, "friction"), 4);
}

TEST(Tables, ARangeMayExcludeItsLowEnd) {
    EXPECT_TRUE(is_within(0, Range::from(0)));
    EXPECT_FALSE(is_within(0, Range::above(0)));
    EXPECT_EQ(describe(Range::above(0, 1)), "above 0 and at most 1");
}

}  // namespace
}  // namespace pmsim::test
