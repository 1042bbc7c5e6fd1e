title: Terminal speed of a grain, unresolved
source: |
  A grain of 0.5 mm and 2,650 kg/m³ in water, in cells of eight diameters. Its weight in the water
  equals the drag of the curve that Brown and Lawler (2003) fitted to measured spheres.
tolerance: 1%
diameter: 0.0005
grain_density: 2650
fluid: {density: 1000, viscosity: 1.0e-3}
