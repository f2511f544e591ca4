# Gives a target the project's flags.
function(pmsim_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF
        # A library is compiled without waiting for those that it links.
        OPTIMIZE_DEPENDENCIES ON)
    target_include_directories(${target} PRIVATE ${pmsim_SOURCE_DIR}/src)
    target_compile_options(${target} PRIVATE
        # A fused multiply-add rounds once where the games round twice.
        -ffp-contract=off
        # Undoes a -ffast-math inherited from a parent project, which would reorder sums.
        -fno-fast-math
        # GCC 12's vectoriser drops the rounding from a pair of doubles that are narrowed and widened again.
        $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>
        # These keep GCC from copying numbers in pairs and fours: see src/math/by_parts.hpp.
        "$<$<CXX_COMPILER_ID:GNU>:-fno-store-merging;--param=sra-max-scalarization-size-Ospeed=1024>"
        # Makes a square root one instruction. It changes no result.
        -fno-math-errno
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
        # GCC 12 reports faults that cannot happen inside std::string's operator+ and std::optional's destructor.
        "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>"
        # Clang reports a deprecation inside libstdc++ 12's own stable_sort.
        $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
        $<$<BOOL:${PMSIM_WERROR}>:-Werror>)
    if(PMSIM_SANITIZE)
        target_compile_options(${target} PRIVATE -fsanitize=${PMSIM_SANITIZE} -fno-sanitize-recover=all)
        target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
        target_link_options(${target} PUBLIC -fsanitize=${PMSIM_SANITIZE})
    endif()
endfunction()

# Compiles every .cpp file under the given folders as one unit, so that the libraries' heavy headers are read and
# instantiated once, and an engine's stages can be inlined into its step. A file stays in the first unit that takes it.
function(pmsim_add_unit target)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    get_target_property(taken ${target} SOURCES)
    list(REMOVE_ITEM sources ${taken})
    string(MAKE_C_IDENTIFIER ${ARGV1} unit)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
    target_sources(${target} PRIVATE ${sources})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# Lowers a release build's -O3 for code that gains too little from it to be worth a newcomer's wait.
function(pmsim_optimise_less target level)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
endfunction()
