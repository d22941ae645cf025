library_sources += files('binary.c', 'elf.c', 'listing.c', 'loads.c', 'nearby.c', 'symbols.c', 'table.c')
