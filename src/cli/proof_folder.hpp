#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "cli/explore_options.hpp"
#include "search/reach/reach.hpp"

namespace pmsim::cli {

/// Where `reach --routes` puts a scenario for each name that was reached and each leak.
class ProofFolder {
public:
    /// Makes the folder. Throws an `Error` now, and not after the search, if it cannot be written to.
    ProofFolder(std::filesystem::path folder, const Subject& subject);

    /// It removes the proofs of an earlier search, which would pass for this one's.
    void write(const ReachResult& result);

private:
    [[nodiscard]] std::string unused_stem(const std::string& wanted);
    void remove_earlier_proofs() const;

    std::filesystem::path folder_;
    const Subject& subject_;
    std::set<std::string> stems_;  ///< In lower case.
};

}  // namespace pmsim::cli
