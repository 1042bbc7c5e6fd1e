title: Turbulent channel
source: |
  The bulk velocity over the friction velocity at a friction Reynolds number of 178, from the direct
  simulation of Moser, Kim and Mansour (1999), Phys. Fluids 11, 943.
tolerance: 5%
friction_velocity: 0.017812
width: 0.02
bulk: 15.68
cells: [40, 20, 12]
