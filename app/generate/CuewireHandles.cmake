# cuewire_generate_handles(TARGET PROJECT FOLDER [HEADER Handles.h] [NAMESPACE game])
#
# Gives the target a header with a typed handle for each event and variable of the project. For a cross build, set
# CUEWIRE_GENERATOR to a cuewire-generator that runs on the build machine.
function(cuewire_generate_handles target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PROJECT;HEADER;NAMESPACE" "")
    if(NOT arg_PROJECT OR arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "usage: cuewire_generate_handles(TARGET PROJECT FOLDER [HEADER NAME] [NAMESPACE NAME])")
    endif()
    if(NOT arg_HEADER)
        set(arg_HEADER Handles.h)
    endif()
    if(NOT CUEWIRE_GENERATOR)
        set(CUEWIRE_GENERATOR Cuewire::generator)
    endif()
    get_filename_component(project "${arg_PROJECT}" ABSOLUTE)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}-handles")
    string(MAKE_C_IDENTIFIER "${arg_HEADER}" step)

    # It runs in every build, as CMake's globs cannot hold every name that a designer may give a file. The header is
    # written only when it changes.
    add_custom_target(${target}-${step}
        COMMAND "${CUEWIRE_GENERATOR}" "${project}" "${folder}/${arg_HEADER}" ${arg_NAMESPACE}
        BYPRODUCTS "${folder}/${arg_HEADER}"
        COMMENT "Generating ${arg_HEADER}"
        VERBATIM)
    add_dependencies(${target} ${target}-${step})
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
endfunction()
