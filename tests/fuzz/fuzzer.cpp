// libFuzzer's way in to the target that $PMSIM_FUZZ_TARGET names. Without that variable it lists the targets.
// It adds its built cases to the folder $PMSIM_FUZZ_CORPUS. Scenarios find their files in the current folder.
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "fuzz/built_cases.hpp"

namespace {

using namespace pmsim::fuzz;

const Target& chosen_target() {
    const char* name = std::getenv("PMSIM_FUZZ_TARGET");
    for (const Target& target : targets) {
        if (name != nullptr && target.name == name) return target;
    }
    if (name != nullptr) std::cerr << pmsim::unknown_name("target", name, pmsim::names_of(targets)) << '\n';
    for (const Target& target : targets) std::cout << target.name << '\n';
    std::exit(name == nullptr ? 0 : 2);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    const std::vector<std::string> cases = built_cases(chosen_target());
    const char* corpus = std::getenv("PMSIM_FUZZ_CORPUS");
    for (std::size_t i = 0; corpus != nullptr && i < cases.size(); ++i)
        std::ofstream(std::filesystem::path(corpus) / ("built-" + std::to_string(i)), std::ios::binary) << cases[i];
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const Target& target = chosen_target();
    feed(target, {{data, size}, "."});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
