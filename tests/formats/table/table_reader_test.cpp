#include "formats/table/table_reader.hpp"

#include <gmock/gmock.h>

#include "core/text.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Each row's `frame`, `x`, `onground` and `events`.
std::string digest_of(ByteSource source) {
    TableReader reader(std::move(source), "t");
    const auto at = [&](std::string_view name) { return reader.find_column(name).value(); };
    std::string digest;
    while (reader.next()) {
        for (const auto* name : {"frame", "x", "onground"}) digest += to_text(reader.number(at(name)).value()) + " ";
        digest += std::string(reader.text(at("events"))) + ";";
    }
    return digest;
}

ByteSource byte_by_byte(const std::string& text) {
    return [source = bytes_of(text)](std::span<char> buffer) { return source(buffer.first(1)); };
}

std::string fault_in(const std::string& text) {
    return error_from([&] { digest_of(bytes_of(text)); });
}

const std::string csv_header = "frame,x,onground,events\n";
const std::string csv_rows = "0,0,1,\n1,-2.5,0,jump|duck\n";
const std::string row_0 = R"({"frame": 0, "x": 0, "onground": 1, "events": []})";
const std::string row_1 = R"({"frame": 1, "x": -2.5, "onground": 0, "events": ["jump", "duck"]})";

TEST(TableReader, EverydayFormsReadAsTheCleanFile) {
    for (
        const std::string& text : std::vector<std::string>{
            csv_header + csv_rows,
            "\xEF\xBB\xBF" + csv_header + csv_rows,
            "frame,x,onground,events\r\n0,0,1,\r\n1,-2.5,0,jump|duck\r\n",
            "frame,x,onground,events\r0,0,1,\r1,-2.5,0,jump|duck\r",
            csv_header + "0,0,1,\n1,-2.5,0,jump|duck",
            "Events,note,X,ONGROUND,Frame\n,a b,0,1,0\njump|duck,\"c,\nd\",-2.5,0,1\n",
            "\"frame\",\"x\",\"onground\",\"events\"\r\n\"0\",\"0\",\"1\",\"\"\r\n\"1\",\"-2.5\",\"0\",\"jump|duck\"",
            " frame , x ,onground,\tevents\n 0 , 0 ,1, \n1 , \"-2.5\" ,0, jump|duck \n",
            "frame\tx\tonground\tevents\n0\t0\t1\t\n1\t-2.5\t0\tjump|duck\n",
            "sep=;\nframe;x;onground;events\n0;0,0;1;\n1;-2,5;0;jump|duck\n",
            "\n" + csv_header + "\n0,0,1,\n,,,\n \n# half way\n1,-2.5,0,jump|duck\n\n\n",
            "My \"best\" run, x, 2024\n# frame,x,onground,events,y\n[take 2]\nExported,12\n,,,\n" + csv_header +
                csv_rows,
            "# " + csv_header + csv_rows,
            "frame,x,onground,events,\n0,0,1,,\n1,-2.5,0,jump|duck,\n",
            ",frame,x,onground,events\n0,0,0,1,\n1,1,-2.5,0,jump|duck\n",
            ",Unnamed: 0,frame,x,onground,events\n0,0,0,0.0,1,[]\n1,1,1,-2.5,0,\"['jump', 'duck']\"\n",
            "frame\tx\tonground\tevents\n0\t0,0\t1\t\n1\t-2,5\t0\tjump|duck\n",
            "frame x onground events\n0 0 1 \n1 -2.5 0 jump|duck\n",
            "Run 2 of x\n frame    x onground events\n     0    0   1 \"\"\n     1 -2.5   0 jump|duck \n",
            R"({"frame":{"0":0,"1":1},"x":{"0":0.0,"1":-2.5},"onground":{"0":1,"1":0},"events":{"0":null,"1":"jump|duck"}})",
            R"({ "Unnamed: 0": {"7": 0, "8": 1}, "events": {"7": [], "8": ["jump", "duck"]},
                  "frame": {"7": 0, "8": 1}, "x": {"7": 0, "8": -2.5}, "onground": {"7": true, "8": false}}
             )",
            csv_header + "0.0,-0,TRUE,\n+1,-25E-1,false,jump|duck\n",
            row_0 + "\n" + row_1 + "\n",
            "# a comment\r\n" + row_0 + "\r\n\r\n" + row_1,
            "[" + row_0 + "," + row_1 + "]",
            R"({"version": 1, "engine": "goldsrc", "frames": [)" + row_0 + ",\n" + row_1 + "\n]}\n",
            R"({"notes": [{"by": "me"}], "frames": [)" + row_0 + "," + row_1 + R"(], "version": 1, "more": {"a": []}})",
            R"({"frame":0,"x":-0.0,"onground":true,"events":null,"own":{"a":[1]}}
                {"events":["jump","duck"],"own":1,"onground":false,"x":"-2.5","frame":1e0})",
        }) {
        const std::string expected = "0 0 1 ;1 -2.5 0 jump|duck;";
        EXPECT_EQ(digest_of(bytes_of(text)), expected) << text;
        EXPECT_EQ(digest_of(byte_by_byte(text)), expected) << text;
    }
}

