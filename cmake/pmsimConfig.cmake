# pmsim::pmsim is a static library, so its client links what it uses.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(pugixml)
find_dependency(ZLIB)
find_dependency(LibLZMA)
find_dependency(TBB)
include(${CMAKE_CURRENT_LIST_DIR}/pmsimTargets.cmake)
