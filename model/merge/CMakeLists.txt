cuewire_part(merge USES cuewire-edit)
