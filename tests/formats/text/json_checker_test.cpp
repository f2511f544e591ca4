#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "formats/table/table_reader.hpp"
#include "formats/text/json.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

std::string fault_as_document(const std::string& text) {
    return error_from([&] { parse_json(text, "t"); });
}

std::string fault_as_table(const std::string& text) {
    return error_from([&] { const TableReader reader(bytes_of(text), "t"); });
}

TEST(JsonChecker, ADocumentAndATableNameAFaultAlike) {
    const std::string after_a = "line 1: not valid JSON after the key 'a': expected ";
    const std::string in_string =
        after_a + R"(a string in UTF-8 that is closed on its line, with \\ for a backslash and \t for a tab, found )";
    const std::string comma = "line 1: a trailing comma, which JSON does not allow";
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {R"({"a":NaN})", after_a + "':' and a value, found 'NaN'"},
             {R"({"a" 12})", after_a + "':' and a value, found '12'"},
             {R"({"a": })", after_a + "':' and a value, found '}'"},
             {R"({"a": 1 "b c": 2})", after_a + R"(',' and a key in double quotes, or '}', found '"b c"')"},
             {R"({"a": 1, b: 2})", after_a + "',' and a key in double quotes, or '}', found 'b'"},
             {R"({"a": {'b': 2}})", after_a + "a key in double quotes or '}', found ''b''"},
             {R"({"a": [,]})", after_a + "a value or ']', found ','"},
             {R"({"a": [1, tru]})", after_a + "',' and a value, or ']', found 'tru]'"},
             {R"({"a": [1, }})", after_a + "',' and a value, or ']', found '}'"},
             {"{\"a\": [1\n", after_a + "',' and a value, or ']', found the end of the file"},
             {R"({"a": "C:\maps"})", in_string + R"('"C:\m')"},
             {"{\"a\": \"caf\xE9\"}", in_string + "'\"caf\xE9\"'"},
             {"{\"a\": \"b,\n}", in_string + "'\"b,<U+000A>'"},
             {"{\"a\": 1,\n}", comma},
             {"{\"a\": [\"b\", // c\n]}", comma},
             {R"({"a": [[], /* b */]})", comma},
             {"{\"a\":\n1e999\n}", "line 2: the number '1e999' is not finite"},
             {"{\"a\": 1,\n\"a\": 2}", "line 2: the key 'a' is given twice"},
             {R"({"a": )" + std::string(64, '['), "line 1: the JSON is nested past the limit of 64"},
         }) {
        EXPECT_EQ(fault_as_document(text), "t: " + message);
        EXPECT_EQ(fault_as_table(text), "t: " + message);
    }
}

TEST(JsonChecker, ADocumentIsOneValue) {
    EXPECT_EQ(fault_as_document(""), "t: line 1: not valid JSON: expected a value, found the end of the file");
    EXPECT_EQ(fault_as_document("{}\n}"), "t: line 2: not valid JSON: expected the end of the file, found '}'");
}

TEST(JsonChecker, AFaultAfterATablesRowsHasItsOwnLine) {
    EXPECT_EQ(error_from([] { TableReader(bytes_of("{\"rows\": [\n],\n\"a\": b\n\n\n}\n"), "t").next(); }),
              "t: line 3: not valid JSON after the key 'a': expected ':' and a value, found 'b'");
}

}  // namespace
}  // namespace pmsim::test
