#include "formats/network/delta_list.hpp"

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view odd_list = R"(// A comment, with { braces }
thing_t gamedll Thing_Encode
{
	DEFINE_DELTA( origin[0], DT_SIGNED | DT_FLOAT, 12, 2.0 ), // Too few?
	DEFINE_DELTA( origin[1], DT_FLOAT | DT_SIGNED, 13, 4.0 )
	define_delta(ORIGIN[2],dt_signed|dt_float,14,8)//tight
	DEFINE_DELTA( rendercolor.r, DT_BYTE, 8, 1.0  ),

	DEFINE_DELTA_POST( scale, DT_FLOAT, 8, 1.0, 0.1 ),
}
entity_state_player_t NONE{DEFINE_DELTA( angles[1], DT_ANGLE, 8, 1.0 )}
clientdata_t clientdll Client_Encode {
	DEFINE_DELTA( velocity[0], DT_SIGNED | DT_FLOAT, 10, 1.0 ),
	DEFINE_DELTA( velocity[1], DT_SIGNED | DT_FLOAT, 10, 1.0 ),
	DEFINE_DELTA( velocity[2], DT_SIGNED | DT_FLOAT, 11, 1.0 )
})";

std::vector<std::pair<std::string, std::size_t>> field_counts(const std::vector<DeltaStructure>& structures) {
    std::vector<std::pair<std::string, std::size_t>> counts;
    counts.reserve(structures.size());
    for (const DeltaStructure& structure : structures) counts.emplace_back(structure.name, structure.fields.size());
    return counts;
}

std::string replaced(std::string_view from, std::string_view to) {
    std::string text(odd_list);
    return text.replace(text.find(from), from.size(), to);
}

TEST(DeltaList, ReadsTheOdditiesOfRealFiles) {
    using testing::Pair;
    const std::vector<DeltaStructure> structures = parse_delta_list(odd_list, "delta.lst");
    EXPECT_THAT(field_counts(structures),
                testing::ElementsAre(Pair("thing_t", 5), Pair("entity_state_player_t", 1), Pair("clientdata_t", 3)));
    const std::vector<DeltaField>& fields = structures.front().fields;
    EXPECT_EQ(fields[1].encoding, (Encoding{Encoding::Type::signed_float, 13, 4}));
    EXPECT_EQ(fields[2].encoding, (Encoding{Encoding::Type::signed_float, 14, 8}));
    EXPECT_EQ(fields[3].name, "rendercolor.r");
    EXPECT_EQ(fields[3].encoding, std::nullopt);
    EXPECT_EQ(fields[4].encoding, (Encoding{Encoding::Type::unsigned_float, 8, 1, 0.1F}));
}

TEST(DeltaList, ReadsMultipliersWrittenAsCLiterals) {
    for (const char* pre : {"32.f", "32.0f", "32F"})
        EXPECT_EQ(parse_delta_list(replaced("4.0", pre), "").front().fields[1].encoding->pre, 32);
}

TEST(DeltaList, TakesAMultiplierOfZeroOnlyInAFieldThatIsNotUsed) {
    const auto fault = [](std::string_view from, std::string_view to) {
        return error_from([&] { delta_layout(parse_delta_list(replaced(from, to), "delta.lst"), "thing_t"); });
    };
    EXPECT_EQ(fault("DT_BYTE, 8, 1.0", "DT_BYTE, 8, 0"), "no error");
    EXPECT_EQ(fault("1.0, 0.1", "0.0, 0.1f"), "no error");
    EXPECT_THAT(fault("4.0", "0"), HasSubstr("line 5: expected origin[1]"));
}

TEST(DeltaList, ReadsAFileSavedOnWindows) {
    std::string text = "\xEF\xBB\xBF";
    for (const char letter : odd_list) text += letter == '\n' ? std::string("\r\n") : std::string(1, letter);
    const Scratch scratch;
    const std::vector<DeltaStructure> structures = load_delta_list(scratch.write("delta.lst", text));
    EXPECT_EQ(field_counts(structures), field_counts(parse_delta_list(odd_list, "delta.lst")));
    EXPECT_EQ(structures.front().fields.back().line, 9);
}