TEST(TableReader, AFaultIsNamedWithItsLine) {
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {std::string("\xFF\xFE"
                          "f\0r\0",
                          6),
              "t: line 1: the text is UTF-16"},
             {"title\n" + csv_header + "0,0,1,\n\n1,2\n", "t: line 5: too few cells: the row has 2 and the header 4"},
             {csv_header + "0,0,1,\"a\nb\"\n1,2,5,0,jump\n", "line 4: too many cells"},
             {csv_header + "0,12abc,1,\n", "line 2: column 'x': expected a number, found '12abc'"},
             {csv_header + "0,nan,1,\n", "line 2: column 'x': expected a number"},
             {csv_header + "0,1e999,1,\n", "line 2: column 'x': expected a number"},
             {csv_header + "0,\"1,5\",1,\n", "line 2: column 'x': expected a number, found '1,5'"},
             {csv_header + "0,0,1,\"jump\n1,0,1,\n", "line 2: a quote is never closed"},
             {"frame,x,x\n", "line 1: the column 'x' is given twice"},
             {csv_rows, "line 1: expected a header"},
             {"[" + row_0 + ",\n" + row_1 + ",\n]", "line 2: a trailing comma"},
             {row_0 + "\n" + R"({"frame": 1,})", "line 2: a trailing comma"},
             {row_0 + "\n" + R"({"frame": 1, "frame": 2})", "line 2: the key 'frame' is given twice"},
             {row_0 + "\n" + R"({"frame": 1})", "line 2: too few cells: the row has no 'x'"},
             {row_0 + "\n" + R"({"frame": 1, "x": NaN})", "line 2: not valid JSON after the key 'x'"},
             {row_0 + "\n" + R"({"frame": 1, "x": 1e999})", "line 2: the number '1e999' is not finite"},
             {R"({"frames": [)" + row_0, "expected ',' or ']', found the end of the file"},
             {R"({"frames": [)" + row_0 + "]", "not valid JSON"},
             {"[" + row_0 + "]\nmore", "line 2: not valid JSON: expected the end of the file"},
             {R"({"frame": {"0": 0, "1": 1}, "x": {"0": 0}})", "the column 'x' has 1 cells and the first column 2"},
             {R"({"frame": {"0": 0}} {"frame": {"0": 0}})", "expected the end of the file"},
             {R"({"x": )" + std::string(100, '['), "nested past the limit of 64"},
         }) {
        EXPECT_THAT(fault_in(text), HasSubstr(message)) << text;
    }
}

TEST(TableReader, AFileCutAnywhereIsReadOrRefused) {
    const std::string document = R"({"version": 1, "frames": [)" + row_0 + ",\n" + row_1 + "]}";
    for (std::size_t size = 1; size < document.size(); ++size) {
        EXPECT_THAT(fault_in(document.substr(0, size)), HasSubstr("t: line ")) << size;
    }
}

TEST(TableReader, ARowWithoutEndIsRefused) {
    const ByteSource endless = [](std::span<char> buffer) {
        std::fill(buffer.begin(), buffer.end(), 'x');
        return buffer.size();
    };
    EXPECT_THAT(error_from([&] { digest_of(endless); }), HasSubstr("past the limit of 16 MiB"));
}

TEST(TableReader, TellsTheLayoutAndEachRowsOwnBytes) {
    const std::string start = "{\"version\": 1, \"engine\": \"cs16\", \"rows\": [\n";
    const std::string row = R"({"Gap": 12, "hash": "0123"})";
    TableReader reader(bytes_of(start + row + "\n]}\n"), "t");
    EXPECT_EQ(reader.layout().format, Format::json);
    EXPECT_EQ(reader.layout().list, "rows");
    EXPECT_EQ(json_line(reader.layout().preamble), "{\"engine\": \"cs16\"}\n");
    EXPECT_THAT(reader.columns(), ElementsAre("Gap", "hash"));
    ASSERT_TRUE(reader.next());
    EXPECT_EQ(reader.raw(), row);
    EXPECT_FALSE(reader.is_string(0));
    EXPECT_TRUE(reader.is_string(1));
    EXPECT_FALSE(reader.next());
    EXPECT_FALSE(reader.next());
}

