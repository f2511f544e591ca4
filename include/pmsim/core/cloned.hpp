#pragma once

#include <memory>
#include <utility>

namespace pmsim {

/// Owns an object through its interface and copies it with `clone()`, so that what holds one stays a plain value.
template <class Interface>
class Cloned {
public:
    explicit Cloned(std::unique_ptr<Interface> object) : object_(std::move(object)) {}
    Cloned(const Cloned& other) : object_(other.object_->clone()) {}
    Cloned(Cloned&&) noexcept = default;
    Cloned& operator=(Cloned other) noexcept {
        object_.swap(other.object_);
        return *this;
    }
    ~Cloned() = default;

    Interface& operator*() { return *object_; }
    const Interface& operator*() const { return *object_; }
    Interface* operator->() { return object_.get(); }
    const Interface* operator->() const { return object_.get(); }

private:
    std::unique_ptr<Interface> object_;
};

}  // namespace pmsim