TEST(DeltaList, NamesTheLineOfAFault) {
    const auto fault = [](std::string_view from, std::string_view to) {
        return error_from([&] { parse_delta_list(replaced(from, to), "delta.lst"); });
    };
    EXPECT_EQ(fault("gamedll", "serverdll"),
              "delta.lst: line 2: expected none, gamedll or clientdll, found 'serverdll'");
    EXPECT_THAT(fault(" Thing_Encode", ""), HasSubstr("line 3: expected a function's name"));
    EXPECT_THAT(fault("DT_BYTE", "DT_NIBBLE"), HasSubstr("line 7: expected DT_BYTE, "));
    EXPECT_THAT(fault("DT_BYTE", "DT_SIGNED"), HasSubstr("line 7: expected '|'"));
    EXPECT_THAT(fault("DT_BYTE", "DT_BYTE | DT_FLOAT"), HasSubstr("line 7: expected 'DT_SIGNED'"));
    for (const char* bits : {"0", "33", "1.5", "many"})
        EXPECT_THAT(fault("13", bits), HasSubstr("line 5: expected a whole number of bits from 1 to 32"));
    for (const char* pre : {"-4", "1e60", "nan", "inf", "f", "1ff"})
        EXPECT_THAT(fault("4.0", pre), HasSubstr("line 5: expected a multiplier of 0 or more"));
    EXPECT_THAT(fault(", 0.1", ""), HasSubstr("line 9: expected ','"));
    EXPECT_THAT(fault("11, 1.0 )\n}", "11, 1.0 )\n\n"), HasSubstr("line 15: expected DEFINE_DELTA"));
}

TEST(DeltaList, RefusesAFileCutShortWithinAStructure) {
    for (std::size_t size = 0; size < odd_list.find("}\nentity"); ++size) {
        EXPECT_THAT(error_from([&] { parse_delta_list(odd_list.substr(0, size), "delta.lst"); }),
                    testing::StartsWith("delta.lst: line "));
    }
}

TEST(DeltaLayout, BorrowsTheYawAndVelocityThatAStructureLacks) {
    const SnapshotLayout layout = delta_layout(parse_delta_list(odd_list, "delta.lst"), "THING_T");
    EXPECT_EQ(layout.position[2].bits, 14);
    EXPECT_EQ(layout.orientation, (Encoding{Encoding::Type::angle, 8}));
    EXPECT_EQ(layout.motion[2].bits, 11);
}

TEST(DeltaLayout, PrefersAStructuresOwnVelocity) {
    const std::string text = replaced("}\nentity", R"(DEFINE_DELTA(velocity[0], DT_FLOAT, 5, 1)
        DEFINE_DELTA(velocity[1], DT_FLOAT, 6, 1) DEFINE_DELTA(velocity[2], DT_FLOAT, 7, 1) } entity)");
    EXPECT_EQ(delta_layout(parse_delta_list(text, "delta.lst"), "thing_t").motion[2].bits, 7);
}

TEST(DeltaLayout, SaysWhatIsMissing) {
    const auto fault = [](std::string_view from, std::string_view to) {
        return error_from([&] { delta_layout(parse_delta_list(replaced(from, to), "delta.lst"), "thing_t"); });
    };
    EXPECT_THAT(fault("thing_t", "things_t"), HasSubstr("did you mean 'things_t'?"));
    EXPECT_THAT(fault("origin[1]", "other"), HasSubstr("expected the field origin[1] in 'thing_t'"));
    EXPECT_THAT(fault("clientdata_t", "other_t"), HasSubstr("or the structure clientdata_t"));
    EXPECT_THAT(fault("DT_ANGLE", "DT_BYTE"), HasSubstr("line 11: expected angles[1]"));
}

TEST(DeltaList, ReadsHalfLifesOwnFileAndAgreesWithTheBuiltInFigures) {
    using testing::Pair;
    const auto file = external_path("network/delta.lst");
    if (!file) GTEST_SKIP() << "the external data has no network/delta.lst, of the Half-Life SDK";
    const std::vector<DeltaStructure> structures = load_delta_list(*file);
    EXPECT_THAT(field_counts(structures),
                testing::ElementsAre(Pair("clientdata_t", 48), Pair("entity_state_t", 52),
                                     Pair("entity_state_player_t", 49), Pair("custom_entity_state_t", 19),
                                     Pair("usercmd_t", 15), Pair("weapon_data_t", 20), Pair("event_t", 14)));
    for (const DeltaStructure& built_in : half_life_structures()) {
        const SnapshotLayout real = delta_layout(structures, built_in.name);
        const SnapshotLayout ours = delta_layout(half_life_structures(), built_in.name);
        EXPECT_EQ(ours.position, real.position) << built_in.name;
        EXPECT_EQ(ours.orientation, real.orientation) << built_in.name;
        EXPECT_EQ(ours.motion, real.motion) << built_in.name;
    }
}

}  // namespace
}  // namespace pmsim::test
