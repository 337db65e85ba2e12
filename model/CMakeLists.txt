if(NOT TARGET fmt::fmt)
    find_package(fmt REQUIRED)
endif()
find_package(Threads REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)

# Headers are included as cuewire/FOLDER/NAME.h, here as in a game.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/include/cuewire SYMBOLIC)

# Holds only the precompiled header.
file(CONFIGURE OUTPUT Empty.cpp CONTENT "")
add_library(cuewire-base STATIC ${CMAKE_CURRENT_BINARY_DIR}/Empty.cpp)
target_include_directories(cuewire-base PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(cuewire-base PROPERTIES SYSTEM ON)
endif()
target_compile_features(cuewire-base PUBLIC cxx_std_20)
target_link_libraries(cuewire-base PUBLIC fmt::fmt Threads::Threads)
target_precompile_headers(cuewire-base PRIVATE
    <algorithm> <deque> <filesystem> <functional> <map> <memory> <memory_resource> <mutex> <optional> <random>
    <ranges> <set> <span> <string> <unordered_map> <utility> <variant> <vector> <fmt/format.h>)

include(Parts.cmake)
cuewire_install(cuewire-base)

function(cuewire_model_library folder)
    list(TRANSFORM ARGN PREPEND cuewire-)
    cuewire_library(cuewire-${folder} FOLDER ${folder} PRECOMPILED cuewire-base USES ${ARGN})
    cuewire_install(cuewire-${folder} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
endfunction()

cuewire_model_library(core)
cuewire_model_library(schema core)
cuewire_model_library(format schema)
cuewire_model_library(wiring schema)
cuewire_model_library(runtime wiring)
cuewire_model_library(components runtime)
cuewire_model_library(project format wiring)
cuewire_model_library(report format runtime)
cuewire_model_library(debug report)
cuewire_model_library(save format runtime)
cuewire_model_library(edit project)
# In a batch, g++ stops inlining before it reaches the parser's inner loop.
set_source_files_properties(format/JsonParser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Where the loop over listeners happens to lie changes its speed by a sixth.
target_compile_options(cuewire-runtime PRIVATE $<$<CXX_COMPILER_ID:GNU>:-falign-loops=32>)
target_include_directories(cuewire-format SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
# RapidJSON 1.1 adds to a null pointer to find that its stack is empty, which would stop every sanitized run.
target_compile_options(cuewire-format PRIVATE $<$<CXX_COMPILER_ID:Clang,AppleClang>:-fno-sanitize=pointer-overflow>)

# What a game links.
add_library(cuewire-game INTERFACE)
target_link_libraries(cuewire-game INTERFACE cuewire-components cuewire-project cuewire-debug cuewire-save)
add_library(Cuewire::runtime ALIAS cuewire-game)
set_target_properties(cuewire-game PROPERTIES EXPORT_NAME runtime)
cuewire_install(cuewire-game)

# The parts that the runtime does without. Each calls cuewire_part.
file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
    cmake_path(GET part PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
