title: Settling sphere, as a free wall
source: |
  The sphere of ten Cate et al. (2002), as in the case of the resolved grain, but drawn as a mesh that is free to move. Its top speed is
  set against the measured one, and against that of the resolved grain. The runs end before it nears the floor.
tolerance: 5%
oils:
  - {reynolds: 4.1, density: 965, viscosity: 0.212, end: 1.6, speed: 0.05718}
  - {reynolds: 11.6, density: 962, viscosity: 0.113, end: 1.25, speed: 0.087269}
  - {reynolds: 31.9, density: 960, viscosity: 0.058, end: 1.0, speed: 0.12224}
