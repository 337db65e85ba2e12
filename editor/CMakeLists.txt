# Holds only the precompiled header.
file(CONFIGURE OUTPUT Empty.cpp CONTENT "")
add_library(editor-base STATIC ${CMAKE_CURRENT_BINARY_DIR}/Empty.cpp)
target_include_directories(editor-base PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(editor-base PUBLIC Cuewire::runtime Qt6::Widgets Qt6::Svg Qt6::Multimedia)
target_compile_definitions(editor-base PUBLIC QT_NO_KEYWORDS)
target_precompile_headers(editor-base PRIVATE
    <QtWidgets> <deque> <filesystem> <map> <memory_resource> <random> <ranges> <set> <span> <fmt/format.h>)

function(cuewire_editor_library folder)
    list(TRANSFORM ARGN PREPEND editor-)
    cuewire_library(editor-${folder} FOLDER ${folder} PRECOMPILED editor-base USES ${ARGN})
    # One unit a folder halves the first build, as each unit pays for Qt's and the model's headers.
    set_target_properties(editor-${folder} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF
        UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

cuewire_editor_library(ui)
cuewire_editor_library(document)
target_link_libraries(editor-document PUBLIC cuewire-edit cuewire-merge)
cuewire_editor_library(run)
target_link_libraries(editor-run PUBLIC Cuewire::link)
cuewire_editor_library(playing run ui)
cuewire_editor_library(views playing)
cuewire_editor_library(commands document ui)
target_link_libraries(editor-commands PUBLIC cuewire-scenario)
cuewire_editor_library(canvas ui)
# The panels. None uses another. The player has the trace too, so that one knows nothing of editing.
set(panels browser hierarchy inspector links machine palette problems scenarios stage watch wiring)
foreach(panel IN LISTS panels)
    cuewire_editor_library(${panel} commands views)
endforeach()
cuewire_editor_library(trace playing)
target_link_libraries(editor-wiring PUBLIC editor-canvas)
target_link_libraries(editor-machine PUBLIC editor-canvas)
cuewire_editor_library(shell ${panels} trace)
target_link_libraries(editor-shell PRIVATE cuewire-unity)
cuewire_editor_library(player trace views)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/icons/*.svg)
qt_add_resources(editor-ui icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/assets FILES ${icons})
qt_add_resources(editor-ui style PREFIX / BASE ui FILES ui/Theme.qss)

# The programs look for the samples beside themselves, here as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/cuewire)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets/samples ${PROJECT_BINARY_DIR}/share/cuewire/samples SYMBOLIC)
