#include "support/workspace.hpp"

namespace pmsim::test {
namespace {

/// The scripts in tools/, on a system with some old CMake.
class OldSystem : public Workspace {
protected:
    Outcome with_cmake(const std::string& version, const std::string& command) {
        write("bin/cmake", "#!/bin/sh\necho cmake version " + version + "\n");
        write("bin/dpkg-query", "#!/bin/sh\n");
        write("bin/apt-get", "#!/bin/sh\ntouch installed; exit 1\n");
        return shell("chmod +x bin/*; unset PMSIM; PATH=$PWD/bin:$PATH; mkdir -p tools; cp -r " +
                     shell_word(source_path("tools").string()) + "/{pmsim,test,lib} tools; " + command);
    }
};

TEST_F(OldSystem, IsToldWhatItNeedsBeforeAnythingIsInstalled) {
    for (const std::string command : {"tools/pmsim --version", "tools/test"}) {
        const Outcome outcome = with_cmake("3.16.3", command);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, testing::HasSubstr("needs cmake 3.22 or later, and this system has 3.16.3"));
    }
    EXPECT_THAT(with_cmake("3.22.1", "tools/test sanitize").err, testing::HasSubstr("needs cmake 3.25"));
    EXPECT_FALSE(std::filesystem::exists(path("installed")));
}

TEST_F(OldSystem, GoesOnWithTheCmakeOfUbuntu2204) {
    EXPECT_THAT(with_cmake("3.22.1", "CXX=any; source tools/lib/setup.sh; need_tools release; echo on").out, "on\n");
}

}  // namespace
}  // namespace pmsim::test
