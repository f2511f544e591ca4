// Sixteen numbers that are worked on at once. Each rounds as a lone one would, and C++'s own rules say which operations
// are in 64 bits. Highway reads this file once for each instruction set, which is why it has no ordinary guard.
#if defined(PMSIM_MATH_PACK) == defined(HWY_TARGET_TOGGLE)
#ifdef PMSIM_MATH_PACK
#undef PMSIM_MATH_PACK
#else
#define PMSIM_MATH_PACK
#endif

#include <cstdint>
#include <type_traits>

#include <hwy/highway.h>

#include "math/lane_row.hpp"

HWY_BEFORE_NAMESPACE();
namespace pmsim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::CappedTag<T, lane_count>;
template <class T>
inline constexpr std::size_t part_size = hn::MaxLanes(Tag<T>());

/// As many registers as it takes. Formulas that are compiled for any processor pass these on to functions that are
/// compiled for one, and the two agree only on arguments that are passed in memory. A copy constructor that is written
/// out has that effect, so it must not be defaulted.
template <class T, class Part>
struct Parts {
    static constexpr std::size_t count = lane_count / part_size<T>;

    Parts() : parts{} {}
    Parts(const Parts& other) { *this = other; }
    Parts& operator=(const Parts& other) {  // NOLINT(*-self-assignment): it only copies numbers
        HWY_UNROLL(16)
        for (std::size_t i = 0; i < count; ++i) parts[i] = other.parts[i];
        return *this;
    }
    ~Parts() = default;

    alignas(64) Part parts[count];  // NOLINT(*-c-arrays): std::array's functions lack the instruction set
};

// A lambda in a template is not compiled for the instruction set round it, so the loop is a macro.
#define PMSIM_FOR_EACH_PART(Result, value)                                                    \
    Result result;                                                                            \
    HWY_UNROLL(16) for (std::size_t i = 0; i < Result::count; ++i) result.parts[i] = (value); \
    return result

/// A condition in each lane.
struct Conditions : Parts<float, hn::Mask<Tag<float>>> {};

template <class T>
struct Pack : Parts<T, hn::Vec<Tag<T>>> {
    Pack() = default;
    Pack(T number) {  // NOLINT(*-explicit-*): a number stands for that number in each lane
        HWY_UNROLL(16)
        for (auto& part : this->parts) part = hn::Set(Tag<T>(), number);
    }
};
using Floats = Pack<float>;
using Doubles = Pack<double>;

inline Floats load(const LaneRow& row) {
    PMSIM_FOR_EACH_PART(Floats, hn::Load(Tag<float>(), &row[i * part_size<float>]));
}

inline void store(const Floats& pack, LaneRow& row) {
    HWY_UNROLL(16)
    for (std::size_t i = 0; i < Floats::count; ++i) hn::Store(pack.parts[i], Tag<float>(), &row[i * part_size<float>]);
}

using HalfTag = hn::Half<Tag<float>>;
inline Doubles widen(const Floats& a) {
    PMSIM_FOR_EACH_PART(Doubles, hn::PromoteTo(Tag<double>(), i % 2 == 0 ? hn::LowerHalf(HalfTag(), a.parts[i / 2])
                                                                         : hn::UpperHalf(HalfTag(), a.parts[i / 2])));
}
inline Floats narrow(const Doubles& a) {
    PMSIM_FOR_EACH_PART(Floats, hn::Combine(Tag<float>(), hn::DemoteTo(HalfTag(), a.parts[2 * i + 1]),
                                            hn::DemoteTo(HalfTag(), a.parts[2 * i])));
}
inline Floats narrow(const Floats& a) { return a; }
inline Vector3<Floats> narrow(const Vector3<Floats>& a) { return a; }

/// Each is a pack or a number, and one of them at least is a pack.
template <class A, class B>
concept PackOperands = (std::is_class_v<A> || std::is_class_v<B>) &&
                       (std::is_arithmetic_v<A> || std::is_same_v<A, Floats> || std::is_same_v<A, Doubles>) &&
                       (std::is_arithmetic_v<B> || std::is_same_v<B, Floats> || std::is_same_v<B, Doubles>);

template <class... Operands>
using PackFor = std::conditional_t<((std::is_same_v<Operands, double> || std::is_same_v<Operands, Doubles>) || ...),
                                   Doubles, Floats>;

template <class Result, class Operand>
Result as(const Operand& operand) {
    if constexpr (std::is_same_v<Operand, Result>) {
        return operand;
    } else if constexpr (std::is_same_v<Operand, Floats>) {
        return widen(operand);
    } else {
        return static_cast<std::conditional_t<std::is_same_v<Result, Doubles>, double, float>>(operand);
    }
}

