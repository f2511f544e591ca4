find_package(benchmark REQUIRED)

add_executable(load_benchmark load_benchmark.cpp)
set_target_properties(load_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${pmsim_BINARY_DIR})
pmsim_configure(load_benchmark)
target_link_libraries(load_benchmark PRIVATE pmsim::pmsim benchmark::benchmark)
