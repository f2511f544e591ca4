#include <algorithm>
#include <sstream>

#include <pugixml.hpp>

#include "analysis/checking/test_report.hpp"
#include "formats/text/xml.hpp"

namespace pmsim {
namespace {

/// Some readers need one, and a true one would differ from run to run.
void add_time(pugi::xml_node node) { node.append_attribute("time") = 0; }

void add_counts(pugi::xml_node node, std::span<const TestResult> results) {
    const auto is_failure = [](const TestResult& result) { return !result.is_bad_input && !result.faults.empty(); };
    node.append_attribute("name") = "pmsim";
    node.append_attribute("tests") = results.size();
    node.append_attribute("failures") = std::ranges::count_if(results, is_failure);
    node.append_attribute("errors") = std::ranges::count_if(results, &TestResult::is_bad_input);
    add_time(node);
}

void add_case(pugi::xml_node suite, const TestResult& result) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("classname") = "pmsim";
    test.append_attribute("name") = fit_for_xml(result.name).c_str();
    add_time(test);
    if (result.faults.empty()) return;
    // Most readers show only one such element, so it holds every fault.
    pugi::xml_node node = test.append_child(result.is_bad_input ? "error" : "failure");
    const TestResult::Fault& main_fault = result.is_bad_input ? result.faults.back() : result.faults.front();
    node.append_attribute("message") = fit_for_xml(main_fault.message).c_str();
    node.text() = fit_for_xml(result_text(result)).c_str();
}

}  // namespace

std::string junit_xml(std::span<const TestResult> results) {
    pugi::xml_document document;
    pugi::xml_node suites = document.append_child("testsuites");
    pugi::xml_node suite = suites.append_child("testsuite");
    add_counts(suites, results);
    add_counts(suite, results);
    for (const TestResult& result : results) add_case(suite, result);
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

}  // namespace pmsim