#define PMSIM_PACK_OPERATOR(sign, Operation, Gives)                               \
    template <class A, class B>                                                   \
        requires PackOperands<A, B>                                               \
    auto operator sign(const A& a, const B& b) {                                  \
        using Both = PackFor<A, B>;                                               \
        const Both left = as<Both>(a);                                            \
        const Both right = as<Both>(b);                                           \
        PMSIM_FOR_EACH_PART(Gives, hn::Operation(left.parts[i], right.parts[i])); \
    }

PMSIM_PACK_OPERATOR(+, Add, Both)
PMSIM_PACK_OPERATOR(-, Sub, Both)
PMSIM_PACK_OPERATOR(*, Mul, Both)
PMSIM_PACK_OPERATOR(/, Div, Both)
PMSIM_PACK_OPERATOR(<, Lt, Conditions)
PMSIM_PACK_OPERATOR(<=, Le, Conditions)
PMSIM_PACK_OPERATOR(>, Gt, Conditions)
PMSIM_PACK_OPERATOR(>=, Ge, Conditions)
PMSIM_PACK_OPERATOR(==, Eq, Conditions)

inline Conditions operator&&(const Conditions& a, const Conditions& b) {
    PMSIM_FOR_EACH_PART(Conditions, hn::And(a.parts[i], b.parts[i]));
}
inline Conditions operator||(const Conditions& a, const Conditions& b) {
    PMSIM_FOR_EACH_PART(Conditions, hn::Or(a.parts[i], b.parts[i]));
}
inline Conditions operator!(const Conditions& a) { PMSIM_FOR_EACH_PART(Conditions, hn::Not(a.parts[i])); }

alignas(64) inline constexpr std::array<std::int32_t, lane_count> lane_bits{
    1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

inline LaneSet lanes_where(const Conditions& conditions) {
    LaneSet lanes = 0;
    HWY_UNROLL(16)
    for (std::size_t i = 0; i < Conditions::count; ++i) {
        std::uint64_t bits = 0;
        hn::StoreMaskBits(Tag<float>(), conditions.parts[i], reinterpret_cast<std::uint8_t*>(&bits));
        lanes |= static_cast<LaneSet>(bits << (i * part_size<float>));
    }
    return lanes;
}

inline Conditions conditions_of(LaneSet lanes) {
    const hn::RebindToSigned<Tag<float>> bits;
    PMSIM_FOR_EACH_PART(Conditions,
                        hn::RebindMask(Tag<float>(), hn::TestBit(hn::Set(bits, static_cast<std::int32_t>(lanes)),
                                                                 hn::Load(bits, &lane_bits[i * part_size<float>]))));
}

inline bool any(const Conditions& conditions) {
    auto some = conditions.parts[0];
    HWY_UNROLL(16)
    for (std::size_t i = 1; i < Conditions::count; ++i) some = hn::Or(some, conditions.parts[i]);
    return !hn::AllFalse(Tag<float>(), some);
}

inline Floats choose(const Conditions& conditions, const Floats& chosen, const Floats& otherwise) {
    PMSIM_FOR_EACH_PART(Floats, hn::IfThenElse(conditions.parts[i], chosen.parts[i], otherwise.parts[i]));
}

inline Floats operator-(const Floats& a) { PMSIM_FOR_EACH_PART(Floats, hn::Neg(a.parts[i])); }
inline Floats magnitude(const Floats& a) { PMSIM_FOR_EACH_PART(Floats, hn::Abs(a.parts[i])); }
inline Floats square_root(const Floats& a) { PMSIM_FOR_EACH_PART(Floats, hn::Sqrt(a.parts[i])); }
// Processors' own instructions for these differ over the sign of zero.
inline Floats lowest(const Floats& a, const Floats& b) { return choose(b < a, b, a); }
inline Floats highest(const Floats& a, const Floats& b) { return choose(a < b, b, a); }

// These take a structure of numbers alone, as `put_in_lane` does.

template <template <class> class Numbers>
Numbers<Floats> loaded(const Numbers<LaneRow>& rows) {
    static_assert(sizeof(Numbers<Floats>) == number_count<Numbers> * sizeof(Floats));
    Numbers<Floats> packs;
    HWY_UNROLL(32)
    for (std::size_t i = 0; i < number_count<Numbers>; ++i)
        reinterpret_cast<Floats*>(&packs)[i] = load(reinterpret_cast<const LaneRow*>(&rows)[i]);
    return packs;
}

template <template <class> class Numbers>
void store_where(const Conditions& conditions, const Numbers<Floats>& packs, Numbers<LaneRow>& rows) {
    HWY_UNROLL(32)
    for (std::size_t i = 0; i < number_count<Numbers>; ++i) {
        LaneRow& row = reinterpret_cast<LaneRow*>(&rows)[i];
        store(choose(conditions, reinterpret_cast<const Floats*>(&packs)[i], load(row)), row);
    }
}

#undef PMSIM_PACK_OPERATOR
#undef PMSIM_FOR_EACH_PART

}  // namespace pmsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
