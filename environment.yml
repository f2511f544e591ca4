# All that building pmsim needs, with no root: see docs/install.md. Nothing is pinned, so that tools/check-conda meets
# each library's newest release.
name: pmsim
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake
  - make
  - cli11
  - fmt
  - nlohmann_json
  - pugixml
  - spdlog
  - tbb-devel
  - xxhash
