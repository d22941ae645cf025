library_sources += files('binary.c', 'elf.c', 'listing.c', 'loads.c', 'symbols.c', 'table.c')
