find_package(LibLZMA REQUIRED)

# One program serves every target, because each link under the sanitizers is slow.
add_executable(pmsim_fuzzer fuzzer.cpp ../support/map_builder.cpp ../support/recording_builder.cpp
               ../support/source_map_builder.cpp)
set_target_properties(pmsim_fuzzer PROPERTIES UNITY_BUILD ON RUNTIME_OUTPUT_DIRECTORY ${pmsim_BINARY_DIR})
pmsim_configure(pmsim_fuzzer)
target_include_directories(pmsim_fuzzer PRIVATE ..)
target_link_libraries(pmsim_fuzzer PRIVATE pmsim::pmsim LibLZMA::LibLZMA)
target_link_options(pmsim_fuzzer PRIVATE -fsanitize=fuzzer)
