#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>

namespace pmsim {

/// Carries a run's state into a snapshot, or back out of one. Each part of a run has a `transfer` that names its state
/// once, for both ways, and leaves out whatever it can work out again.
class Transfer {
public:
    /// Something that never changes, such as a script, which a snapshot keeps alive and does not copy.
    using Shared = std::shared_ptr<const void>;

    /// What does not fit is only counted, so that the caller can make room and save again.
    static Transfer saving(std::span<std::byte> bytes, std::span<Shared> shared) {
        Transfer transfer;
        transfer.saved_bytes_ = bytes;
        transfer.saved_shared_ = shared;
        return transfer;
    }

    static Transfer restoring(std::span<const std::byte> bytes, std::span<const Shared> shared) {
        Transfer transfer;
        transfer.is_restoring_ = true;
        transfer.stored_bytes_ = bytes;
        transfer.stored_shared_ = shared;
        return transfer;
    }

    [[nodiscard]] bool is_restoring() const { return is_restoring_; }
    [[nodiscard]] std::size_t byte_count() const { return byte_count_; }
    [[nodiscard]] std::size_t shared_count() const { return shared_count_; }

    template <class... Parts>
    void operator()(Parts&... parts) {
        (carry(parts), ...);
    }

    /// For a list whose length is the same on both sides.
    template <class Item>
    void items(std::span<Item> list) {
        for (Item& item : list) carry(item);
    }

private:
    template <class Part>
    void carry(Part& part) {
        if constexpr (requires { part.transfer(*this); }) {
            part.transfer(*this);
        } else if constexpr (requires { part.resize(0); }) {
            auto size = static_cast<std::uint32_t>(part.size());
            carry(size);
            if (is_restoring_) part.resize(size);
            items(std::span(part));
        } else {
            static_assert(std::is_trivially_copyable_v<Part>);
            if (is_restoring_) {
                std::memcpy(&part, &stored_bytes_[byte_count_], sizeof(Part));
            } else if (byte_count_ + sizeof(Part) <= saved_bytes_.size()) {
                std::memcpy(&saved_bytes_[byte_count_], &part, sizeof(Part));
            }
            byte_count_ += sizeof(Part);
        }
    }

    template <class Thing>
    void carry(std::shared_ptr<const Thing>& pointer) {
        const std::size_t place = shared_count_++;
        if (is_restoring_) {
            // Threads share its count of owners, so it is left alone where it is right already.
            if (pointer.get() != stored_shared_[place].get())
                pointer = std::static_pointer_cast<const Thing>(stored_shared_[place]);
        } else if (place < saved_shared_.size() && saved_shared_[place].get() != pointer.get()) {
            saved_shared_[place] = pointer;
        }
    }

    bool is_restoring_ = false;
    std::span<std::byte> saved_bytes_;
    std::span<Shared> saved_shared_;
    std::span<const std::byte> stored_bytes_;
    std::span<const Shared> stored_shared_;
    std::size_t byte_count_ = 0;
    std::size_t shared_count_ = 0;
};

}  // namespace pmsim
