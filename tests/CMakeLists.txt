find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

# Holds only the precompiled header.
file(CONFIGURE OUTPUT Empty.cpp CONTENT "")
add_library(test-base STATIC ${CMAKE_CURRENT_BINARY_DIR}/Empty.cpp)
target_link_libraries(test-base PUBLIC Cuewire::runtime Qt6::Test rapidcheck)
target_include_directories(test-base PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test-base PUBLIC
    CUEWIRE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CUEWIRE_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
# Optimising the tests themselves would take longer than it saves.
target_compile_options(test-base PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
target_precompile_headers(test-base PRIVATE
    <QtTest> <deque> <filesystem> <map> <memory_resource> <random> <ranges> <set> <span> <fmt/format.h>)
cuewire_library(test-support FOLDER support PRECOMPILED test-base USES cuewire-lua)

# One program for each folder, with any more libraries that it needs. Test classes add themselves with CUEWIRE_TEST.
function(cuewire_test folder)
    set(tests ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    file(GLOB sources CONFIGURE_DEPENDS ${tests}/${folder}/*.cpp ${tests}/${folder}/*.h)
    add_executable(test-${folder} ${sources} ${tests}/ConsoleMain.cpp)
    set_target_properties(test-${folder} PROPERTIES AUTOMOC ON UNITY_BUILD ${CUEWIRE_UNITY})
    target_link_libraries(test-${folder} PRIVATE test-support ${ARGN})
    # Qt Test makes a macro of the calling folder, which must be the same as in the precompiled header.
    if(CMAKE_CURRENT_SOURCE_DIR STREQUAL tests)
        target_precompile_headers(test-${folder} REUSE_FROM test-base)
    endif()
    add_test(NAME ${folder} COMMAND test-${folder})
endfunction()

cuewire_test(files)
cuewire_test(runtime)
cuewire_test(edit cuewire-edit)
cuewire_test(cli)
add_dependencies(test-cli cuewire)
cuewire_test(components)

# A folder that needs more has a CMakeLists.txt of its own.
file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM lists REPLACE "/.*" "" OUTPUT_VARIABLE folders)
if(NOT CUEWIRE_WINDOWS)
    list(REMOVE_ITEM folders editor)
endif()
foreach(folder IN LISTS folders)
    add_subdirectory(${folder})
endforeach()
