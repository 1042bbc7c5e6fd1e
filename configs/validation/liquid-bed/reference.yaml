title: Liquid fluidized bed
source: |
  The water's speed is a power of the bed's voidage, which follows from the height of its centre in the
  last second. Richardson and Zaki (1954), Trans. Inst. Chem. Eng. 32, 35, give 2.39 above a Reynolds
  number of 500; these beads fall at 550.
tolerance: 15%
known_misses: {"exponent": 22.2}  # the most that it may be off, in %
exponent: 2.39
terminal_speed: 0.275
solid_height: 0.02  # the beads' volume over the area
speeds: [0.05, 0.08, 0.11, 0.14]
