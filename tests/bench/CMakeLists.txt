find_package(benchmark REQUIRED)

# Not on test-base, whose code is not optimised.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(cuewire-bench ${sources} ../support/MemoryProject.cpp ../support/SceneText.cpp
    ../support/UnityText.cpp)
set_target_properties(cuewire-bench PROPERTIES AUTOMOC ON)
target_include_directories(cuewire-bench PRIVATE ..)
target_include_directories(cuewire-bench SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
target_link_libraries(cuewire-bench PRIVATE Cuewire::lua cuewire-edit cuewire-unity PkgConfig::cuewire_unity
    Qt6::Core benchmark::benchmark)
target_precompile_headers(cuewire-bench PRIVATE <filesystem> <benchmark/benchmark.h> <cuewire/runtime/World.h>)

if(CUEWIRE_WINDOWS)
    add_subdirectory(editor)
endif()
