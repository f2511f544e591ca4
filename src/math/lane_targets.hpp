#pragma once

// It must come before any of Highway's headers.

// The instruction sets that a `Pack` is compiled for. Vectors of no fixed size cannot be members, and the other sets
// would only lengthen the build.
#ifdef __MINGW32__
// There GCC does not align the stack for wider ones.
#define PMSIM_LANE_TARGETS HWY_SSE4
#elif defined(__aarch64__)
// On 32-bit ARM it has no doubles.
#define PMSIM_LANE_TARGETS HWY_NEON
#else
#define PMSIM_LANE_TARGETS (HWY_AVX3 | HWY_AVX2 | HWY_SSE4)
#endif
#define HWY_DISABLED_TARGETS (~(PMSIM_LANE_TARGETS | HWY_EMU128 | HWY_SCALAR))

// Only Highway's headers are used, and its checks would need its library. That could also choose the instructions, but
// version 1.0 times the processor's clock as it loads, which would double the time that the program takes to start.
#define HWY_IS_DEBUG_BUILD 0

#include <cstdint>

#include <hwy/detect_targets.h>

namespace pmsim {

/// Whether it is compiled, and this processor has it.
inline bool can_run(std::int64_t target) {
    if ((HWY_TARGETS & target) == 0) return false;
#if HWY_ARCH_X86
    if (target == HWY_SSE4) return __builtin_cpu_supports("sse4.2");
    if (target == HWY_AVX2) return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512bw");
#else
    return true;
#endif
}

}  // namespace pmsim
