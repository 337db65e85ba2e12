find_package(CLI11 REQUIRED)

function(cuewire_program name folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE ${ARGN})
    set_source_files_properties(${folder}/main.cpp PROPERTIES COMPILE_DEFINITIONS CUEWIRE_VERSION="${PROJECT_VERSION}")
endfunction()

cuewire_program(cuewire cli Cuewire::runtime CLI11::CLI11)
if(CUEWIRE_WINDOWS)
    cuewire_program(cuewire-editor editor editor-shell)
    cuewire_program(cuewire-player player editor-player)
endif()
