# Builds text files into a target, as `std::span<const EmbeddedFile> NAME()` of src/cli/embedded.hpp.
function(pmsim_embed target name folder)
    list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE patterns)
    file(GLOB files CONFIGURE_DEPENDS RELATIVE ${folder} ${patterns})
    set(entries "")
    foreach(file IN LISTS files)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${file})
        file(READ ${folder}/${file} text)
        string(APPEND entries "        {\"${file}\", R\"embedded(${text})embedded\"sv},\n")
    endforeach()
    set(source ${CMAKE_CURRENT_BINARY_DIR}/generated/${name}.cpp)
    file(WRITE ${source}.new "#include <vector>

#include \"cli/embedded.hpp\"

std::span<const pmsim::cli::EmbeddedFile> pmsim::cli::${name}() {
    using namespace std::string_view_literals;
    static const std::vector<EmbeddedFile> files{
${entries}    };
    return files;
}
")
    file(COPY_FILE ${source}.new ${source} ONLY_IF_DIFFERENT)
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
    target_sources(${target} PRIVATE ${source})
endfunction()
