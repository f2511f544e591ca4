#include "cli/proof_folder.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "cli/found_output.hpp"
#include "core/text.hpp"
#include "formats/text/files.hpp"
#include "formats/text/json.hpp"

namespace pmsim::cli {
namespace {

/// It begins a proof's description. A copy under another name does not match it, and is the user's own.
std::string mark_of(const std::string& stem) { return "Proof " + stem + " from pmsim reach: "; }

/// One that any system takes, whatever the map's author wrote.
std::string file_stem_for(std::string_view name) {
    std::string stem(name.substr(0, 64));
    const auto is_odd = [](char letter) {
        return !((letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
                 (letter >= 'A' && letter <= 'Z') || letter == '-');
    };
    std::ranges::replace_if(stem, is_odd, '_');
    return "to-" + stem;
}

std::string claim_of_being_at(const Vec3& origin) {
    return fmt::format("x == {} and y == {} and z == {}", to_text(origin.x), to_text(origin.y), to_text(origin.z));
}

std::string claim_of_reaching(const ReachedName& reached) {
    for (const char quote : {'\'', '"'}) {
        const std::string quoted = quote + reached.name + quote;
        if (reached.name.find(quote) == std::string::npos)
            return reached.is_solid ? "ground == " + quoted : "inside(" + quoted + ")";
    }
    return claim_of_being_at(reached.proof->origin);
}

bool is_proof(const std::filesystem::path& file) {
    const std::string stem = file.stem().string();
    const bool is_named_as_one = (stem.starts_with("to-") || stem.starts_with("leak-")) &&
                                 (file.extension() == ".json" || file.extension() == ".hltas");
    return is_named_as_one && std::filesystem::is_regular_file(file) &&
           std::filesystem::file_size(file) <= limits::file_bytes &&
           read_bytes(file).find(mark_of(stem)) != std::string::npos;
}

}  // namespace

ProofFolder::ProofFolder(std::filesystem::path folder, const Subject& subject)
    : folder_(std::move(folder)), subject_(subject) {
    std::error_code failure;
    std::filesystem::create_directories(folder_, failure);
    if (failure) throw Error(display_name(folder_) + ": cannot make the folder: " + failure.message());
    const Output trial((folder_ / "leak-0.json").string());
}

std::string ProofFolder::unused_stem(const std::string& wanted) {
    const auto is_taken = [&](const std::string& stem) {
        return !stems_.insert(lower_case(stem)).second || std::filesystem::exists(folder_ / (stem + ".json")) ||
               std::filesystem::exists(folder_ / (stem + ".hltas"));
    };
    std::string stem = wanted;
    for (std::size_t number = 2; is_taken(stem); ++number) stem = fmt::format("{}.{}", wanted, number);
    return stem;
}

void ProofFolder::remove_earlier_proofs() const {
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder_)) {
        const auto is_input = [&](const std::string& input) { return is_same_file(input, entry.path().string()); };
        if (is_proof(entry.path()) && std::ranges::none_of(subject_.inputs, is_input)) files.push_back(entry.path());
    }
    for (const std::filesystem::path& file : files) std::filesystem::remove(file);
}

void ProofFolder::write(const ReachResult& result) {
    remove_earlier_proofs();
    const auto write_one = [&](const std::string& wanted_stem, const search::Proof& proof, const std::string& what,
                               std::string claim) {
        const std::string stem = unused_stem(wanted_stem);
        PlanOutput output((folder_ / (stem + ".json")).string(), subject_.source, subject_.scenario, subject_.inputs,
                          std::nullopt);
        write_finding(output, subject_,
                      {result.course->followed_by(proof.trail.legs()).input, proof.frame,
                       fmt::format("{}the player {} at {:.6g} s", mark_of(stem), what, proof.time), std::move(claim)});
    };
    for (const ReachedName& reached : result.names) {
        if (reached.proof)
            write_one(file_stem_for(reached.name), *reached.proof, "reaches " + in_quotes(reached.name),
                      claim_of_reaching(reached));
    }
    for (std::size_t i = 0; i < result.leaks.size(); ++i) {
        const Leak& leak = result.leaks[i];
        write_one(fmt::format("leak-{}", i + 1), leak.proof,
                  "goes from " + json_vector(leak.last_stood) + " out of the world",
                  claim_of_being_at(leak.proof.origin));
    }
}

}  // namespace pmsim::cli
