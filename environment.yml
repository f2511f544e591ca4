# All that building pmsim needs, with no root: see docs/install.md.
# No version is capped, so that tools/check-conda meets each library's newest release.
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
  - libhwy
  - nlohmann_json
  - pugixml
  - xz
  - zlib
  - spdlog >=1.12  # Older builds carry their own fmt, which clashes with ours.
  - tbb-devel
  - utfcpp
  - xxhash
