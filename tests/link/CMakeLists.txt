cuewire_test(link Cuewire::link)
