title: Sand carried over a flat bed
source: |
  The volume that passes a unit of width in the last two seconds, over the root of (s − 1) g d³, against
  3.97 (θ − 0.0495)^1.5 of Wong and Parker (2006), J. Hydraul. Eng. 132, 1159, where θ is the Shields
  number. The figure is the logarithm of the ratio to base 3, so 1 is a factor of 3.
tolerance: 1
depth: 0.012
diameter: 0.001
area: 1.62e-4
grain_density: 2650
shields: [0.1, 0.2, 0.4]
