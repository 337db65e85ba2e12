file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(test-editor ${sources})
set_target_properties(test-editor PROPERTIES AUTOMOC ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(test-editor PRIVATE test-support editor-shell editor-player)
add_dependencies(test-editor cuewire cuewire-editor cuewire-player linked-game fireflies)

# A real X server, because a drag never drops on Qt's offscreen platform.
find_program(XVFB_RUN xvfb-run REQUIRED)
add_test(NAME editor COMMAND ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 1600x1200x24" $<TARGET_FILE:test-editor>)
set_tests_properties(editor PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=xcb TIMEOUT 400)
