title: Cubic array of grains, resolved
source: |
  Zick and Homsy (1982), as above, with a fixed grain that lies across two periodic faces of a cube of
  32³ cells, and so is 12 to 28 cells across.
tolerance: 3%
side: 0.032
density: 1000
viscosity: 1
acceleration: 0.01
runs:
  - {fraction: 0.343, end: 0.1, drag: 15.4}
  - {fraction: 0.125, end: 0.4, drag: 4.292}
  - {fraction: 0.027, end: 1.3, drag: 2.008}
