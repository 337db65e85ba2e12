find_package(benchmark REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Scxml)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sigc REQUIRED IMPORTED_TARGET sigc++-3.0)
find_path(ENTT_INCLUDE_DIR entt/signal/sigh.hpp HINTS ${PROJECT_SOURCE_DIR}/.cache/entt/include)

# Not on test-base, whose code is not optimised.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(cuewire-bench ${sources} ../support/MemoryProject.cpp ../support/SceneText.cpp
    ../support/MachineText.cpp
    ../support/UnityText.cpp)
set_target_properties(cuewire-bench PROPERTIES AUTOMOC ON)
target_include_directories(cuewire-bench PRIVATE ..)
target_include_directories(cuewire-bench SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
target_link_libraries(cuewire-bench PRIVATE Cuewire::lua cuewire-merge Cuewire::link cuewire-unity PkgConfig::cuewire_unity
    PkgConfig::cuewire_lua
    Qt6::Scxml PkgConfig::sigc benchmark::benchmark)
if(ENTT_INCLUDE_DIR)
    target_include_directories(cuewire-bench SYSTEM PRIVATE ${ENTT_INCLUDE_DIR})
    target_compile_definitions(cuewire-bench PRIVATE CUEWIRE_HAS_ENTT)
endif()
add_dependencies(cuewire-bench cuewire)
set_source_files_properties(Commands.cpp PROPERTIES COMPILE_DEFINITIONS CUEWIRE_COMMAND="$<TARGET_FILE:cuewire>")
# libsigc++ has members named like Qt's keywords.
target_compile_definitions(cuewire-bench PRIVATE QT_NO_KEYWORDS)
target_precompile_headers(cuewire-bench PRIVATE <filesystem> <benchmark/benchmark.h> <cuewire/runtime/World.h>)

if(CUEWIRE_WINDOWS)
    add_subdirectory(editor)
endif()
