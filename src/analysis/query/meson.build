library_sources += files('containers.c', 'lookup.c', 'occupant.c', 'owners.c', 'stint.c', 'switches.c')