TEST(TableReader, OnlyJsonTellsTextFromANumber) {
    for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
             {R"({"a": "1", "b": 2} {"a": 1, "b": "2"})", "snns"},
             {R"([{"a":"1","b":2},{"b":"2","a":1}])", "snns"},
             {R"({"a": {"0": "1", "1": 1}, "b": {"0": 2, "1": "2"}})", "snns"},
             {"a,b\n\"1\",2\n1,\"2\"\n", "nnnn"},
         }) {
        TableReader reader(bytes_of(text), "t");
        std::string kinds;
        while (reader.next()) {
            for (const std::size_t column : {0, 1}) kinds += reader.is_string(column) ? 's' : 'n';
        }
        EXPECT_EQ(kinds, expected) << text;
    }
}

TEST(TableReader, ATableMayHaveNoRows) {
    for (const auto& [text, format] :
         {std::pair{"from,to\n", Format::csv}, {R"({"version": 1, "rows": []})", Format::json}, {"", Format::jsonl}}) {
        TableReader reader(bytes_of(text), "t");
        EXPECT_EQ(reader.layout().format, format);
        EXPECT_FALSE(reader.next());
    }
}

TEST(TableReader, FindsTheHeaderOfATableThatIsNoTrace) {
    const TableReader reader(bytes_of("Windows, in units\nfrom;to\n1,5;2\n"), "t");
    EXPECT_THAT(reader.columns(), ElementsAre("from", "to"));
}

TEST(TableReader, NumPyPartsItsRowsBySpacesWhateverItsHeader) {
    for (const std::string names : {"# frame x\n", "# frame,x\n", "frame x\n"}) {
        TableReader reader(bytes_of(names + "0.000e+00 3.603125e+01\n1.000e+00 -2.5e-01\n# done\n"), "t");
        EXPECT_THAT(reader.columns(), ElementsAre("frame", "x"));
        std::vector<double> cells;
        while (reader.next()) cells.push_back(reader.number(1).value());
        EXPECT_THAT(cells, ElementsAre(36.03125, -0.25));
    }
}

TEST(TableReader, ATableByColumnsMayHaveMoreRowsThanAnObjectHasKeys) {
    std::string cells = R"("0": 0)";
    for (int row = 1; row < 5000; ++row) cells += ", \"" + std::to_string(row) + "\": " + std::to_string(row);
    TableReader reader(bytes_of(R"({"x": {)" + cells + "}}"), "t");
    for (int row = 0; row < 5000; ++row) ASSERT_TRUE(reader.next() && reader.number(0) == row);
    EXPECT_FALSE(reader.next());
}

TEST(TableReader, WhatASpreadsheetWouldRunIsGuardedAndReadsBack) {
    for (const auto& [text, cell] : {std::pair<std::string, std::string>{"\t=1", "\"'\t=1\""},
                                     {"\r@a", "\"'\r@a\""},
                                     {" +1", "\"' +1\""},
                                     {"'=1", "''=1"},
                                     {"'a", "'a"},
                                     {"a=1", "a=1"}}) {
        std::string bytes;
        TableWriter writer([&](std::string_view more) { bytes += more; }, {Format::csv, {"ground"}});
        writer.row(std::array{Cell(text)});
        writer.finish();
        EXPECT_EQ(bytes, "ground\n" + cell + "\n");
        TableReader reader(bytes_of(bytes), "t");
        ASSERT_TRUE(reader.next());
        EXPECT_EQ(reader.text(0), text);
    }
}

TEST(TableReader, ATraceOfEventsAloneKeepsItsEmptyRows) {
    TableReader reader(bytes_of("events\n\njump\n\n"), "t");
    std::vector<std::string> cells;
    while (reader.next()) cells.emplace_back(reader.text(0));
    EXPECT_THAT(cells, ElementsAre("", "jump", ""));
}

TEST(TableReader, ADecimalIsRoundedOnceTo32Bits) {
    // Rounding to 64 bits first would land on the midpoint, and then go down to 1.
    TableReader reader(bytes_of("x,y\n1.00000005960464477539062500001,1e-60\n"), "t");
    ASSERT_TRUE(reader.next());
    EXPECT_EQ(reader.row().number<float>(0), 1.00000012F);
    EXPECT_EQ(reader.row().number<float>(1), 0);
}

}  // namespace
}  // namespace pmsim::test
