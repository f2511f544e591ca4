#pragma once

#include <string>

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/program.hpp"

namespace pmsim::test {

/// A fixture with a new folder to run the program in.
class Workspace : public testing::Test, public Scratch {
protected:
    [[nodiscard]] Outcome shell(const std::string& script) const { return run_shell(script, folder()); }

    /// What a script prints, which must end with this status.
    [[nodiscard]] std::string out(const std::string& script, int status = 0) const {
        const Outcome outcome = shell(script);
        EXPECT_EQ(outcome.status, status) << script << "\n" << outcome.out << outcome.err;
        return outcome.out;
    }
};

}  // namespace pmsim::test
