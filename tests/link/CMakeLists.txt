cuewire_test(link Cuewire::link)

add_executable(linked-game game/main.cpp)
target_link_libraries(linked-game PRIVATE Cuewire::link)
