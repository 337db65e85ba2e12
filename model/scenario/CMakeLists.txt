cuewire_part(scenario USES Cuewire::runtime)
